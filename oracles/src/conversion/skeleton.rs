//! Comparing converted modules up to their casts, which a driver may place and share as it likes.

use std::collections::BTreeSet;

use irsmith_ir::{Block, Builtin, Ir, Module, Op, Value};
use irsmith_passes::script::GLUE_DIALECT;
use rustc_hash::FxHashMap;

/// Whether `op` is a cast, or what a pattern set materializes for one.
pub(crate) fn is_glue(ir: &Ir, op: Op) -> bool {
    ir.kind(op) == Builtin::UnrealizedConversionCast
        || ir.op_name(op).split_once('.').is_some_and(|(dialect, _)| dialect == GLUE_DIALECT)
}

/// Whether a cast is made, by way of casts alone, from its own results.
pub(crate) fn has_cyclic_casts(module: &Module) -> bool {
    let mut casts: Vec<_> = module.walk(module.root()).filter(|&op| is_glue(module, op)).collect();
    while let Some(grounded) = casts.iter().position(|&cast| {
        let mut feeders = module.operands(cast).iter().filter_map(|&it| module.defining_op(it));
        !feeders.any(|feeder| casts.contains(&feeder))
    }) {
        casts.swap_remove(grounded);
    }
    !casts.is_empty()
}

/// Where some values come from, once casts are looked through.
pub(crate) struct Sources {
    numbers: BTreeSet<usize>,
    /// False if a cast with several results was passed, since any input may go into any of them.
    exact: bool,
}

impl Sources {
    pub fn of<'a>(
        ir: &Ir,
        values: &[Value],
        number: impl Fn(Value) -> usize,
        inputs: impl Fn(Value) -> Option<&'a [Value]>,
    ) -> Self {
        let mut sources = Self { numbers: BTreeSet::new(), exact: true };
        let (mut pending, mut passed) = (values.to_vec(), Vec::new());
        while let Some(value) = pending.pop() {
            match inputs(value) {
                None => _ = sources.numbers.insert(number(value)),
                Some(_) if passed.contains(&value) => {}
                Some(inputs) => {
                    let cast = ir.defining_op(value).filter(|&op| is_glue(ir, op));
                    sources.exact &= cast.is_none_or(|cast| ir.results(cast).len() == 1);
                    passed.push(value);
                    pending.extend(inputs);
                }
            }
        }
        sources
    }

    pub fn agree(&self, other: &Self) -> bool {
        self.numbers == other.numbers
            || !self.exact && other.numbers.is_subset(&self.numbers)
            || !other.exact && self.numbers.is_subset(&other.numbers)
    }
}

/// The ops of a module that are not glue, with its blocks and values numbered.
struct Skeleton<'a> {
    ir: &'a Ir,
    ops: Vec<Op>,
    blocks: FxHashMap<Block, usize>,
    values: FxHashMap<Value, usize>,
}

impl<'a> Skeleton<'a> {
    fn new(ir: &'a Module) -> Self {
        let ops: Vec<_> = ir.walk(ir.root()).filter(|&op| !is_glue(ir, op)).collect();
        let blocks = || ops.iter().flat_map(|&op| ir.child_blocks(op));
        let results = ops.iter().flat_map(|&op| ir.results(op));
        let values = results.chain(blocks().flat_map(|block| ir.arguments(block)));
        Self {
            ir,
            values: values.copied().zip(0..).collect(),
            blocks: blocks().zip(0..).collect(),
            ops,
        }
    }

    /// All about `op` but for where its operands come from.
    fn shape(&self, op: Op) -> impl PartialEq + use<'a> {
        let ir = self.ir;
        let blocks = ir.parent_block(op).into_iter().chain(ir.successors(op).iter().copied());
        let regions = ir.regions(op).iter().map(|&region| {
            ir.blocks(region).iter().map(|&block| ir.types_of(ir.arguments(block))).collect()
        });
        (
            (ir.kind(op), ir.attributes(op), ir.properties(op), ir.location(op)),
            (ir.types_of(ir.operands(op)), ir.types_of(ir.results(op))),
            blocks.map(|block| self.blocks.get(&block).copied()).collect::<Vec<_>>(),
            regions.collect::<Vec<Vec<_>>>(),
        )
    }

    fn sources(&self, value: Value) -> Sources {
        let ir = self.ir;
        let number = |value| self.values.get(&value).copied().unwrap_or(usize::MAX);
        Sources::of(ir, &[value], number, |value| {
            ir.defining_op(value).filter(|&op| is_glue(ir, op)).map(|op| ir.operands(op))
        })
    }
}

/// Whether two modules of one context differ only in glue.
pub(crate) fn same_but_for_casts(left: &Module, right: &Module) -> bool {
    let (a, b) = (Skeleton::new(left), Skeleton::new(right));
    a.ops.len() == b.ops.len()
        && a.ops.iter().zip(&b.ops).all(|(&x, &y)| {
            let mut operands = left.operands(x).iter().zip(right.operands(y));
            a.shape(x) == b.shape(y) && operands.all(|(&x, &y)| a.sources(x).agree(&b.sources(y)))
        })
}
