//! Simplifying `scf`.

use irsmith_ir::{Block, Ir, Kind, Op, Scf, Value};

use crate::fold::constant_int;
use crate::greedy::Greedy;

/// The operands of `scf.for` before its initial values.
const BOUNDS: usize = 3;

/// Replaces `op` by one run of `block`.
fn inline(ir: &mut Greedy<'_>, op: Op, block: Block, arguments: &[Value]) -> Option<()> {
    let last = ir.last_op(block).filter(|&last| ir.kind(last) == Scf::Yield)?;
    // In a graph region an op can depend on itself, which straight-line code cannot express.
    let mut uses = ir.results(op).iter().flat_map(|&result| ir.uses(result));
    if uses.any(|slot| ir.is_within(slot.op, op)) {
        return None;
    }
    ir.inline_before(op, block, arguments);
    let results = ir.operands(last).to_vec();
    ir.replace(last, &[]);
    ir.replace(op, &results);
    Some(())
}

pub(super) fn inline_known_region(ir: &mut Greedy<'_>, op: Op) -> Option<()> {
    let selector = || constant_int(ir, ir.operands(op)[0]);
    let region = match ir.kind(op) {
        Kind::Scf(Scf::ExecuteRegion) if ir.attribute(op, "no_inline").is_none() => 0,
        Kind::Scf(Scf::If) => usize::from(selector()?.bits == 0),
        Kind::Scf(Scf::IndexSwitch) => {
            let flag = selector()?.signed();
            let mut cases = ir.dense_array(op, "cases").iter();
            cases.position(|&case| i128::from(case) == flag).map_or(0, |case| case + 1)
        }
        _ => return None,
    };
    let blocks = ir.blocks(ir.regions(op)[region]);
    if blocks.is_empty() {
        ir.replace(op, &[]);
        return Some(());
    }
    inline(ir, op, blocks.only()?, &[])
}

/// How often an `scf.for` runs, if that is known.
fn trip_count(ir: &Ir, op: Op) -> Option<u128> {
    let &[lower, upper, step, ..] = ir.operands(op) else { return None };
    if lower == upper {
        return Some(0);
    }
    let (lower, upper) = (constant_int(ir, lower)?, constant_int(ir, upper)?);
    let unsigned = ir.attribute(op, "unsignedCmp").is_some();
    if if unsigned { lower.bits >= upper.bits } else { lower.signed() >= upper.signed() } {
        return Some(0);
    }
    let step =
        constant_int(ir, step).filter(|step| step.bits != 0 && (unsigned || step.signed() > 0))?;
    Some(upper.with(upper.bits.wrapping_sub(lower.bits)).bits.div_ceil(step.bits))
}

pub(super) fn unroll_short_loop(ir: &mut Greedy<'_>, op: Op) -> Option<()> {
    if ir.kind(op) != Scf::For {
        return None;
    }
    let trips = trip_count(ir, op)?;
    let (lower, inits) = (ir.operands(op)[0], ir.operands(op)[BOUNDS..].to_vec());
    match trips {
        0 if inits.iter().all(|&init| ir.defining_op(init) != Some(op)) => {
            ir.replace(op, &inits);
            Some(())
        }
        1 => inline(ir, op, ir.entry_block(op, 0)?, &[&[lower], &*inits].concat()),
        _ => None,
    }
}

/// What result `at` of `op` equals whichever way control goes.
fn invariant_result(ir: &Ir, op: Op, at: usize) -> Option<Value> {
    let mut yielded =
        ir.child_blocks(op).map(|block| Some(*ir.operands(ir.last_op(block)?).get(at)?));
    let value = match ir.kind(op) {
        Kind::Scf(Scf::If | Scf::IndexSwitch) => {
            let first = yielded.next()??;
            yielded.all(|other| other == Some(first)).then_some(first)?
        }
        Kind::Scf(Scf::For) => {
            let (init, carried) =
                (ir.operands(op)[BOUNDS + at], ir.arguments(ir.entry_block(op, 0)?)[at + 1]);
            [init, carried].contains(&yielded.next()??).then_some(init)?
        }
        _ => return None,
    };
    let inside = ir.block_owner(ir.defining_block(value)?) == Some(op);
    (!inside && ir.defining_op(value) != Some(op)).then_some(value)
}

pub(super) fn forward_invariant_result(ir: &mut Greedy<'_>, op: Op) -> Option<()> {
    let used =
        ir.results(op).iter().enumerate().filter(|&(_, &result)| !ir.uses(result).is_empty());
    let (result, value) =
        { used }.find_map(|(at, &result)| Some((result, invariant_result(ir, op, at)?)))?;
    ir.replace_uses(result, value);
    ir.edit(op);
    Some(())
}
