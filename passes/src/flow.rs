//! Where values go: through branches and regions, into regions from outside, and through calls.

use indexmap::IndexSet;
use irsmith_ir::{
    Affine, Arith, AttrKind, Block, Func, Ir, Kind, MemRef, Op, Scf, Symbols, Traits, Type, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// Each operand that `op` hands on unchanged, by position, with a value that may receive it.
/// Calls and returns are left to [`Function`].
pub(crate) fn forwarded(ir: &Ir, op: Op) -> Vec<(usize, Value)> {
    let arguments = |op, region| ir.entry_block(op, region).map_or(&[][..], |it| ir.arguments(it));
    let carried = |op| arguments(op, 0).get(1..).unwrap_or_default();
    let mut edges = Vec::new();
    let mut link = |first: usize, receivers: &[Value]| {
        edges.extend((first..ir.operands(op).len()).zip(receivers.iter().copied()));
    };
    let parent = ir.parent_op(op).unwrap_or(op);
    match ir.kind(op) {
        Kind::Arith(Arith::Select) => (1..3).for_each(|first| link(first, ir.results(op))),
        Kind::Scf(Scf::For) | Kind::Affine(Affine::For) => {
            let first = ir.operands(op).len().saturating_sub(ir.results(op).len());
            link(first, carried(op));
            link(first, ir.results(op));
        }
        Kind::Scf(Scf::While) => link(0, arguments(op, 0)),
        Kind::Scf(Scf::Condition) => {
            link(1, arguments(parent, 1));
            link(1, ir.results(parent));
        }
        Kind::Scf(Scf::Yield)
        | Kind::Affine(Affine::Yield)
        | Kind::MemRef(MemRef::AllocaScopeReturn) => match ir.kind(parent) {
            Kind::Affine(Affine::Parallel) => {}
            Kind::Scf(Scf::While) => link(0, arguments(parent, 0)),
            Kind::Scf(Scf::For) | Kind::Affine(Affine::For) => {
                link(0, carried(parent));
                link(0, ir.results(parent));
            }
            _ => link(0, ir.results(parent)),
        },
        _ => {
            for (&successor, range) in ir.successors(op).iter().zip(ir.successor_operand_ranges(op))
            {
                link(range.start, ir.arguments(successor));
            }
        }
    }
    edges
}

/// Whether `value` is defined in one of the regions of `op`, however deep.
pub(crate) fn is_defined_inside(ir: &Ir, value: Value, op: Op) -> bool {
    let owner = ir.defining_block(value).and_then(|block| ir.block_owner(block));
    owner.is_some_and(|owner| ir.is_within(owner, op))
}

/// The values from outside that the regions of `op` use, in order of first use.
pub(crate) fn captured(ir: &Ir, op: Op) -> IndexSet<Value> {
    let used = ir.walk(op).skip(1).flat_map(|inner| ir.operands(inner)).copied();
    used.filter(|&value| !is_defined_inside(ir, value, op)).collect()
}

/// Whether branches can lead from `start` back to it.
pub(crate) fn is_in_cycle(ir: &Ir, start: Block) -> bool {
    let (mut seen, mut pending) = (FxHashSet::default(), vec![start]);
    while let Some(block) = pending.pop() {
        let successors = ir.last_op(block).map_or(&[][..], |last| ir.successors(last));
        pending.extend(successors.iter().filter(|&&next| seen.insert(next)));
    }
    seen.contains(&start)
}

pub(crate) fn is_private(ir: &Ir, symbol: Op) -> bool {
    ir.attribute(symbol, "sym_visibility").and_then(|attr| ir.as_str(attr)) == Some("private")
}

/// The `func.func` that a `func.call` names.
pub(crate) fn callee(ir: &Ir, call: Op) -> Option<Op> {
    ir.lookup_symbol(call, callee_name(ir, call)?).filter(|&op| ir.kind(op) == Func::Func)
}

pub(crate) fn callee_name(ir: &Ir, call: Op) -> Option<&str> {
    ir.as_symbol(ir.attribute(call, "callee").filter(|_| ir.kind(call) == Func::Call)?)
}

/// The op around `op`, or itself, that is directly in a symbol table.
pub(crate) fn table_member(ir: &Ir, op: Op) -> Option<Op> {
    let is_table = |op| ir.traits(op).contains(Traits::SYMBOL_TABLE);
    ir.ancestors(op).find(|&op| ir.parent_op(op).is_some_and(is_table))
}

/// `stem`, with a number if that is taken in the symbol table around `op`.
pub(crate) fn fresh_symbol(ir: &Ir, op: Op, stem: &str) -> String {
    let table = ir.ancestors(op).find(|&it| ir.traits(it).contains(Traits::SYMBOL_TABLE));
    let members = ir.child_blocks(table.unwrap_or(op)).flat_map(|block| ir.ops(block));
    let taken: FxHashSet<_> = members.filter_map(|member| ir.symbol_name(member)).collect();
    let mut names = [stem.to_owned()].into_iter().chain((1..).map(|n| format!("{stem}_{n}")));
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

pub(crate) fn set_signature(ir: &mut Ir, function: Op, inputs: &[Type], results: &[Type]) {
    let signature = ir.type_attr(ir.function_type(inputs, results));
    ir.set_attribute(function, "function_type", signature);
}

/// A `func.func` and what refers to it.
pub(crate) struct Function {
    pub op: Op,
    /// The `func.call`s of it.
    pub calls: Vec<Op>,
    /// The other ops that mention its name.
    pub other_users: Vec<Op>,
    /// Whether the pass runs on the symbol table that it is in, and so may rewrite its users.
    pub is_owned: bool,
}

impl Function {
    /// The functions in `root`, which may be one itself.
    pub fn all(ir: &Ir, root: Op) -> Vec<Self> {
        let mut users: FxHashMap<&str, Vec<Op>> = FxHashMap::default();
        for found in ir.symbol_uses(ir.ancestors(root).last().unwrap_or(root)) {
            if let AttrKind::SymbolRef(path) = ir.attr_kind(found.reference) {
                path.iter()
                    .for_each(|&name| users.entry(ir.text(name)).or_default().push(found.user));
            }
        }
        let mut symbols = Symbols::default();
        let describe = |op| {
            let users = ir.symbol_name(op).and_then(|name| users.get(name));
            // A call may be of another table's function with the same name.
            let mut target = |user| symbols.lookup(ir, user, callee_name(ir, user)?);
            let users = users.into_iter().flatten();
            let users = users.filter(|&&user| target(user).is_none_or(|target| target == op));
            let (calls, other_users) = users.partition(|&&user| callee_name(ir, user).is_some());
            let is_table = |parent| ir.traits(parent).contains(Traits::SYMBOL_TABLE);
            let is_owned = op != root && ir.parent_op(op).is_some_and(is_table);
            Self { op, calls, other_users, is_owned }
        };
        ir.walk(root).filter(|&op| ir.kind(op) == Func::Func).map(describe).collect()
    }

    /// Whether its signature must stay, because not all that depends on it can be rewritten.
    pub fn is_pinned(&self) -> bool {
        !self.is_owned || !self.other_users.is_empty()
    }

    pub fn arguments<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        ir.entry_block(self.op, 0).map_or(&[], |entry| ir.arguments(entry))
    }

    pub fn returns(&self, ir: &Ir) -> Vec<Op> {
        let terminators = ir.child_blocks(self.op).filter_map(|block| ir.last_op(block));
        terminators.filter(|&op| ir.kind(op) == Func::Return).collect()
    }

    /// Makes its type agree with its entry block, and with its returns or else its calls.
    pub fn update_signature(&self, ir: &mut Ir) {
        if ir.entry_block(self.op, 0).is_none() {
            return;
        }
        let results = match (self.returns(ir).first(), self.calls.first()) {
            (Some(&op), _) => ir.types_of(ir.operands(op)),
            (_, Some(&call)) => ir.types_of(ir.results(call)),
            _ => ir.function_signature(self.op).unwrap_or_default().1.to_vec(),
        };
        set_signature(ir, self.op, &ir.types_of(self.arguments(ir)), &results);
    }
}
