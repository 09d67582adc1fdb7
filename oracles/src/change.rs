//! What a pass did to a module, in terms that hold across programs.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use irsmith_ir::{Kind, Module, Op, Traits};
use rustc_hash::FxHashMap;

/// One aspect of a change, by the name of the op concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effect {
    /// There are more such ops.
    Added(&'static str),
    /// There are fewer.
    Removed(&'static str),
    /// As many as before, but some have another parent, or other numbers of operands or results.
    Reshaped(&'static str),
}

impl Effect {
    /// The name of the op, or `other` for one that is not in the op table.
    pub fn op_name(self) -> &'static str {
        let (Self::Added(name) | Self::Removed(name) | Self::Reshaped(name)) = self;
        name
    }
}

/// How the output of a pipeline differs from its input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// Whether it differs at all.
    pub is_changed: bool,
    /// In order, and leaving out constants and terminators, which come and go with other ops.
    pub effects: Vec<Effect>,
    /// The patterns and folders that the probe saw fire.
    pub fired: Vec<String>,
}

impl Change {
    pub(crate) fn between(before: &Module, after: &Module) -> Self {
        let mut balance: BTreeMap<Kind, i64> = BTreeMap::new();
        let outline = |module: &Module, op| {
            (
                module.parent_op(op).map(|parent| module.kind(parent)),
                module.operands(op).len(),
                module.results(op).len(),
            )
        };
        for ((kind, _), surplus) in surplus(before, after, outline) {
            *balance.entry(kind).or_default() += surplus;
        }
        let effect = |(kind, surplus): (Kind, i64)| {
            let name = kind.name().unwrap_or("other");
            match surplus {
                1.. => Effect::Removed(name),
                0 => Effect::Reshaped(name),
                _ => Effect::Added(name),
            }
        };
        let effects: BTreeSet<_> = balance.into_iter().map(effect).collect();
        Self { is_changed: true, effects: effects.into_iter().collect(), fired: Vec::new() }
    }
}

/// Whether an op says something about a bug by being there.
pub fn is_significant(module: &Module, op: Op) -> bool {
    let only_returns =
        module.traits(op).contains(Traits::TERMINATOR) && module.successors(op).is_empty();
    !only_returns
        && !module.traits(op).intersects(Traits::CONSTANT | Traits::SYMBOL | Traits::SYMBOL_TABLE)
}

/// How many more ops of each description `before` has than `after`, where that is not zero.
fn surplus<K: Hash + Eq>(
    before: &Module,
    after: &Module,
    describe: impl Fn(&Module, Op) -> K,
) -> impl Iterator<Item = ((Kind, K), i64)> {
    let mut counts: FxHashMap<(Kind, K), i64> = FxHashMap::default();
    for (module, sign) in [(before, 1), (after, -1)] {
        for op in module.walk(module.root()).filter(|&op| is_significant(module, op)) {
            *counts.entry((module.kind(op), describe(module, op))).or_default() += sign;
        }
    }
    counts.into_iter().filter(|&(_, surplus)| surplus != 0)
}

/// The names of the ops of `before` that the pass removed, moved or edited. Ops that only got
/// other operands count when there are no others, since the user of any replaced op is one.
pub(crate) fn touched_ops(before: &Module, after: &Module) -> Vec<String> {
    let itself = |module: &Module, op| {
        let parent = module.parent_op(op).map(|parent| module.kind(parent));
        (
            module.attributes(op).clone(),
            module.types_of(module.results(op)),
            module.operands(op).len(),
            parent,
        )
    };
    let its_inputs = |module: &Module, op| {
        let origin = |&value| {
            (
                module.defining_op(value).map(|op| module.kind(op)),
                module.constant_value(value),
                module.type_of(value),
            )
        };
        module.operands(op).iter().map(origin).collect::<Vec<_>>()
    };
    let mut kinds: Vec<_> = surplus(before, after, itself)
        .filter(|(_, surplus)| *surplus > 0)
        .map(|((kind, _), _)| kind)
        .collect();
    if kinds.is_empty() {
        kinds.extend(
            surplus(before, after, its_inputs)
                .filter(|(_, surplus)| *surplus > 0)
                .map(|((kind, _), _)| kind),
        );
    }
    let names: BTreeSet<_> =
        kinds.into_iter().map(|kind| before.kind_name(kind).to_owned()).collect();
    names.into_iter().collect()
}
