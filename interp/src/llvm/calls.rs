//! Calls and returns, and what the attributes of arguments and results promise.

use irsmith_ir::{Attr, AttrKind, Ir, Op, Value};

use super::is_llvm;
use crate::control::Scope;
use crate::machine::Machine;
use crate::memory::{Access, Owner};
use crate::stop::{Halt, Reason, Step, require};
use crate::value::Val;

/// The attributes of the argument or result at `position`, from the list called `list`.
fn attributes_at<'m>(ir: &'m Ir, op: Op, list: &str, position: usize) -> Vec<(&'m str, Attr)> {
    let list = ir.inherent(op, list).and_then(|it| ir.as_array(it)).unwrap_or_default();
    let Some(AttrKind::Dictionary(fields)) = list.get(position).map(|&it| ir.attr_kind(it)) else {
        return Vec::new();
    };
    let own = |&(name, attr)| Some((ir.text(name).strip_prefix("llvm.")?, attr));
    fields.entries().iter().filter_map(own).collect()
}

fn has_poison(val: &Val) -> bool {
    match val {
        Val::Aggregate(members) => members.iter().any(has_poison),
        _ => val.lanes().iter().any(Val::is_poison),
    }
}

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
        if ["arg_attrs", "res_attrs", "memory_effects"].iter().any(|name| self.has(name)) {
            self.doubt("the attributes of a call are not checked");
        }
        self.call(callee, arguments)?;
        parameters.map_or(Ok(()), |parameters| self.receive_arguments(callee, parameters))
    }

    /// Applies the attributes of the parameters of `function`, which has just been entered.
    pub(crate) fn receive_arguments(&mut self, function: Op, parameters: &[Value]) -> Step {
        let ir = self.ir;
        if ["memory", "memory_effects"].iter().any(|name| ir.inherent(function, name).is_some()) {
            self.doubt("the effects that a function declares are not checked");
        }
        for (position, &parameter) in parameters.iter().enumerate() {
            let attributes = attributes_at(ir, function, "arg_attrs", position);
            let find = |wanted| attributes.iter().find(|it| it.0 == wanted).map(|it| it.1);
            let mut val = self.promised(self.get(parameter).clone(), &attributes)?;
            if let Some(ty) = find("byval").and_then(|it| ir.as_type(it)) {
                let layout = self.layout(ty)?;
                let alignment = find("align")
                    .and_then(|it| ir.as_bits(it))
                    .map_or(layout.alignment, |it| it as u64);
                let bytes = self.read_bytes(val.as_pointer()?, layout.size(), Access::Read)?;
                let copy = self.allocate_bytes(layout.size(), alignment, Owner::Frame)?;
                self.write_bytes(copy, bytes, Access::Write)?;
                val = Val::Pointer(copy);
            } else if let (Some(_), Val::Pointer(own)) = (find("noalias"), &val) {
                let shares = |&other: &Value| {
                    other != parameter
                        && self.get(other).as_pointer().is_ok_and(|it| it.buffer == own.buffer)
                };
                let is_global =
                    own.target().is_ok_and(|it| self.memory.buffers[it].owner == Owner::Global);
                if is_global || parameters.iter().any(shares) {
                    self.doubt("a `noalias` argument can be reached in another way");
                }
            }
            self.set(parameter, val);
        }
        Ok(())
    }

    /// `val`, or poison if it is not what `attributes` say.
    fn promised(&self, mut val: Val, attributes: &[(&str, Attr)]) -> Step<Val> {
        for &(name, attr) in attributes {
            let holds = match (name, &val) {
                ("nonnull", &Val::Pointer(pointer)) => self.address(pointer) != 0,
                ("align", &Val::Pointer(pointer)) => {
                    self.is_aligned(pointer, self.ir.as_bits(attr).unwrap_or(1) as u64)
                }
                ("byval" | "inreg" | "noalias" | "noundef" | "signext" | "sret" | "zeroext", _) => {
                    true
                }
                _ => {
                    self.doubt("an attribute of an argument or a result is not checked");
                    true
                }
            };
            val = if holds { val } else { Val::Poison };
        }
        let must_be_defined = attributes.iter().any(|it| it.0 == "noundef");
        require(!(must_be_defined && has_poison(&val)), Reason::BrokenPromise).map(|()| val)
    }

    pub(super) fn return_llvm(&mut self) -> Step {
        let function = self.ir.parent_op(self.current).ok_or(Halt::Unsupported)?;
        if !is_llvm(self.ir, function) {
            return self.return_from_builtin(function);
        }
        if let &[result] = self.operands() {
            let attributes = attributes_at(self.ir, function, "res_attrs", 0);
            self.set(result, self.promised(self.get(result).clone(), &attributes)?);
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
