//! `buffer-deallocation`
//!
//! Wherever a memref leaves a block, an `i1` goes with it that says whether the receiver must free
//! it. Each block ends by freeing what it owns, less what it hands on. Which memrefs share a buffer
//! is left to `bufferization.dealloc`, which finds out when it runs.

use indexmap::IndexSet;
use irsmith_ir::{Affine, Async, Block, Bufferization, Fault, Func, InsertPoint, Ir, Kind, MemRef};
use irsmith_ir::{AttrKind, Cf, Mapping, NewOp, Op, Region, Scf, Traits, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::PassInfo;
use crate::build::branch;
use crate::emit::{Cursor, Emit};
use crate::flow::{Function, callee, captured, fresh_symbol, is_private};
use crate::registry::{Options, PassResult, Stop};

pub(super) const PASS: PassInfo = PassInfo {
    name: "buffer-deallocation",
    description: "Free every heap buffer, passing its ownership through branches, regions and calls",
    options: &[],
    interests: &["memref.alloc", "carried-buffers", "scf.if", "scf.for"],
    run,
};

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    if !ir.walk(root).any(|op| allocates(ir, op)) {
        return Ok(());
    }
    let mut functions = Function::all(ir, root);
    functions.retain(|function| function.is_owned && ir.entry_block(function.op, 0).is_some());
    let known: FxHashSet<_> = functions.iter().flat_map(|it| &it.calls).copied().collect();
    for op in ir.walk(root) {
        if let Some(reason) = obstacle(ir, op, &known) {
            return Err(Stop::Declined(format!("`{}` {reason}", ir.op_name(op))));
        }
    }
    functions.iter().for_each(|function| call_private_copy(ir, function));
    let mut functions = Function::all(ir, root);
    functions.retain(|function| is_internal(ir, function));
    // The calls and functions whose results say who owns them.
    let flagged = functions.iter().flat_map(|it| it.calls.iter().copied().chain([it.op])).collect();
    let ops: Vec<_> = ir.walk(root).collect();
    let mut ownership = Ownership { ir, flags: FxHashMap::default(), flagged };
    ops.iter().for_each(|&op| ownership.add_flags(op));
    for &op in &ops {
        // What the root of the module holds lasts as long as the program.
        if ownership.ir.is_op_freed(op) || ownership.ir.traits(op).contains(Traits::NO_TERMINATOR) {
            continue;
        }
        for region in ownership.ir.regions(op).to_vec() {
            ownership.free_in(region);
        }
    }
    for function in &functions {
        let results = ir.function_signature(function.op).unwrap_or_default().1;
        let added = results.iter().filter(|&&ty| ir.is_memref(ty)).count();
        if let Some(entries) = ir.attribute(function.op, "res_attrs").and_then(|it| ir.as_array(it))
        {
            let blank = ir.attr(AttrKind::Dictionary(Default::default()));
            let entries = ir.array_attr([entries, &vec![blank; added]].concat());
            ir.set_attribute(function.op, "res_attrs", entries);
        }
        function.update_signature(ir);
    }
    Ok(())
}

/// Whether nothing but the calls in sight depends on the signature of `function`.
fn is_internal(ir: &Ir, function: &Function) -> bool {
    !function.is_pinned() && is_private(ir, function.op) && ir.entry_block(function.op, 0).is_some()
}

/// A function that must keep its signature cannot say who owns the memrefs that it returns, so its
/// calls go to a copy that can.
fn call_private_copy(ir: &mut Ir, function: &Function) {
    let results = ir.function_signature(function.op).unwrap_or_default().1;
    let returns_memref = results.iter().any(|&ty| ir.is_memref(ty));
    if !returns_memref || function.calls.is_empty() || is_internal(ir, function) {
        return;
    }
    let stem = format!("{}_owning", ir.symbol_name(function.op).unwrap_or_default());
    let name = fresh_symbol(ir, function.op, &stem);
    // Copies made earlier have calls of their own.
    let table = ir.parent_op(function.op).unwrap_or(function.op);
    for call in ir.walk(table).filter(|&op| callee(ir, op) == Some(function.op)).collect::<Vec<_>>()
    {
        ir.set_attribute(call, "callee", ir.symbol_attr(&name));
    }
    let copy = ir.clone_op(function.op, &mut Mapping::default());
    ir.set_attribute(copy, "sym_name", ir.string_attr(&name));
    ir.set_attribute(copy, "sym_visibility", ir.string_attr("private"));
    ir.insert(copy, InsertPoint::After(function.op));
}

fn allocates(ir: &Ir, op: Op) -> bool {
    matches!(ir.kind(op), Kind::MemRef(MemRef::Alloc) | Kind::Bufferization(Bufferization::Clone))
}

fn memrefs<'a>(ir: &Ir, values: impl IntoIterator<Item = &'a Value>) -> Vec<Value> {
    values.into_iter().copied().filter(|&value| ir.is_memref(ir.type_of(value))).collect()
}

/// Whether the results of `op` are what its regions yield.
fn forwards(ir: &Ir, op: Op) -> bool {
    matches!(
        ir.kind(op),
        Kind::Scf(Scf::For | Scf::While | Scf::If | Scf::IndexSwitch | Scf::ExecuteRegion)
            | Kind::Affine(Affine::For | Affine::If)
            | Kind::MemRef(MemRef::AllocaScope)
    )
}

/// Why the lifetimes of buffers cannot be followed through `op`.
fn obstacle(ir: &Ir, op: Op, known_calls: &FxHashSet<Op>) -> Option<&'static str> {
    let (kind, traits) = (ir.kind(op), ir.traits(op));
    let takes = !memrefs(ir, ir.operands(op)).is_empty();
    let gives = !memrefs(ir, ir.results(op)).is_empty();
    let captures = || !memrefs(ir, &captured(ir, op)).is_empty();
    let hides = |&value: &Value| {
        let ty = ir.type_of(value);
        let inner = ir.payload_type(ty).or(ir.shape(ty).map(|_| ir.element_type(ty)));
        inner.is_some_and(|inner| ir.is_memref(inner))
    };
    let is_foreign = matches!(kind, Kind::Unknown(_) | Kind::Builtin(_));
    Some(match kind {
        _ if traits.contains(Traits::FREES) => "already frees memory",
        _ if ir.operands(op).iter().chain(ir.results(op)).any(hides) => "holds a memref in a value",
        _ if is_foreign && (takes || gives || !ir.successors(op).is_empty()) => "is not understood",
        Kind::Unknown(_) if ir.child_blocks(op).any(|block| has_no_end_to_free_at(ir, block)) => {
            "has a block with memrefs and no terminator"
        }
        Kind::Async(Async::CoroBegin | Async::Func) => "may outlive its caller's buffers",
        Kind::Async(Async::Execute) if captures() && !is_awaited(ir, op) => {
            "is not awaited in its block"
        }
        Kind::Scf(Scf::Reduce) if takes || captures() => "uses a memref after its block has ended",
        _ if traits.contains(Traits::CALL) && gives && !known_calls.contains(&op) => {
            "gets a memref from a function that is out of sight"
        }
        _ if gives && !ir.regions(op).is_empty() && !forwards(ir, op) => "yields a memref",
        _ => return None,
    })
}

/// An unknown op without regions may be a terminator, and cannot use a memref.
fn has_no_end_to_free_at(ir: &Ir, block: Block) -> bool {
    let may_end = |op| match ir.kind(op) {
        Kind::Unknown(_) => ir.regions(op).is_empty(),
        _ => ir.traits(op).contains(Traits::TERMINATOR),
    };
    !ir.last_op(block).is_some_and(may_end)
        && !memrefs(ir, ir.ops(block).flat_map(|op| ir.results(op))).is_empty()
}

fn is_awaited(ir: &Ir, task: Op) -> bool {
    let users = |value| {
        let users = ir.uses(value).iter().map(|slot| slot.op);
        users.filter(|&user| ir.parent_block(user) == ir.parent_block(task))
    };
    ir.results(task).iter().flat_map(|&result| users(result)).any(|user| match ir.kind(user) {
        Kind::Async(Async::Await) => true,
        Kind::Async(Async::AddToGroup) => users(ir.operands(user)[1])
            .any(|wait| ir.kind(wait) == Async::AwaitAll && ir.comes_before(user, wait)),
        _ => false,
    })
}

/// For each block of `region`, the memrefs from its other blocks that are still needed there.
fn live_memrefs(ir: &Ir, region: Region) -> FxHashMap<Block, IndexSet<Value>> {
    let mut live: FxHashMap<Block, IndexSet<Value>> = FxHashMap::default();
    let mut pending = Vec::new();
    for &block in ir.blocks(region).iter().skip(1) {
        let used = ir.ops(block).flat_map(|op| ir.walk(op)).flat_map(|op| ir.operands(op));
        pending.extend(memrefs(ir, used).into_iter().map(|value| (block, value)));
    }
    while let Some((block, value)) = pending.pop() {
        let home = ir.defining_block(value).filter(|&home| home != block);
        if home.and_then(|home| ir.parent_region(home)) == Some(region)
            && live.entry(block).or_default().insert(value)
        {
            let before = ir.block_uses(block).iter().filter_map(|slot| ir.parent_block(slot.op));
            pending.extend(before.map(|predecessor| (predecessor, value)));
        }
    }
    live
}

struct Ownership<'a> {
    ir: &'a mut Ir,
    /// For a memref that is a block argument or a forwarded result, whether its block owns it.
    flags: FxHashMap<Value, Value>,
    flagged: FxHashSet<Op>,
}

impl Ownership<'_> {
    /// Gives a flag to each memref that `op` or its blocks receive.
    fn add_flags(&mut self, op: Op) {
        let ir = &mut *self.ir;
        let forwards = forwards(ir, op);
        if forwards || self.flagged.contains(&op) {
            for result in memrefs(ir, ir.results(op)) {
                self.flags.insert(result, ir.add_result(op, Type::I1));
                if !forwards {
                    ir.remove_attribute(op, "res_attrs");
                }
            }
        }
        for block in ir.child_blocks(op).collect::<Vec<_>>() {
            if forwards || ir.parent_region(block).is_some_and(|it| ir.blocks(it)[0] != block) {
                for argument in memrefs(ir, ir.arguments(block)) {
                    self.flags.insert(argument, ir.add_argument(block, Type::I1));
                }
            }
        }
        // A loop only borrows its initial values.
        let borrowed = memrefs(ir, ir.operands(op)).len();
        if forwards && borrowed > 0 {
            let group = ir.kind(op).row().map_or(0, |row| row.operands.len() - 1);
            let no = Cursor::before(ir, op).constant(Type::I1, 0);
            let inits = [ir.operand_group(op, group), &vec![no; borrowed]].concat();
            ir.set_operand_group(op, group, &inits);
        }
    }

    fn free_in(&mut self, region: Region) {
        let live = live_memrefs(self.ir, region);
        let live_in = |block| live.get(&block).into_iter().flatten().copied();
        for block in self.ir.blocks(region).to_vec() {
            let ir = &mut *self.ir;
            let Some(last) = ir.last_op(block) else { continue };
            let defined = ir.ops(block).flat_map(|op| ir.results(op));
            let mut owned = Vec::new();
            for value in memrefs(ir, ir.arguments(block).iter().chain(defined)) {
                if ir.defining_op(value).is_some_and(|op| allocates(ir, op)) {
                    owned.push((value, Cursor::before(ir, last).constant(Type::I1, 1)));
                }
                owned.extend(self.flags.get(&value).map(|&flag| (value, flag)));
            }
            owned.extend(live_in(block).map(|value| (value, ir.add_argument(block, Type::I1))));
            if ir.successors(last).is_empty() {
                self.leave_region(last, &owned);
                continue;
            }
            for (at, successor) in ir.successors(last).to_vec().into_iter().enumerate() {
                let mut retained = memrefs(ir, ir.successor_operands(last, at));
                retained.extend(live_in(successor));
                if !owned.is_empty() || !retained.is_empty() {
                    let jump = jump_on_edge(ir, last, at);
                    let flags = release(ir, jump, &owned, &retained);
                    ir.set_operands(jump, &[ir.operands(jump), &flags].concat());
                }
            }
        }
    }

    fn leave_region(&mut self, terminator: Op, owned: &[(Value, Value)]) {
        let ir = &mut *self.ir;
        let Some(parent) = ir.parent_op(terminator) else { return };
        let handed_on = memrefs(ir, ir.operands(terminator));
        let flags = if Fault::NestedAliasesIgnored.is_on() && ir.kind(parent) != Func::Func {
            release(ir, terminator, owned, &[]);
            release(ir, terminator, &[], &handed_on)
        } else {
            release(ir, terminator, owned, &handed_on)
        };
        if forwards(ir, parent) || self.flagged.contains(&parent) {
            ir.set_operands(terminator, &[ir.operands(terminator), &flags].concat());
        }
    }
}

/// An unconditional branch that runs just when `terminator` goes to its successor `at`.
fn jump_on_edge(ir: &mut Ir, terminator: Op, at: usize) -> Op {
    let successor = ir.successors(terminator)[at];
    let is_jump = ir.kind(terminator) == Cf::Branch;
    let Some((region, position)) = ir.block_position(successor).filter(|_| !is_jump) else {
        return terminator;
    };
    let edge = ir.create_block(&[]);
    ir.insert_block(edge, region, position);
    let jump = branch(successor, ir.successor_operands(terminator, at));
    ir.set_successor_operands(terminator, at, &[]);
    ir.set_successor(terminator, at, edge);
    Cursor { point: InsertPoint::End(edge), ..Cursor::before(ir, terminator) }.op(jump)
}

/// Before `op`, frees what is `owned` and not `retained`. Returns the flags of the latter.
fn release(ir: &mut Ir, op: Op, owned: &[(Value, Value)], retained: &[Value]) -> Vec<Value> {
    let mut cursor = Cursor::before(ir, op);
    if owned.is_empty() {
        return retained.iter().map(|_| cursor.constant(Type::I1, 0)).collect();
    }
    let dealloc = NewOp::new(Bufferization::Dealloc)
        .segment(owned.iter().map(|&(memref, _)| memref))
        .segment(owned.iter().map(|&(_, flag)| flag))
        .segment(retained.iter().copied());
    cursor.emit(dealloc.results(vec![Type::I1; retained.len()]))
}
