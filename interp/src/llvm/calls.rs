//! Calls and returns.

use irsmith_ir::{Op, Value};

use super::is_llvm;
use super::promises::Promises;
use crate::control::Scope;
use crate::machine::{Machine, Vals};
use crate::memory::{Access, Owner};
use crate::stop::{Halt, Reason, Step};
use crate::value::Val;

impl Machine<'_> {
    pub(super) fn call_llvm(&mut self, callee: Option<Op>) -> Step {
        let (callee, arguments) = match (callee, self.operand(0)) {
            (Some(callee), _) => (callee, self.operands()),
            (None, Ok(&Val::Function(callee))) => (callee, self.operands_from(1)),
            (None, pointer) => return Err(pointer?.unusable(Reason::BranchOnPoison)),
        };
        let parameters = self.ir.entry_block(callee, 0).map(|body| self.ir.arguments(body));
        let type_of = |value: &Value| self.ir.type_of(*value);
        if parameters.is_some_and(|it| !it.iter().map(type_of).eq(arguments.iter().map(type_of))) {
            return Err(Halt::Unsupported);
        }
        self.doubt_unchecked_promises();
        let (call, first) = (self.current, self.operands().len() - arguments.len());
        let promised = (0..arguments.len()).map(|at| self.promised_operand(first + at, at));
        let promised: Vec<_> = promised.collect::<Step<_>>()?;
        if self.has("res_attrs") && Promises::at(self.ir, call, "res_attrs", 0).can_poison() {
            self.doubt("an attribute of a call's result is not checked");
        }
        let copies = |op, at| Promises::at(self.ir, op, "arg_attrs", at).get("byval").is_some();
        if (0..arguments.len()).any(|at| copies(call, at) && !copies(callee, at)) {
            self.doubt("only the caller says that an argument is copied");
        }
        self.call(callee, arguments)?;
        let Some(parameters) = parameters else { return Ok(()) };
        self.set_all(parameters, promised.into_iter().collect::<Vals>());
        self.receive_arguments(callee, parameters)
    }

    /// Applies the attributes of the parameters of `function`, which has just been entered.
    pub(crate) fn receive_arguments(&mut self, function: Op, parameters: &[Value]) -> Step {
        let ir = self.ir;
        for (position, &parameter) in parameters.iter().enumerate() {
            let promises = Promises::at(ir, function, "arg_attrs", position);
            let mut val = self.promised(self.get(parameter).clone(), &promises)?;
            if let Some(ty) = promises.get("byval").and_then(|it| ir.as_type(it)) {
                let layout = self.layout(ty)?;
                let alignment = promises.get("align").and_then(|it| ir.as_bits(it));
                let alignment = alignment.map_or(layout.alignment, |it| it as u64);
                let bytes = self.read_bytes(val.as_pointer()?, layout.size(), Access::Read)?;
                let copy = self.allocate_bytes(layout.size(), alignment, Owner::Frame)?;
                self.write_bytes(copy, bytes, Access::Write)?;
                val = Val::Pointer(copy);
            }
            self.set(parameter, val);
        }
        self.make_pledges(function, parameters);
        Ok(())
    }

    pub(super) fn return_llvm(&mut self) -> Step {
        let function = self.ir.parent_op(self.current).ok_or(Halt::Unsupported)?;
        self.end_pledges();
        if !is_llvm(self.ir, function) {
            return self.return_from_builtin(function);
        }
        if let &[result] = self.operands() {
            let promises = Promises::at(self.ir, function, "res_attrs", 0);
            self.set(result, self.promised(self.get(result).clone(), &promises)?);
        }
        self.leave()
    }

    /// A conversion that cannot convert a function's signature still converts its returns.
    fn return_from_builtin(&mut self, function: Op) -> Step {
        let (_, declared) = self.ir.function_signature(function).ok_or(Halt::Unsupported)?;
        let (returned, types) = (self.get_all(self.operands()), self.ir.types_of(self.operands()));
        let results = self.raise_results(declared, &returned, &types)?;
        let Some(Scope::Call(call)) = self.scopes.pop() else { return Err(Halt::Unsupported) };
        self.return_from(*call, Some(results))
    }
}
