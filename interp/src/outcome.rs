//! What a finished run leaves for its caller to see.

use std::sync::Arc;

use irsmith_ir::{Datum, Op, Type};

use crate::arithmetic::Number;
use crate::flags::FlagCensus;

/// A set of ops, one bit each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Executed(Vec<u64>);

impl Executed {
    pub(crate) fn with_capacity(ops: usize) -> Self {
        Self(vec![0; ops.div_ceil(64)])
    }

    #[inline]
    pub(crate) fn insert(&mut self, op: Op) {
        self.0[op.index() / 64] |= 1 << (op.index() % 64);
    }

    /// Whether `op` ran.
    pub fn contains(&self, op: Op) -> bool {
        self.0.get(op.index() / 64).is_some_and(|word| word >> (op.index() % 64) & 1 == 1)
    }

    /// How many different ops ran.
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Adds the ops of another run of the same module.
    pub fn merge(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }
}

/// What two values must share to be comparable. Unlike a [`Type`], it needs no context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub number: Option<Number>,
    pub rank: Option<usize>,
    /// A pass that removes a layout map moves the elements.
    pub has_layout_map: bool,
}

/// Tells poison from a value that is only arbitrary, which poison does not refine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Definedness {
    /// It comes from `freeze` or `undef` by ops that make no poison.
    Arbitrary,
    Poison,
    Other,
}

/// The final contents of a buffer that the caller can see.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VisibleMemory {
    /// `argument 0`, or `@name` for a global.
    pub name: String,
    /// The memref's type.
    pub ty: Type,
    /// Its elements, or poison if it was freed.
    pub contents: Datum,
    pub(crate) form: Form,
}

/// What a function did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The types of the results, in the context of the module that ran.
    pub result_types: Vec<Type>,
    /// The results. A memref is given by its contents, and a future by its value.
    pub results: Vec<Datum>,
    /// The memref arguments in order, then the public globals in the module's order.
    pub memory: Vec<VisibleMemory>,
    /// The output, as MLIR's runner would have it. A number that is not definite is printed as
    /// `poison`, `unspecified` or `LOW..HIGH`, and every NaN as `nan`.
    pub printed: String,
    /// The op that made each heap buffer that was neither freed nor left reachable by the caller.
    pub leaked: Vec<Op>,
    /// The first op whose read of unwritten storage reached a result or the output.
    pub uninitialized_read: Option<Op>,
    /// How much of the fuel the run took.
    pub fuel_used: u64,
    /// The ops that ran.
    pub executed: Executed,
    /// The first thing that the run relied on although the documentation leaves it open. The run
    /// went on as MLIR's usual lowering would.
    pub doubtful: Option<&'static str>,
    pub(crate) result_forms: Vec<Form>,
    pub(crate) fast_math: Arc<FlagCensus>,
    /// For each result, what more is known of it than its datum says.
    pub(crate) definedness: Vec<Definedness>,
}

impl Outcome {
    /// What another engine saw when it made the same call, in a form that
    /// [`refines`](crate::refines) can compare with this outcome. `memory` is in the order of
    /// [`memory`](Self::memory).
    #[must_use]
    pub fn with_observed(&self, results: Vec<Datum>, memory: Vec<Datum>, printed: String) -> Self {
        let memory = self.memory.iter().zip(memory);
        let memory = memory.map(|(ours, contents)| VisibleMemory { contents, ..ours.clone() });
        Self { results, memory: memory.collect(), printed, ..self.clone() }
    }
}
