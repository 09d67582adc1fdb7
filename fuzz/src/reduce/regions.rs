//! Edits of ops with regions: hoisting their bodies, and dropping what they carry.

use irsmith_ir::{Affine, InsertPoint, Kind, Module, Op, Scf, Traits, Value};
use irsmith_oracles::Case;

use super::edit::{Edit, alive, ops_backwards};
use super::values::{StandIn, Trace, is_yield, stand_in};

pub(super) fn edits(case: &Case) -> Vec<Edit> {
    let (module, trace) = (&case.module, Trace::of(case));
    let mut edits = Vec::new();
    for op in ops_backwards(module)
        .into_iter()
        .rev()
        .filter(|&op| !module.regions(op).is_empty() && !module.traits(op).contains(Traits::SYMBOL))
    {
        for region in 0..module.regions(op).len() {
            for preferred in [StandIn::Parameter, StandIn::Constant] {
                let trace = trace.clone();
                edits.push(Edit::sweeping(move |case| hoist(case, &trace, op, region, preferred)));
            }
            edits.push(Edit::sweeping(move |case| drop_region(&mut case.module, op, region)));
        }
        for &result in module.results(op) {
            let trace = trace.clone();
            edits.push(Edit::sweeping(move |case| drop_result(case, &trace, op, result)));
        }
    }
    edits
}

/// Removes one operand, and shortens the group that it was in.
pub(super) fn erase_operand(module: &mut Module, op: Op, index: usize) -> Option<()> {
    module.operands(op).get(index)?;
    let groups =
        module.kind(op).row().filter(|row| row.has_segments).map_or(0, |row| row.operands.len());
    let group = (0..groups).find(|&group| module.operand_group_range(op, group).contains(&index));
    let range =
        group.map_or(0..module.operands(op).len(), |group| module.operand_group_range(op, group));
    let kept: Vec<_> =
        range.filter(|&other| other != index).map(|other| module.operands(op)[other]).collect();
    match group {
        Some(group) => module.set_operand_group(op, group, &kept),
        None => module.set_operands(op, &kept),
    }
    Some(())
}

/// The values of `sources` that line up, from the end, with `values` and have their types.
fn counterpart(
    module: &Module,
    values: &[Value],
    index: usize,
    sources: &[Value],
) -> Option<Value> {
    let source = *sources.get((sources.len() + index).checked_sub(values.len())?)?;
    (module.type_of(source) == module.type_of(values[index])).then_some(source)
}

/// Runs one region once in the place of its op.
fn hoist(case: &mut Case, trace: &Trace, op: Op, region: usize, preferred: StandIn) -> Option<()> {
    let module = &case.module;
    let block = module.blocks(*module.regions(alive(module, op)?).get(region)?).only()?;
    let (arguments, operands, results) = (
        module.arguments(block).to_vec(),
        module.operands(op).to_vec(),
        module.results(op).to_vec(),
    );
    let counters = arguments.len().saturating_sub(results.len());
    for (index, &argument) in arguments.iter().enumerate() {
        let initial =
            counterpart(&case.module, &arguments, index, &operands).filter(|_| index >= counters);
        let new = initial.or_else(|| stand_in(case, trace, argument, op, preferred))?;
        case.module.replace_all_uses(argument, new);
    }
    let terminator = case.module.last_op(block)?;
    let yielded = case.module.operands(terminator).to_vec();
    case.module.erase_op(terminator);
    case.module.move_ops(block, InsertPoint::Before(op));
    for (index, &result) in results.iter().enumerate() {
        let new = counterpart(&case.module, &results, index, &yielded)
            .or_else(|| stand_in(case, trace, result, op, preferred))?;
        case.module.replace_all_uses(result, new);
    }
    case.module.erase_op(op);
    Some(())
}

/// Drops an `else`, or a case of a switch.
fn drop_region(module: &mut Module, op: Op, region: usize) -> Option<()> {
    match module.kind(alive(module, op)?) {
        Kind::Scf(Scf::If) | Kind::Affine(Affine::If) if region == 1 => {
            let block = module.entry_block(op, 1)?;
            module.erase_block(block);
        }
        Kind::Scf(Scf::IndexSwitch) if (1..module.regions(op).len()).contains(&region) => {
            let mut cases = module.dense_array(op, "cases").to_vec();
            cases.remove(region - 1);
            let cases = module.dense_array_attr(irsmith_ir::Type::I64, cases);
            module.set_attribute(op, "cases", cases);
            module.erase_region(op, region);
        }
        _ => return None,
    }
    Some(())
}

/// Drops a result, with what is yielded for it and, in a loop, the value carried towards it.
fn drop_result(case: &mut Case, trace: &Trace, op: Op, result: Value) -> Option<()> {
    let module = &case.module;
    let index = module.results(alive(module, op)?).iter().position(|&other| other == result)?;
    let from_end = module.results(op).len() - index;
    let is_loop = module.traits(op).contains(Traits::LOOP);
    let at = |length: usize| length.checked_sub(from_end);
    // A `while` may pass on more than it carries; those come last.
    let is_carried =
        is_loop && (module.kind(op) != Scf::While || index < module.operands(op).len());
    let position =
        |length: usize| if module.kind(op) == Scf::While { Some(index) } else { at(length) };
    let initial = if is_carried { Some(position(module.operands(op).len())?) } else { None };

    let mut arguments = Vec::new();
    let mut yields = Vec::new();
    for (region, block) in module.child_blocks(op).enumerate() {
        let last = module.last_op(block)?;
        let is_condition = module.kind(last) == Scf::Condition;
        if is_loop && (is_carried || region == 1) {
            arguments.push(*module.arguments(block).get(position(module.arguments(block).len())?)?);
        }
        if is_condition {
            yields.push((last, index + 1));
        } else if is_yield(module.kind(last)) && (is_carried || !is_loop) {
            yields.push((last, index));
        }
    }
    yields
        .into_iter()
        .try_for_each(|(terminator, index)| erase_operand(&mut case.module, terminator, index))?;
    for value in arguments.into_iter().chain([result]) {
        if !case.module.uses(value).is_empty() {
            let new = initial
                .map(|index| case.module.operands(op)[index])
                .or_else(|| stand_in(case, trace, value, op, StandIn::Parameter))?;
            case.module.replace_all_uses(value, new);
        }
        case.module.erase_value(value);
    }
    initial.map_or(Some(()), |index| erase_operand(&mut case.module, op, index))
}
