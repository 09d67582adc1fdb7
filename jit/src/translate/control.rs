//! Calls and branches: the `builtin`, `func`, `ub` and `cf` dialects.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, Value};
use cranelift_module::Module as _;
use irsmith_ir::{self as mlir, Async, AttrKind, Builtin, Cf, Func, Kind, Op, Type, Ub};

use super::emit::block_arguments;
use super::{Emitted, SLOT, Translator};
use crate::Trap;
use crate::repr::Repr;

impl Translator<'_, '_> {
    pub(super) fn builtin(&mut self, kind: Builtin) -> Emitted<Vec<Value>> {
        match kind {
            Builtin::Module => Some(Vec::new()),
            // Nothing is known of a cast, unless it changes nothing.
            Builtin::UnrealizedConversionCast => {
                let reprs = |values| -> Emitted<Vec<_>> {
                    let repr = |ty| {
                        self.repr(ty).map(|repr| (repr, Some(ty).filter(|_| repr == Repr::Handle)))
                    };
                    self.ir.types_of(values).into_iter().map(repr).collect()
                };
                let is_same = reprs(self.ir.operands(self.op))? == reprs(self.ir.results(self.op))?;
                self.operands().filter(|_| is_same)
            }
        }
    }

    pub(super) fn func(&mut self, kind: Func) -> Emitted<Vec<Value>> {
        match kind {
            Func::Call => self.call(self.symbol("callee")?, &self.operands()?),
            Func::CallIndirect => self.call_indirect(),
            Func::Constant => {
                let function = self.symbol("value")?;
                let number = self.unit.functions.get_index_of(&function)?;
                Some(vec![self.index(number as i64)])
            }
            Func::Func => Some(Vec::new()),
            Func::Return => None,
        }
    }

    pub(super) fn call(&mut self, function: Op, arguments: &[Value]) -> Emitted<Vec<Value>> {
        let Some(&id) = self.unit.functions.get(&function) else {
            return self.call_runner(function, arguments);
        };
        let (inputs, results) = self.ir.function_signature(function)?;
        let (slots, runtime) = (
            self.scratch(SLOT * inputs.len().max(results.len()).max(arguments.len())),
            self.runtime,
        );
        self.write_slots(slots, arguments);
        let callee = self.jit.declare_func_in_func(id, self.builder.func);
        self.ins().call(callee, &[runtime, slots]);
        self.read_slots(slots, results)
    }

    /// A function value is a number, which is tried against each function of the right type.
    fn call_indirect(&mut self) -> Emitted<Vec<Value>> {
        let (signature, callee) = (self.ir.signature(self.operand_type(0)?), self.operand(0)?);
        let exit = self.block_for(&self.result_types())?;
        for (number, (function, _)) in (0..).zip(self.unit.functions.clone()) {
            if self.ir.function_signature(function) == signature {
                let (is_it, other) = (
                    self.ins().icmp_imm_s(IntCC::Equal, callee, number as i64),
                    self.block_for(&[])?,
                );
                self.proceed_if(is_it, other);
                let results = self.call(function, &self.operands_from(1)?)?;
                self.jump(exit, &results);
                self.enter(other);
            }
        }
        let trap = self.trap_block(Trap::Unreachable);
        self.jump(trap, &[]);
        Some(self.enter(exit))
    }

    pub(super) fn ub(&mut self, kind: Ub) -> Emitted<Vec<Value>> {
        match kind {
            Ub::Poison => Some(vec![self.arbitrary(self.result_type()?)?]),
            Ub::Unreachable => None,
        }
    }

    pub(super) fn cf(&mut self, kind: Cf) -> Emitted<Vec<Value>> {
        match kind {
            Cf::Assert => {
                self.assert(self.operand(0)?);
                Some(Vec::new())
            }
            Cf::Branch | Cf::CondBranch | Cf::Switch => None,
        }
    }

    pub(super) fn assert(&mut self, condition: Value) {
        let failure = self.on_failure.unwrap_or_else(|| self.trap_block(Trap::FailedAssertion));
        self.proceed_if(condition, failure);
    }

    /// Translates a region of any number of blocks, and returns what it yields.
    pub(super) fn region(
        &mut self,
        region: usize,
        arguments: &[Value],
        yields: &[Type],
    ) -> Emitted<Vec<Value>> {
        let (ir, owner) = (self.ir, self.op);
        let (entry, exit) = (ir.entry_block(owner, region)?, self.block_for(yields)?);
        // Each block is reached from one that is done, so all that dominate it are done too.
        let mut pending = vec![entry];
        while let Some(block) = pending.pop() {
            let arguments = if block == entry {
                arguments.to_vec()
            } else {
                let arguments = self.enter(self.unit.blocks[block.index()]?);
                self.burn_fuel();
                arguments
            };
            self.op = self.block(block, &arguments)?;
            for &successor in ir.successors(self.op) {
                if self.unit.blocks[successor.index()].is_none() {
                    self.unit.blocks[successor.index()] =
                        Some(self.block_for(&ir.types_of(ir.arguments(successor)))?);
                    pending.push(successor);
                }
            }
            self.terminate(exit)?;
        }
        self.op = owner;
        Some(self.enter(exit))
    }

    fn edge(&self, successor: usize) -> Emitted<(clif::Block, Vec<clif::BlockArg>)> {
        let block: mlir::Block = *self.ir.successors(self.op).get(successor)?;
        let values = self.values(self.ir.successor_operands(self.op, successor))?;
        Some((self.unit.blocks[block.index()]?, block_arguments(&values)))
    }

    fn terminate(&mut self, exit: clif::Block) -> Emitted {
        let (block, arguments) = match self.ir.kind(self.op) {
            Kind::Cf(Cf::Branch) => self.edge(0)?,
            // A coroutine resumes as soon as it suspends.
            Kind::Async(Async::CoroSuspend) => self.edge(1)?,
            Kind::Cf(Cf::CondBranch) => {
                let (condition, yes, no) = (self.operand(0)?, self.edge(0)?, self.edge(1)?);
                self.ins().brif(condition, yes.0, &yes.1, no.0, &no.1);
                return Some(());
            }
            Kind::Cf(Cf::Switch) => {
                self.switch_cases()?;
                self.edge(0)?
            }
            Kind::Ub(Ub::Unreachable) => (self.trap_block(Trap::Unreachable), Vec::new()),
            Kind::Unknown(_) => return None,
            _ => (exit, block_arguments(&self.operands()?)),
        };
        self.ins().jump(block, &arguments);
        Some(())
    }

    fn switch_cases(&mut self) -> Emitted {
        let Some(cases) = self.attribute("case_values") else { return Some(()) };
        let AttrKind::Dense { elements, .. } = self.ir.attr_kind(cases) else { return None };
        for (position, &bits) in elements.iter().enumerate() {
            let (flag, case) = (self.operand(0)?, self.constant(self.input(0)?, bits));
            let (is_it, next) = (self.ins().icmp(IntCC::Equal, flag, case), self.block_for(&[])?);
            let (block, arguments) = self.edge(position + 1)?;
            self.ins().brif(is_it, block, &arguments, next, &[]);
            self.enter(next);
        }
        Some(())
    }
}
