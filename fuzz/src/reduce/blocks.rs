//! Edits of the control-flow graph.

use irsmith_ir::{Block, Cf, Dominance, Func, InsertPoint, Module, NewOp, Op, Region, Type, Value};
use irsmith_oracles::Case;

use super::edit::{Edit, alive, ops_backwards};
use super::values::{StandIn, Trace, stand_in};

pub(super) fn edits(case: &Case) -> Vec<Edit> {
    let (module, trace) = (&case.module, Trace::of(case));
    let mut edits = Vec::new();
    for op in ops_backwards(module).into_iter().rev() {
        let successors = module.successors(op).len();
        edits.extend(
            (0..successors).filter(|_| module.kind(op) != Cf::Branch).map(|index| {
                Edit::sweeping(move |case| always_branch(&mut case.module, op, index))
            }),
        );
        edits.extend(
            (1..successors)
                .map(|index| Edit::sweeping(move |case| drop_case(&mut case.module, op, index))),
        );
        edits.extend(
            (0..successors).map(|index| {
                Edit::sweeping(move |case| skip_successor(&mut case.module, op, index))
            }),
        );
        if successors > 0 {
            edits.push(Edit::sweeping(move |case| merge_successor(&mut case.module, op)));
            let trace = trace.clone();
            edits.push(Edit::sweeping(move |case| return_instead(case, &trace, op)));
        }
        for &region in module.regions(op).iter().filter(|&&region| module.blocks(region).len() > 1)
        {
            edits.push(Edit::sweeping(move |case| {
                alive(&case.module, op).map(|_| erase_unreachable(&mut case.module, region))
            }));
            edits.extend(
                unreachable_blocks(module, region)
                    .into_iter()
                    .map(|block| Edit::sweeping(move |case| erase_orphan(&mut case.module, block))),
            );
            for &argument in
                module.blocks(region).iter().skip(1).flat_map(|&block| module.arguments(block))
            {
                let trace = trace.clone();
                edits.push(Edit::sweeping(move |case| drop_argument(case, &trace, argument)));
            }
        }
    }
    edits
}

fn region_of(module: &Module, op: Op) -> Option<Region> {
    module.parent_region(module.parent_block(op)?)
}

fn unreachable_blocks(module: &Module, region: Region) -> Vec<Block> {
    let mut dominance = Dominance::new();
    let blocks = module.blocks(region).iter().copied();
    blocks.filter(|&block| !dominance.is_reachable(module, block)).collect()
}

fn erase_unreachable(module: &mut Module, region: Region) {
    unreachable_blocks(module, region).into_iter().for_each(|block| module.erase_block(block));
}

fn erase_orphan(module: &mut Module, block: Block) -> Option<()> {
    module.parent_region(block).filter(|_| module.block_uses(block).is_empty())?;
    module.erase_block(block);
    Some(())
}

/// Lets `edit` change the edges of `op`, and erases the blocks that this cuts off. Where some were
/// unreachable already, the bug may be in those, so all are left to an edit of their own.
fn edit_edges(module: &mut Module, op: Op, edit: impl FnOnce(&mut Module)) -> Option<()> {
    let region = region_of(module, op)?;
    let was_connected = unreachable_blocks(module, region).is_empty();
    edit(module);
    if was_connected {
        erase_unreachable(module, region);
    }
    Some(())
}

fn replace_terminator(module: &mut Module, op: Op, new: NewOp) -> Option<()> {
    edit_edges(module, op, |module| {
        module.build(InsertPoint::Before(op), new);
        module.erase_op(op);
    })
}

fn always_branch(module: &mut Module, op: Op, index: usize) -> Option<()> {
    let target = *module.successors(alive(module, op)?).get(index)?;
    replace_terminator(
        module,
        op,
        NewOp::new(Cf::Branch)
            .operands(module.successor_operands(op, index).to_vec())
            .successors([target]),
    )
}

/// Ends the function here, with stand-ins for what it would have returned.
fn return_instead(case: &mut Case, trace: &Trace, op: Op) -> Option<()> {
    let module = &case.module;
    let function =
        module.parent_op(alive(module, op)?).filter(|&parent| module.kind(parent) == Func::Func)?;
    let exit = module
        .child_blocks(function)
        .filter_map(|block| module.last_op(block))
        .find(|&last| module.kind(last) == Func::Return)?;
    let returned = module.operands(exit).to_vec();
    let results = returned
        .into_iter()
        .map(|value| stand_in(case, trace, value, op, StandIn::Parameter))
        .collect::<Option<Vec<_>>>()?;
    replace_terminator(&mut case.module, op, NewOp::new(Func::Return).operands(results))
}

/// Removes successor `index` of a `cf.switch`, with its case value.
fn drop_case(module: &mut Module, op: Op, index: usize) -> Option<()> {
    (module.kind(alive(module, op)?) == Cf::Switch
        && (1..module.successors(op).len()).contains(&index)
        && module.successors(op).len() > 2)
        .then_some(())?;
    module.set_successor_operands(op, index, &[]);
    let irsmith_ir::AttrKind::Dense { ty, elements } =
        module.attr_kind(module.attribute(op, "case_values")?).clone()
    else {
        return None;
    };
    let (mut values, mut successors, mut segments) = (
        elements.to_vec(),
        module.successors(op).to_vec(),
        module.dense_array(op, "case_operand_segments").to_vec(),
    );
    (values.len() == segments.len()).then_some(())?;
    values.remove(index - 1);
    segments.remove(index - 1);
    successors.remove(index);
    let values = module.dense_attr(
        module.vector_type(&[Some(values.len() as i64)], module.element_type(ty)),
        values,
    );
    let segments = module.dense_array_attr(Type::I32, segments);
    module.set_attribute(op, "case_values", values);
    module.set_attribute(op, "case_operand_segments", segments);
    edit_edges(module, op, |module| module.set_successors(op, &successors))
}

/// Sends an edge straight to where its target goes on to.
fn skip_successor(module: &mut Module, op: Op, index: usize) -> Option<()> {
    let middle = *module.successors(alive(module, op)?).get(index)?;
    let jump =
        module.last_op(middle).filter(|&last| module.kind(last) == Cf::Branch && last != op)?;
    let forwarded = |&value: &Value| {
        let position = module.arguments(middle).iter().position(|&argument| argument == value);
        position
            .and_then(|position| module.successor_operands(op, index).get(position).copied())
            .unwrap_or(value)
    };
    let (operands, target) = (
        module.operands(jump).iter().map(forwarded).collect::<Vec<_>>(),
        module.successors(jump)[0],
    );
    module.successor_operand_range(op, index)?;
    module.set_successor_operands(op, index, &operands);
    module.set_successor(op, index, target);
    erase_unreachable(module, region_of(module, op)?);
    Some(())
}

fn merge_successor(module: &mut Module, op: Op) -> Option<()> {
    let [target] = *module.successors(alive(module, op)?) else { return None };
    let (arguments, operands) = (module.arguments(target).to_vec(), module.operands(op).to_vec());
    (module.block_uses(target).len() == 1
        && module.parent_block(op) != Some(target)
        && arguments.len() == operands.len())
    .then_some(())?;
    arguments.into_iter().zip(operands).for_each(|(old, new)| module.replace_all_uses(old, new));
    module.move_ops(target, InsertPoint::Before(op));
    module.erase_op(op);
    module.erase_block(target);
    Some(())
}

fn drop_argument(case: &mut Case, trace: &Trace, argument: Value) -> Option<()> {
    (!case.module.is_value_freed(argument)).then_some(())?;
    if let Some(user) = case.module.uses(argument).first().map(|slot| slot.op) {
        let new = stand_in(case, trace, argument, user, StandIn::Parameter)?;
        case.module.replace_all_uses(argument, new);
    }
    erase_argument(&mut case.module, argument)
}

fn erase_argument(module: &mut Module, argument: Value) -> Option<()> {
    let irsmith_ir::Definition::Argument(block, position) = module.definition(argument) else {
        return None;
    };
    let edges = module.block_uses(block).to_vec();
    edges
        .iter()
        .all(|edge| module.successor_operand_range(edge.op, edge.index as usize).is_some())
        .then_some(())?;
    for edge in edges {
        let mut operands = module.successor_operands(edge.op, edge.index as usize).to_vec();
        operands.remove(position as usize);
        module.set_successor_operands(edge.op, edge.index as usize, &operands);
    }
    module.erase_value(argument);
    Some(())
}

pub(super) fn erase_unused_arguments(module: &mut Module) {
    let regions = module.walk(module.root()).flat_map(|op| module.regions(op));
    let arguments = regions
        .flat_map(|&region| module.blocks(region).iter().skip(1))
        .flat_map(|&block| module.arguments(block));
    let unused: Vec<_> =
        arguments.copied().filter(|&argument| module.uses(argument).is_empty()).collect();
    unused.into_iter().for_each(|argument| _ = erase_argument(module, argument));
}
