//! The `builtin`, `func`, `ub` and `cf` dialects.

use std::rc::Rc;

use irsmith_ir::{AttrKind, Builtin, Cf, Func, Type, Ub};

use crate::arithmetic::Number;
use crate::machine::Machine;
use crate::stop::{Halt, Reason, Step};
use crate::value::Val;

impl Machine<'_> {
    pub(crate) fn builtin(&mut self, kind: Builtin) -> Step {
        match kind {
            Builtin::Module => Ok(()),
            Builtin::UnrealizedConversionCast => self.unrealized_cast(),
        }
    }

    /// A cast to or from a counterpart in the LLVM dialect converts. Any other means nothing by
    /// itself, but a chain of them that comes back to its start cancels.
    fn unrealized_cast(&mut self) -> Step {
        let ir = self.ir;
        if let (true, &[from], &[to]) = (self.program.has_llvm, self.operands(), self.results())
            && let [Ok(source), Ok(target)] = [from, to].map(|it| self.layout(ir.type_of(it)))
        {
            match self.convert(&self.get(from).clone(), &source, &target) {
                Err(Halt::Unsupported) => {}
                converted => return self.define(converted?),
            }
        }
        let inputs = self.operands().iter().map(|&it| (ir.type_of(it), self.get(it).clone()));
        let inputs: Vec<_> = inputs.collect();
        let is_disguised = |(_, val): &(Type, Val)| matches!(val, Val::Disguised(_));
        let original = match &inputs[..] {
            [(_, Val::Disguised(original)), ..]
                if inputs.iter().all(
                    |(_, val)| matches!(val, Val::Disguised(other) if Rc::ptr_eq(original, other)),
                ) =>
            {
                original.clone()
            }
            _ if inputs.iter().any(is_disguised) => return Err(Halt::Unsupported),
            _ => Rc::new(inputs),
        };
        let is_same = |from: Type, to: Type| {
            let integer = |ty| ir.bit_width(ty).filter(|_| !Type::is_float(ty)).map(Number::Int);
            from == to || integer(from).is_some_and(|from| Some(from) == integer(to))
        };
        let results = self.results();
        if original.len() == results.len()
            && original.iter().zip(results).all(|((from, _), &to)| is_same(*from, ir.type_of(to)))
        {
            self.define_all(original.iter().map(|(_, val)| val.clone()))
        } else {
            self.define_all(std::iter::repeat(Val::Disguised(original)))
        }
    }

    pub(crate) fn func(&mut self, kind: Func) -> Step {
        match kind {
            Func::Call => self.call(self.symbol()?, self.operands()),
            Func::CallIndirect => match *self.operand(0)? {
                Val::Function(callee) => self.call(callee, self.operands_from(1)),
                ref other => Err(other.unusable(Reason::BranchOnPoison)),
            },
            Func::Constant => self.define(Val::Function(self.symbol()?)),
            Func::Func => Ok(()),
            Func::Return => self.leave(),
        }
    }

    pub(crate) fn ub(&mut self, kind: Ub) -> Step {
        match kind {
            Ub::Poison => self.define(self.poison(self.result_type()?)?),
            Ub::Unreachable => Err(Reason::Unreachable.into()),
        }
    }

    /// Poison of type `ty`: element by element, if the type says how many there are.
    pub(crate) fn poison(&self, ty: Type) -> Step<Val> {
        match self.static_shape(ty) {
            Ok(shape) if !self.ir.is_memref(ty) => Ok(self.filled(&shape, Val::Poison)?.into()),
            _ => Ok(Val::Poison),
        }
    }

    pub(crate) fn cf(&mut self, kind: Cf) -> Step {
        match kind {
            Cf::Assert if self.condition()? => Ok(()),
            Cf::Assert => self.fail(),
            Cf::Branch => self.branch(0),
            Cf::CondBranch => self.branch(usize::from(!self.condition()?)),
            Cf::Switch => {
                let flag = self.operand(0)?.definite(Reason::BranchOnPoison)?;
                let case = match self.attribute("case_values").map(|it| self.ir.attr_kind(it)) {
                    Ok(AttrKind::Dense { elements, .. }) => {
                        elements.iter().position(|&it| it == flag)
                    }
                    Ok(_) => return Err(Halt::Unsupported),
                    Err(_) => None,
                };
                self.branch(case.map_or(0, |case| case + 1))
            }
        }
    }

    /// The first operand, which decides where to go.
    #[inline]
    pub(crate) fn condition(&self) -> Step<bool> {
        Ok(self.operand(0)?.definite(Reason::BranchOnPoison)? != 0)
    }

    pub(crate) fn branch(&mut self, successor: usize) -> Step {
        let (ir, op) = (self.ir, self.current);
        let block = *ir.successors(op).get(successor).ok_or(Halt::Unsupported)?;
        if let arguments @ [_, ..] = ir.arguments(block) {
            self.forward(ir.successor_operands(op, successor), arguments);
        }
        self.jump(block);
        Ok(())
    }
}
