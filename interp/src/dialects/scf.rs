//! The `scf` dialect, apart from its parallel loops.

use irsmith_ir::Scf;

use crate::control::{Range, Scope};
use crate::machine::Machine;
use crate::stop::{Halt, Reason, Step};

impl Machine<'_> {
    pub(crate) fn scf(&mut self, kind: Scf) -> Step {
        match kind {
            Scf::Yield | Scf::Reduce | Scf::ReduceReturn | Scf::InParallel => self.leave(),
            Scf::ExecuteRegion => self.enter_once(0),
            Scf::If => self.enter_once(usize::from(!self.condition()?)),
            Scf::IndexSwitch => {
                let selector = self.operand(0)?.definite(Reason::BranchOnPoison)? as i64;
                let case = self.integers("cases")?.iter().position(|&case| case == selector);
                self.enter_once(case.map_or(0, |case| case + 1))
            }
            Scf::For => {
                let bound = |position| self.operand(position)?.definite(Reason::BranchOnPoison);
                let range = Range {
                    lower: bound(0)?,
                    upper: bound(1)?,
                    step: bound(2)?,
                    width: self.number(self.operand_type(0)?)?.width(),
                    is_signed: !self.has("unsignedCmp"),
                };
                self.enter_loop(range, self.operands_from(3))
            }
            Scf::While => self.enter_while(self.operands()),
            Scf::Condition => self.scf_condition(),
            Scf::Parallel => self.scf_parallel(),
            Scf::Forall => self.scf_forall(),
        }
    }

    fn scf_condition(&mut self) -> Step {
        let Some(&Scope::While(op)) = self.scopes.last() else { return Err(Halt::Unsupported) };
        if self.condition()? {
            let after = self.ir.entry_block(op, 1).ok_or(Halt::Unsupported)?;
            self.forward(self.operands_from(1), self.ir.arguments(after));
            self.jump(after);
        } else {
            self.scopes.pop();
            self.finish(op, self.operands_from(1));
        }
        Ok(())
    }
}
