//! Simplifying `cf`.

use irsmith_ir::{AttrKind, Block, Cf, Definition, Ir, Kind, Op, Value};

use crate::build::branch;
use crate::fold::constant_int;
use crate::greedy::Greedy;

/// The successor that a conditional branch is sure to take.
fn known_successor(ir: &Ir, op: Op) -> Option<usize> {
    let Kind::Cf(kind @ (Cf::CondBranch | Cf::Switch)) = ir.kind(op) else { return None };
    let first = ir.edges(op).next()?;
    if ir.edges(op).all(|edge| edge == first) {
        return Some(0);
    }
    let flag = constant_int(ir, ir.operands(op)[0])?;
    if kind == Cf::CondBranch {
        return Some(usize::from(flag.bits == 0));
    }
    let AttrKind::Dense { elements, .. } = ir.attr_kind(ir.attribute(op, "case_values")?) else {
        return None;
    };
    Some(elements.iter().position(|&case| case == flag.bits).map_or(0, |case| case + 1))
}

pub(super) fn take_known_branch(ir: &mut Greedy<'_>, op: Op) -> Option<()> {
    let taken = known_successor(ir, op)?;
    ir.create_before(op, branch(ir.successors(op)[taken], ir.successor_operands(op, taken)));
    ir.replace(op, &[]);
    Some(())
}

pub(super) fn merge_only_successor(ir: &mut Greedy<'_>, op: Op) -> Option<()> {
    let &[next] = ir.successors(op) else { return None };
    let operands = ir.operands(op).to_vec();
    // In a loop that nothing enters, a block can be the only source of its own arguments.
    let circular = ir.parent_block(op) == Some(next)
        || operands.iter().any(|&value| ir.defining_block(value) == Some(next));
    if ir.kind(op) != Cf::Branch || ir.block_uses(next).len() != 1 || circular {
        return None;
    }
    ir.inline_before(op, next, &operands);
    ir.replace(op, &[]);
    Some(())
}

/// The branch that is all that `block` does with its arguments.
fn forwarding_branch(ir: &Ir, block: Block) -> Option<Op> {
    let op = ir.first_op(block).filter(|&op| ir.kind(op) == Cf::Branch)?;
    let mut uses = ir.arguments(block).iter().flat_map(|&argument| ir.uses(argument));
    uses.all(|slot| slot.op == op).then_some(op)
}

pub(super) fn skip_forwarding_block(ir: &mut Greedy<'_>, op: Op) -> Option<()> {
    let (at, via, onward) = ir.successors(op).iter().enumerate().find_map(|(at, &via)| {
        let onward = forwarding_branch(ir, via)?;
        // Only the last block of a chain is skipped, or a cycle of them would never end.
        let is_last = forwarding_branch(ir, ir.successors(onward)[0]).is_none();
        (is_last && ir.successor_operand_range(op, at).is_some()).then_some((at, via, onward))
    })?;
    let passed = |&value: &Value| match ir.definition(value) {
        Definition::Argument(block, n) if block == via => ir.successor_operands(op, at)[n as usize],
        _ => value,
    };
    let operands: Vec<_> = ir.operands(onward).iter().map(passed).collect();
    let target = ir.successors(onward)[0];
    let ir = ir.edit(op);
    ir.set_successor(op, at, target);
    ir.set_successor_operands(op, at, &operands);
    Some(())
}

pub(super) fn drop_unused_argument(ir: &mut Greedy<'_>, op: Op) -> Option<()> {
    let (block, position) = ir.successors(op).iter().find_map(|&block| {
        let position = ir.arguments(block).iter().position(|&value| ir.uses(value).is_empty())?;
        let mut edges = ir.block_uses(block).iter();
        edges
            .all(|edge| ir.successor_operand_range(edge.op, edge.index as usize).is_some())
            .then_some((block, position))
    })?;
    for edge in ir.block_uses(block).to_vec() {
        let mut operands = ir.successor_operands(edge.op, edge.index as usize).to_vec();
        operands.remove(position);
        ir.edit(edge.op).set_successor_operands(edge.op, edge.index as usize, &operands);
    }
    let argument = ir.arguments(block)[position];
    ir.edit(op).erase_value(argument);
    Some(())
}

pub(super) fn drop_true_assertion(ir: &mut Greedy<'_>, op: Op) -> Option<()> {
    let holds = ir.kind(op) == Cf::Assert && constant_int(ir, ir.operands(op)[0])?.bits == 1;
    holds.then(|| ir.replace(op, &[]))
}
