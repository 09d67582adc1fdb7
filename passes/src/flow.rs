//! Where values go: through branches and regions, into regions from outside, and through calls.

use indexmap::IndexSet;
use irsmith_ir::{Affine, Arith, Func, Ir, Kind, MemRef, Op, Scf, Traits, Type, Value};
use rustc_hash::FxHashMap;

/// Each operand that `op` hands on unchanged, by position, with a value that may receive it.
/// Calls and returns are left to [`Function`].
pub(crate) fn forwarded(ir: &Ir, op: Op) -> Vec<(usize, Value)> {
    let arguments = |op, region| ir.entry_block(op, region).map_or(&[][..], |it| ir.arguments(it));
    let mut edges = Vec::new();
    let mut link = |first: usize, receivers: &[Value]| {
        edges.extend((first..).zip(receivers.iter().copied()));
    };
    let parent = ir.parent_op(op).unwrap_or(op);
    match ir.kind(op) {
        Kind::Arith(Arith::Select) => (1..3).for_each(|first| link(first, ir.results(op))),
        Kind::Scf(Scf::For) | Kind::Affine(Affine::For) => {
            let first = ir.operands(op).len() - ir.results(op).len();
            link(first, &arguments(op, 0)[1..]);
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
                link(0, &arguments(parent, 0)[1..]);
                link(0, ir.results(parent));
            }
            _ => link(0, ir.results(parent)),
        },
        _ => {
            for (at, &successor) in ir.successors(op).iter().enumerate() {
                if let Some(range) = ir.successor_operand_range(op, at) {
                    link(range.start, ir.arguments(successor));
                }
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

pub(crate) fn is_private(ir: &Ir, symbol: Op) -> bool {
    ir.attribute(symbol, "sym_visibility").and_then(|attr| ir.as_str(attr)) == Some("private")
}

/// The `func.func` that a `func.call` names.
pub(crate) fn callee(ir: &Ir, call: Op) -> Option<Op> {
    let name = ir.attribute(call, "callee").filter(|_| ir.kind(call) == Func::Call)?;
    ir.lookup_symbol(call, ir.as_symbol(name)?).filter(|&op| ir.kind(op) == Func::Func)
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
    /// Whether it is public, a declaration, or in a symbol table that the pass does not own.
    pub is_exposed: bool,
}

impl Function {
    /// The functions in `root`, which may be one itself.
    pub fn all(ir: &Ir, root: Op) -> Vec<Self> {
        let mut users: FxHashMap<&str, Vec<Op>> = FxHashMap::default();
        for found in ir.symbol_uses(ir.ancestors(root).last().unwrap_or(root)) {
            users.entry(ir.text(found.name)).or_default().push(found.user);
        }
        let describe = |op| {
            let users = ir.symbol_name(op).and_then(|name| users.get(name));
            let (calls, other_users) =
                users.into_iter().flatten().partition(|&&user| callee(ir, user) == Some(op));
            let is_owned =
                ir.parent_op(op) == Some(root) && ir.traits(root).contains(Traits::SYMBOL_TABLE);
            let is_exposed = !is_owned || !is_private(ir, op) || ir.entry_block(op, 0).is_none();
            Self { op, calls, other_users, is_exposed }
        };
        ir.walk(root).filter(|&op| ir.kind(op) == Func::Func).map(describe).collect()
    }

    /// Whether its signature must stay, because not all that depends on it can be rewritten.
    pub fn is_pinned(&self) -> bool {
        self.is_exposed || !self.other_users.is_empty()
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
