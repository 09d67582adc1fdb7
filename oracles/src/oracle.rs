//! What an oracle has to say for itself.

use std::ops::RangeInclusive;

use irsmith_passes::Pipeline;
use irsmith_targets::{Budget, Inputs, TargetError};

use crate::{Case, Check, Counters, Failure, Judgement};

/// A property that cases are checked for. It is built for one target, by its
/// [`OracleId`](crate::OracleId).
pub trait Oracle {
    /// One judgement for each case. `counters` learns what was really exercised.
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError>;

    /// What it would like to be given.
    fn slots(&self, focus: Focus) -> Vec<Slot>;

    /// About what judging costs.
    fn cost(&self) -> Cost {
        Cost::IN_PROCESS
    }

    /// The pipelines that may show a crash of `check` without this oracle, the plainest first.
    fn pipelines(&self, check: &Check) -> Vec<Pipeline> {
        vec![check.pipeline.clone()]
    }

    /// Checks that would lay the blame more exactly, if `case` fails one of them as it fails `check`.
    fn sharper_checks(&self, _check: &Check, _case: &Case) -> Vec<Check> {
        Vec::new()
    }

    /// How a test can show `failure`.
    fn reproduction(&self, _failure: &Failure) -> Reproduction {
        Reproduction::Irsmith
    }

    /// What else belongs in the finding. With `may_be_slow`, that may take seconds to get.
    fn evidence(&self, _case: &Case, _failure: &Failure, _may_be_slow: bool) -> Evidence {
        Evidence::default()
    }
}

/// What the user asked to have tested.
#[derive(Clone, Copy, Debug)]
pub enum Focus<'a> {
    /// All that the target has, in a campaign.
    Everything,
    /// These passes, in a campaign. Only what can be blamed on them is wanted or, if there are
    /// none, on the parser and the printer.
    Pipeline(&'a Pipeline),
    /// One file, with these passes.
    File(&'a Pipeline),
}

/// A kind of case that an oracle would like, and how much of it.
#[derive(Clone, Debug)]
pub struct Slot {
    /// What is generated.
    pub inputs: Inputs,
    /// What it is run through.
    pub passes: Passes,
    /// How much of a campaign's time it gets.
    pub share: Share,
}

impl Slot {
    pub(crate) fn new(passes: Passes, share: f64) -> Self {
        Self { inputs: Inputs::Programs, passes, share: Share::Fixed(share) }
    }

    pub(crate) fn without_passes(share: f64) -> Self {
        Self::with_pipeline(&Pipeline::default(), share)
    }

    pub(crate) fn with_pipeline(pipeline: &Pipeline, share: f64) -> Self {
        Self::new(Passes::Fixed(pipeline.clone()), share)
    }

    pub(crate) fn on(self, inputs: Inputs) -> Self {
        Self { inputs, ..self }
    }
}

/// The passes of a [`Slot`].
#[derive(Clone, Debug)]
pub enum Passes {
    /// These.
    Fixed(Pipeline),
    /// This many of the target's, others each time.
    Drawn(RangeInclusive<usize>),
    /// Each of the target's alone.
    Each,
    /// Each that has an option of this name.
    EachWithOption(&'static str),
}

/// A part of a campaign's time.
#[derive(Clone, Copy, Debug)]
pub enum Share {
    /// This much, where all earned shares together are 1.
    Fixed(f64),
    /// As much as the pass is seen to do that others do not.
    Earned,
}

/// A model of an oracle's speed, in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// What a batch costs before its first case.
    pub start: f64,
    /// What each case adds.
    pub case: f64,
    /// How often a batch starts the target. Each start needs a whole batch's time to pay for it.
    pub starts: f64,
    /// How many cases the first batch has, before there is a measurement.
    pub first_batch: u64,
    /// Whether it compares only outputs, so that small cases can share one input of a tool.
    pub can_bundle: bool,
}

impl Cost {
    pub(crate) const IN_PROCESS: Self =
        Self { start: 0.0, case: 0.3, starts: 1.0, first_batch: 40, can_bundle: false };

    pub(crate) const fn starting_tool(starts: f64) -> Self {
        Self { start: 180.0, case: 5.0, starts, ..Self::IN_PROCESS }
    }
}

/// How a test shows a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reproduction {
    /// The tool must succeed on the pipeline.
    Succeeds,
    /// The same, in bounded time.
    Finishes,
    /// The tool must read the text that it prints.
    TextRoundTrip,
    /// The tool must read the bytecode that it writes.
    BytecodeRoundTrip,
    /// The compiled output must give the right value, where `mlir-runner` can show that.
    Computes,
    /// Only irsmith can show it.
    Irsmith,
    /// The same, and only with the ops' locations in the file.
    IrsmithWithLocations,
}

/// What a finding holds beyond its case.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// A C++ program that shows the failure and needs only MLIR.
    pub program: Option<String>,
    /// What valgrind says.
    pub valgrind: Option<String>,
}
