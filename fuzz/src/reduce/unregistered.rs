//! Edits of unregistered ops, which may lose any of their parts.

use irsmith_ir::{Kind, Module, Op, Value};
use irsmith_oracles::Case;

use super::edit::{Edit, alive, ops_backwards};
use super::regions::erase_operand;

pub(super) fn edits(case: &Case) -> Vec<Edit> {
    // To a tool, such an op may be one of its own, and those have forms to keep.
    if case.patterns().is_none() {
        return Vec::new();
    }
    let (module, mut edits) = (&case.module, Vec::new());
    let ops = ops_backwards(module).into_iter().rev();
    for op in ops.filter(|&op| matches!(module.kind(op), Kind::Unknown(_))) {
        let parts: [(usize, Erase); 5] = [
            (module.regions(op).len(), erase_region),
            (module.child_blocks(op).count(), erase_block),
            (module.successors(op).len(), erase_successor),
            (module.operands(op).len(), erase_operand),
            (module.results(op).len() + arguments(module, op).count(), erase_value),
        ];
        for (count, erase) in parts {
            edits.extend((0..count).rev().map(|at| {
                Edit::new(move |case| {
                    alive(&case.module, op).and_then(|op| erase(&mut case.module, op, at))
                })
            }));
        }
    }
    edits
}

/// Erases the part of an op at a position.
type Erase = fn(&mut Module, Op, usize) -> Option<()>;

fn arguments(module: &Module, op: Op) -> impl Iterator<Item = &Value> {
    module.child_blocks(op).flat_map(|block| module.arguments(block))
}

fn erase_region(module: &mut Module, op: Op, at: usize) -> Option<()> {
    (at < module.regions(op).len()).then(|| module.erase_region(op, at))
}

fn erase_block(module: &mut Module, op: Op, at: usize) -> Option<()> {
    let block = module.child_blocks(op).nth(at)?;
    for branch in module.block_uses(block).to_vec() {
        let mut successors = module.successors(branch.op).to_vec();
        successors.retain(|&successor| successor != block);
        module.set_successors(branch.op, &successors);
    }
    module.erase_block(block);
    Some(())
}

fn erase_successor(module: &mut Module, op: Op, at: usize) -> Option<()> {
    let mut successors = module.successors(op).to_vec();
    (at < successors.len()).then(|| {
        successors.remove(at);
        module.set_successors(op, &successors);
    })
}

/// Erases a result or an argument, along with the operands that it is.
fn erase_value(module: &mut Module, op: Op, at: usize) -> Option<()> {
    let value = *module.results(op).iter().chain(arguments(module, op)).nth(at)?;
    while let Some(&slot) = module.uses(value).first() {
        erase_operand(module, slot.op, slot.index as usize)?;
    }
    module.erase_value(value);
    Some(())
}
