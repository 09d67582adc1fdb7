//! `normalize-memrefs`
//!
//! Memrefs that flow into one another must keep one layout, so such a family is normalised as a
//! whole, and only if every definition and use in it can be. An op takes part if it forwards
//! values, or has the trait `MEMREFS_NORMALIZABLE`.

mod layout;

use irsmith_ir::{Definition, Fault, Func, Ir, Kind, Op, Traits, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use self::layout::Layout;
use crate::PassInfo;
use crate::flow::{Function, forwarded, set_signature};
use crate::registry::{Options, PassResult};

pub(super) const PASS: PassInfo = PassInfo {
    name: "normalize-memrefs",
    description: "Fold the layout maps of memrefs into their shapes and subscripts",
    options: &[],
    interests: &["mapped-buffer", "func.call", "func.call_indirect"],
    run,
};

/// Something that has a type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Member {
    Value(Value),
    /// A position among the inputs and then the results of a function.
    Signature(Op, usize),
}

impl Member {
    fn ty(self, ir: &Ir) -> Type {
        match self {
            Self::Value(value) => ir.type_of(value),
            Self::Signature(function, at) => signature(ir, function).0[at],
        }
    }
}

/// The inputs and then the results of `function`, and how many of them are inputs.
fn signature(ir: &Ir, function: Op) -> (Vec<Type>, usize) {
    let (inputs, results) = ir.function_signature(function).unwrap_or_default();
    ([inputs, results].concat(), inputs.len())
}

#[derive(Default)]
struct Families {
    ties: FxHashMap<Member, Vec<Member>>,
    /// The values whose every source is tied to them.
    received: FxHashSet<Value>,
    /// The operands that can take another type, by op and position.
    accepting: FxHashSet<(Op, usize)>,
}

impl Families {
    fn tie(&mut self, a: Member, value: Value) {
        self.ties.entry(a).or_default().push(Member::Value(value));
        self.ties.entry(Member::Value(value)).or_default().push(a);
    }

    fn take(&mut self, ir: &Ir, op: Op, position: usize, receiver: Member) {
        self.tie(receiver, ir.operands(op)[position]);
        self.accepting.insert((op, position));
    }

    fn give(&mut self, source: Member, value: Value) {
        self.tie(source, value);
        self.received.insert(value);
    }

    fn add_op(&mut self, ir: &Ir, op: Op) {
        for (position, receiver) in forwarded(ir, op) {
            self.take(ir, op, position, Member::Value(receiver));
            self.received.insert(receiver);
        }
        if ir.traits(op).contains(Traits::MEMREFS_NORMALIZABLE) {
            let values = ir.operands(op).iter().chain(ir.results(op)).copied();
            let memrefs: Vec<_> = values.filter(|&it| ir.is_memref(ir.type_of(it))).collect();
            memrefs.windows(2).for_each(|pair| self.tie(Member::Value(pair[0]), pair[1]));
            self.accepting.extend((0..ir.operands(op).len()).map(|position| (op, position)));
            self.received.extend(ir.results(op));
        }
    }

    /// Ties the signature of `function` to its body and its calls.
    fn add_function(&mut self, ir: &Ir, function: &Function, calls: Vec<Op>) {
        let (types, inputs) = signature(ir, function.op);
        let member = |at| Member::Signature(function.op, at);
        for (at, &argument) in function.arguments(ir).iter().enumerate() {
            self.give(member(at), argument);
        }
        for op in function.returns(ir) {
            (inputs..types.len()).for_each(|at| self.take(ir, op, at - inputs, member(at)));
        }
        for call in calls {
            let first = usize::from(ir.kind(call) == Func::CallIndirect);
            (0..inputs).for_each(|at| self.take(ir, call, first + at, member(at)));
            (inputs..types.len())
                .for_each(|at| self.give(member(at), ir.results(call)[at - inputs]));
        }
    }

    /// Whether the definition and the uses of `member` can take another type.
    fn can_change(&self, ir: &Ir, member: Member) -> bool {
        let Member::Value(value) = member else { return true };
        let is_reached_plainly = match ir.definition(value) {
            Definition::Result(..) => true,
            Definition::Argument(block, _) => {
                ir.block_uses(block).iter().all(|it| matches!(ir.kind(it.op), Kind::Cf(_)))
            }
        };
        is_reached_plainly
            && self.received.contains(&value)
            && ir.uses(value).iter().all(|it| self.accepting.contains(&(it.op, it.index as usize)))
    }
}

/// The calls of `function`, direct or by way of a `func.constant`, if nothing else depends on it.
fn all_calls(ir: &Ir, function: &Function) -> Option<Vec<Op>> {
    let mut calls = function.calls.clone();
    for &user in &function.other_users {
        if Fault::SymbolUserTakenForCall.is_on() {
            calls.push(user);
            continue;
        }
        for slot in ir.uses(address(ir, user, function.op)?) {
            (ir.kind(slot.op) == Func::CallIndirect && slot.index == 0).then_some(())?;
            calls.push(slot.op);
        }
    }
    Some(calls)
}

/// The result of `op`, if that is a `func.constant` of `function`.
fn address(ir: &Ir, op: Op, function: Op) -> Option<Value> {
    let name = ir.attribute(op, "value").filter(|_| ir.kind(op) == Func::Constant)?;
    (ir.lookup_symbol(op, ir.as_symbol(name)?) == Some(function)).then(|| ir.results(op)[0])
}

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    let functions = Function::all(ir, root);
    let (mut families, mut members) = (Families::default(), Vec::new());
    for function in functions.iter().filter(|function| function.is_owned) {
        if let Some(calls) = all_calls(ir, function) {
            families.add_function(ir, function, calls);
            let count = signature(ir, function.op).0.len();
            members.extend((0..count).map(|at| Member::Signature(function.op, at)));
        }
    }
    for op in ir.walk(root) {
        families.add_op(ir, op);
        let arguments = ir.child_blocks(op).flat_map(|block| ir.arguments(block));
        members.extend(ir.results(op).iter().chain(arguments).copied().map(Member::Value));
    }
    let mut seen = FxHashSet::default();
    for first in members {
        let Some(layout) = Layout::of(ir, first.ty(ir)).filter(|_| seen.insert(first)) else {
            continue;
        };
        let (mut family, mut pending) = (Vec::new(), vec![first]);
        while let Some(member) = pending.pop() {
            family.push(member);
            let tied = families.ties.get(&member).into_iter().flatten();
            pending.extend(tied.filter(|&&other| seen.insert(other)));
        }
        if family.iter().all(|&it| families.can_change(ir, it) && layout.is_of(ir, it.ty(ir))) {
            family.into_iter().for_each(|member| normalize(ir, member, &layout));
        }
    }
    for function in &functions {
        let (inputs, results) = ir.function_signature(function.op).unwrap_or_default();
        let ty = ir.function_type(inputs, results);
        for &user in &function.other_users {
            address(ir, user, function.op).into_iter().for_each(|value| ir.set_type(value, ty));
        }
    }
    Ok(())
}

fn normalize(ir: &mut Ir, member: Member, layout: &Layout) {
    let ty = layout.normalized(ir, member.ty(ir));
    match member {
        Member::Signature(function, at) => {
            let (mut types, inputs) = signature(ir, function);
            types[at] = ty;
            set_signature(ir, function, &types[..inputs], &types[inputs..]);
        }
        Member::Value(value) => {
            let maker = ir.defining_op(value);
            if Fault::ResultsNotNormalized.is_on()
                && maker.is_some_and(|op| !ir.traits(op).contains(Traits::ALLOCATES))
            {
                return;
            }
            ir.set_type(value, ty);
            maker.into_iter().for_each(|op| layout.map_sizes(ir, op));
            for slot in ir.uses(value).to_vec() {
                layout.map_indices(ir, slot.op);
            }
        }
    }
}
