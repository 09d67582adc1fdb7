//! `inline`

use indexmap::IndexMap;
use irsmith_ir::limits::MAX_REGION_NESTING;
use irsmith_ir::{Affine, Definition, Scf, Symbols, Traits, Type, Value};
use irsmith_ir::{Async, Block, Fault, Func, InsertPoint, Ir, Kind, Mapping, MemRef, NewOp, Op};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::symbol_dce::dead_symbols;
use crate::build::branch;
use crate::emit::Cursor;
use crate::flow::{callee_name, is_in_cycle};
use crate::registry::{Options, PassResult};
use crate::steps::mend_constant_steps;
use crate::{PassInfo, PassOption};

pub(super) const PASS: PassInfo = PassInfo {
    name: "inline",
    description: "Inline calls, callees first, then erase the private functions left unused",
    options: &[PassOption {
        name: "max-callee-size",
        description: "Leave the calls of functions that have more ops than this",
        values: &["500", "20"],
    }],
    interests: &["func.call", "recursion"],
    run,
};

fn run(ir: &mut Ir, root: Op, options: &Options<'_>) -> PassResult {
    let max_size = usize::try_from(options.integer("max-callee-size")).unwrap_or(0);
    for table in ir.post_order(root) {
        if !ir.traits(table).contains(Traits::SYMBOL_TABLE) {
            continue;
        }
        let graph = call_graph(ir, table);
        for component in components(&graph) {
            for &caller in &component {
                // Calls that come with an inlined body are left, so recursion unrolls only once.
                for &(call, target) in &graph[&caller] {
                    if target != caller && ir.walk(target).nth(max_size).is_none() {
                        inline(ir, call, target);
                    }
                }
                if Fault::InlineDeletesEarly.is_on() && component.len() > 1 {
                    erase_dead_functions(ir, table);
                }
            }
        }
        erase_dead_functions(ir, table);
    }
    mend_constant_steps(ir, root);
    Ok(())
}

fn erase_dead_functions(ir: &mut Ir, table: Op) {
    for function in dead_symbols(ir, table, |op| ir.kind(op) == Func::Func) {
        ir.erase_op(function);
    }
}

/// For each function, its calls of its siblings, each with its callee.
type CallGraph = IndexMap<Op, Vec<(Op, Op)>, FxBuildHasher>;

fn call_graph(ir: &Ir, table: Op) -> CallGraph {
    let mut symbols = Symbols::default();
    let is_member = |&op: &Op| ir.kind(op) == Func::Func && ir.parent_op(op) == Some(table);
    let mut resolve =
        |call| Some((call, symbols.lookup(ir, call, callee_name(ir, call)?).filter(is_member)?));
    let functions = ir.child_blocks(table).flat_map(|block| ir.ops(block)).filter(is_member);
    functions.map(|it| (it, ir.walk(it).filter_map(&mut resolve).collect())).collect()
}

/// The strongly connected components, callees first (Kosaraju's algorithm).
fn components(graph: &CallGraph) -> Vec<Vec<Op>> {
    let mut callees: FxHashMap<_, _> = graph.keys().map(|&op| (op, Vec::new())).collect();
    let mut callers = callees.clone();
    for (&function, calls) in graph {
        for &(_, target) in calls {
            callees.entry(function).or_default().push(target);
            callers.entry(target).or_default().push(function);
        }
    }
    let order: Vec<_> = graph.keys().flat_map(|&op| drain_from(op, &mut callers)).collect();
    order.iter().rev().map(|&op| drain_from(op, &mut callees)).filter(|it| !it.is_empty()).collect()
}

/// Removes from `graph` the nodes that `start` reaches, and returns them in post-order.
fn drain_from(start: Op, graph: &mut FxHashMap<Op, Vec<Op>>) -> Vec<Op> {
    let mut path = Vec::from_iter(graph.remove_entry(&start));
    let mut order = Vec::new();
    while let Some((_, edges)) = path.last_mut() {
        match edges.pop() {
            Some(next) => path.extend(graph.remove_entry(&next)),
            None => order.extend(path.pop().map(|(node, _)| node)),
        }
    }
    order
}

/// Whether the body of `target` means the same in place of `call`, which is inside `parent`.
fn fits(ir: &Ir, target: Op, call: Op, parent: Op) -> bool {
    let is_top = ir.kind(parent) == Func::Func;
    // The body may need an `scf.execute_region` around it, which takes the place of `target`.
    let room = MAX_REGION_NESTING.saturating_sub(ir.ancestors(call).count());
    let depth = |op| ir.ancestors(op).take_while(|&it| it != target).count();
    ir.walk(target).all(|op| match ir.kind(op) {
        _ if !ir.regions(op).is_empty() && depth(op) >= room => false,
        // A coroutine suspends to its caller.
        Kind::Async(Async::CoroBegin | Async::RuntimeResume | Async::RuntimeAwaitAndResume) => {
            false
        }
        // In a loop, the stack would pile up.
        Kind::MemRef(MemRef::Alloca) => {
            is_top && !ir.parent_block(call).is_some_and(|block| is_in_cycle(ir, block))
        }
        Kind::Affine(_) => {
            is_top || ir.operands(op).iter().all(|&it| stays_affine(ir, it, target, call))
        }
        _ => true,
    })
}

/// Whether `value`, of `target`, is still fit for an affine op once it is below the top level.
fn stays_affine(ir: &Ir, value: Value, target: Op, call: Op) -> bool {
    match ir.definition(value) {
        _ if ir.type_of(value) != Type::INDEX => true,
        Definition::Result(op, _) => {
            ir.kind(op) == Affine::Apply && ir.parent_op(op) != Some(target)
                || ir.traits(op).contains(Traits::CONSTANT)
        }
        Definition::Argument(block, at) if ir.entry_block(target, 0) == Some(block) => {
            ir.is_affine_symbol(ir.operands(call)[at as usize], call)
        }
        Definition::Argument(block, _) => {
            ir.block_owner(block).is_some_and(|owner| matches!(ir.kind(owner), Kind::Affine(_)))
        }
    }
}

/// Replaces `call` by the body of `target`, if it can.
fn inline(ir: &mut Ir, call: Op, target: Op) -> Option<()> {
    let (parent, original) = (ir.parent_op(call)?, ir.entry_block(target, 0)?);
    if [call, target].iter().any(|&op| ir.attribute(op, "no_inline").is_some())
        || ir.operands(call).iter().any(|operand| ir.results(call).contains(operand))
        || !fits(ir, target, call, parent)
    {
        return None;
    }
    let is_straight =
        ir.child_blocks(target).count() == 1 && ir.kind(ir.last_op(original)?) == Func::Return;
    let blocks = ir.clone_blocks(ir.regions(target)[0], &mut Mapping::default());
    let entry = blocks[0];
    for (argument, operand) in
        ir.arguments(entry).to_vec().into_iter().zip(ir.operands(call).to_vec())
    {
        ir.replace_all_uses(argument, operand);
        ir.erase_value(argument);
    }
    let terminators = blocks.iter().filter_map(|&block| ir.last_op(block));
    let returns: Vec<_> = terminators.filter(|&op| ir.kind(op) == Func::Return).collect();
    if is_straight {
        let results = ir.operands(returns[0]).to_vec();
        ir.erase_op(returns[0]);
        ir.move_ops(entry, InsertPoint::Before(call));
        ir.erase_block(entry);
        ir.replace_op(call, &results);
    } else if matches!(ir.kind(parent), Kind::Func(Func::Func) | Kind::Scf(Scf::ExecuteRegion)) {
        splice(ir, call, &blocks, &returns)?;
    } else {
        let new = NewOp::new(Scf::ExecuteRegion).results(ir.types_of(ir.results(call))).regions(1);
        let wrapper = Cursor::before(ir, call).op(new);
        for (at, &block) in blocks.iter().enumerate() {
            ir.insert_block(block, ir.regions(wrapper)[0], at);
        }
        returns.iter().for_each(|&op| ir.set_kind(op, Scf::Yield));
        let results = ir.results(wrapper).to_vec();
        ir.replace_op(call, &results);
    }
    Some(())
}

/// Splits the block of `call` there, and puts `blocks` between the halves.
fn splice(ir: &mut Ir, call: Op, blocks: &[Block], returns: &[Op]) -> Option<()> {
    let (region, position) = ir.block_position(ir.parent_block(call)?)?;
    let tail = ir.create_block(&ir.types_of(ir.results(call)));
    for (at, &block) in blocks.iter().chain([&tail]).enumerate() {
        ir.insert_block(block, region, position + 1 + at);
    }
    while let Some(op) = ir.next_op(call) {
        ir.insert(op, InsertPoint::End(tail));
    }
    for &op in returns {
        let leave = branch(tail, ir.operands(op));
        Cursor::before(ir, op).op(leave);
        ir.erase_op(op);
    }
    Cursor::before(ir, call).op(branch(blocks[0], &[]));
    let results = ir.arguments(tail).to_vec();
    ir.replace_op(call, &results);
    Some(())
}
