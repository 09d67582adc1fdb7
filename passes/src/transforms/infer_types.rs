//! `infer-types`
//!
//! Ops tie the types of values together. Known types spread along the ties, in both directions,
//! until each `!irsmith.unknown` is resolved or nothing more can be learnt.

use std::collections::VecDeque;

use irsmith_ir::{Arity, Async, Fault, Func, Ir, Kind, Location, MemRef, Op, Rt, Tensor, Traits};
use irsmith_ir::{Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::{Function, forwarded, set_signature};
use crate::registry::{Options, PassResult, Stop};
use crate::{PassInfo, PassOption};

pub(super) const PASS: PassInfo = PassInfo {
    name: "infer-types",
    description: "Resolve placeholder types forwards and backwards, through calls and regions",
    options: &[PassOption {
        name: "erase",
        description: "First erase the types that follow from others, to test the inference",
        values: &["true", "false"],
    }],
    interests: &["tensor.generate", "tensor.pad", "func.call", "scf.for"],
    run,
};

/// Something that has a type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Value(Value),
    Input(Op, usize),
    Result(Op, usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Same,
    Element,
    Payload,
}

/// The type of `to` follows from that of `from`, because of `op`.
#[derive(Clone, Copy)]
struct Tie {
    op: Op,
    from: Slot,
    relation: Relation,
    to: Slot,
}

fn run(ir: &mut Ir, root: Op, options: &Options<'_>) -> PassResult {
    let unknown = ir.placeholder_type();
    let ties = ties(ir, root);
    let is_complete = |ir: &Ir| slots(ir, root).into_iter().all(|it| type_of(ir, it) != unknown);
    if !options.flag("erase") || !is_complete(ir) {
        let solution = solve(ir, root, &ties, unknown).map_err(Stop::Declined)?;
        solution.into_iter().for_each(|(slot, ty)| set_type(ir, slot, ty));
        return Ok(());
    }
    let erased: FxHashMap<_, _> =
        derivable(ir, root, &ties).into_iter().map(|slot| (slot, type_of(ir, slot))).collect();
    // The module verified, so its types are the one solution, and to miss them is a bug.
    erased.keys().for_each(|&slot| set_type(ir, slot, unknown));
    let solution = solve(ir, root, &ties, unknown)
        .ok()
        .filter(|solution| solution.iter().all(|(slot, ty)| erased.get(slot) == Some(ty)))
        .ok_or_else(|| Stop::Misuse("the erased types were not recovered".to_owned()))?;
    solution.into_iter().for_each(|(slot, ty)| set_type(ir, slot, ty));
    Ok(())
}

fn type_of(ir: &Ir, slot: Slot) -> Type {
    match slot {
        Slot::Value(value) => ir.type_of(value),
        Slot::Input(op, at) => ir.function_signature(op).unwrap_or_default().0[at],
        Slot::Result(op, at) => ir.function_signature(op).unwrap_or_default().1[at],
    }
}

fn set_type(ir: &mut Ir, slot: Slot, ty: Type) {
    let (op, side, at) = match slot {
        Slot::Value(value) => return ir.set_type(value, ty),
        Slot::Input(op, at) => (op, 0, at),
        Slot::Result(op, at) => (op, 1, at),
    };
    let (inputs, results) = ir.function_signature(op).unwrap_or_default();
    let mut sides = [inputs.to_vec(), results.to_vec()];
    sides[side][at] = ty;
    set_signature(ir, op, &sides[0], &sides[1]);
}

/// All the slots in `root`, parents before what they hold.
fn slots(ir: &Ir, root: Op) -> Vec<Slot> {
    let mut slots = Vec::new();
    for op in ir.walk(root) {
        if ir.kind(op) == Func::Func {
            let (inputs, results) = ir.function_signature(op).unwrap_or_default();
            slots.extend((0..inputs.len()).map(|at| Slot::Input(op, at)));
            slots.extend((0..results.len()).map(|at| Slot::Result(op, at)));
        }
        let arguments = ir.child_blocks(op).flat_map(|block| ir.arguments(block));
        slots.extend(ir.results(op).iter().chain(arguments).map(|&value| Slot::Value(value)));
    }
    slots
}

fn ties(ir: &Ir, root: Op) -> Vec<Tie> {
    let mut ties = Vec::new();
    let numbered =
        |values: &[Value]| values.iter().map(|&it| Slot::Value(it)).zip(0..).collect::<Vec<_>>();
    for function in Function::all(ir, root) {
        let mut same = |op, from, to| ties.push(Tie { op, from, relation: Relation::Same, to });
        let callee = function.op;
        for (slot, at) in numbered(function.arguments(ir)) {
            same(callee, Slot::Input(callee, at), slot);
        }
        for op in function.calls.iter().copied().filter(|&call| ir.is_within(call, root)) {
            for (slot, at) in numbered(ir.operands(op)) {
                same(op, slot, Slot::Input(callee, at));
            }
            for (slot, at) in numbered(ir.results(op)) {
                same(op, Slot::Result(callee, at), slot);
            }
        }
        for op in function.returns(ir) {
            for (slot, at) in numbered(ir.operands(op)) {
                same(op, slot, Slot::Result(callee, at));
            }
        }
    }
    for op in ir.walk(root).skip(1) {
        let tie = |(from, relation, to)| Tie {
            op,
            from: Slot::Value(from),
            relation,
            to: Slot::Value(to),
        };
        ties.extend(value_ties(ir, op).into_iter().map(tie));
    }
    ties
}

fn value_ties(ir: &Ir, op: Op) -> Vec<(Value, Relation, Value)> {
    let (operands, results) = (ir.operands(op), ir.results(op));
    let mut ties: Vec<_> =
        forwarded(ir, op).into_iter().map(|(at, to)| (operands[at], Relation::Same, to)).collect();
    let mut pairs = |from: &[Value], relation, to: &[Value]| {
        ties.extend(from.iter().zip(to).map(|(&from, &to)| (from, relation, to)));
    };
    let outer = ir.parent_op(op).map_or(&[][..], |parent| ir.results(parent));
    match ir.kind(op) {
        _ if Fault::YieldTakesParentTypes.is_on()
            && ir.traits(op).contains(Traits::RETURN_LIKE) =>
        {
            pairs(outer, Relation::Same, operands);
        }
        // These are return-like, but what they take is only a part of their parent's results.
        Kind::Tensor(Tensor::Yield) => pairs(outer, Relation::Element, operands),
        Kind::Async(Async::Yield) => pairs(&outer[1..], Relation::Payload, operands),
        Kind::Tensor(Tensor::Extract) | Kind::MemRef(MemRef::Load) => {
            pairs(operands, Relation::Element, results);
        }
        Kind::MemRef(MemRef::Store) => pairs(&operands[1..2], Relation::Element, operands),
        Kind::Async(Async::Await) | Kind::Rt(Rt::AwaitFuture) => {
            pairs(operands, Relation::Payload, results);
        }
        _ => {}
    }
    // What the op table says, for the operands and results that are single values.
    let Some(row) = ir.kind(op).row() else { return ties };
    let single_operands = row.operands.iter().enumerate().filter(|(_, it)| it.arity == Arity::One);
    let mut parts: Vec<_> =
        single_operands.map(|(n, it)| (it, ir.operand_group(op, n)[0])).collect();
    parts.extend(
        row.results.iter().take_while(|it| it.arity == Arity::One).zip(results.iter().copied()),
    );
    for (at, (part, value)) in parts.iter().enumerate() {
        if let Some(other) = parts.iter().position(|(it, _)| Some(it.name) == part.same_type_as()) {
            let (from, to) =
                if other < at { (parts[other].1, *value) } else { (*value, parts[other].1) };
            ties.push((from, Relation::Same, to));
        }
    }
    ties
}

/// Slots whose types can all be erased at once: each is tied to one that is kept or came before.
fn derivable(ir: &Ir, root: Op, ties: &[Tie]) -> Vec<Slot> {
    let mut next: FxHashMap<Slot, Vec<Slot>> = FxHashMap::default();
    for tie in ties {
        next.entry(tie.from).or_default().push(tie.to);
        if tie.relation == Relation::Same {
            next.entry(tie.to).or_default().push(tie.from);
        }
    }
    let (mut seen, mut derived) = (FxHashSet::default(), Vec::new());
    for kept in slots(ir, root) {
        let mut pending = Vec::from_iter(seen.insert(kept).then_some(kept));
        while let Some(slot) = pending.pop() {
            let reached = next.get(&slot).into_iter().flatten().filter(|&&it| seen.insert(it));
            let start = derived.len();
            derived.extend(reached);
            pending.extend(&derived[start..]);
        }
    }
    derived
}

/// The types of the slots that are `unknown`, or what stands in the way.
fn solve(ir: &Ir, root: Op, ties: &[Tie], unknown: Type) -> Result<Vec<(Slot, Type)>, String> {
    let mut touching: FxHashMap<Slot, Vec<&Tie>> = FxHashMap::default();
    for tie in ties {
        [tie.from, tie.to].into_iter().for_each(|slot| touching.entry(slot).or_default().push(tie));
    }
    // Parents come first, so their types win over those of the producers inside them.
    let (open, known): (Vec<_>, Vec<_>) =
        slots(ir, root).into_iter().partition(|&slot| type_of(ir, slot) == unknown);
    let mut pending: VecDeque<_> = known.into_iter().map(|it| (it, type_of(ir, it))).collect();
    let mut solved = FxHashMap::default();
    while let Some((slot, ty)) = pending.pop_front() {
        for tie in touching.get(&slot).into_iter().flatten() {
            let (other, wanted) = match tie.relation {
                Relation::Same => (if tie.from == slot { tie.to } else { tie.from }, ty),
                _ if tie.from != slot => continue,
                Relation::Element => (tie.to, ir.element_type(ty)),
                Relation::Payload => (tie.to, ir.payload_type(ty).unwrap_or(unknown)),
            };
            let present = solved.get(&other).copied().unwrap_or_else(|| type_of(ir, other));
            if present == unknown && wanted != unknown {
                solved.insert(other, wanted);
                pending.push_back((other, wanted));
            } else if present != wanted {
                return Err(format!("types conflict in {}", describe(ir, tie.op)));
            }
        }
    }
    let solution = open.into_iter().map(|slot| solved.get(&slot).map(|&ty| (slot, ty)));
    solution.collect::<Option<_>>().ok_or_else(|| "nothing decides a placeholder type".to_owned())
}

fn describe(ir: &Ir, op: Op) -> String {
    match *ir.location(op) {
        Location::File { file, line, column } => {
            format!("`{}` at {}:{line}:{column}", ir.op_name(op), ir.text(file))
        }
        _ => format!("`{}`", ir.op_name(op)),
    }
}
