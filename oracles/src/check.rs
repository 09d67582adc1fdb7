//! An oracle and its passes: the one way to put cases through a target.

use irsmith_ir::Fault;
use irsmith_passes::Pipeline;
use irsmith_targets::{Budget, Target, TargetError, catching_panics};
use itertools::Itertools;

use crate::{Case, Counters, Judgement, NotPassed, OracleId, SkipReason, Verdict};

/// An oracle, and the passes that it is applied to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The property.
    pub oracle: OracleId,
    /// The passes under test; empty for an oracle that runs none.
    pub pipeline: Pipeline,
    /// Passes that are trusted to bring both input and output down to ops that we can run.
    pub lower: Option<Pipeline>,
    /// Constants of the dialects that `lower` takes, as ops in generic form. They show how to ask
    /// whether a number is a value of one of their types.
    pub constants: Vec<String>,
    /// What the oracle should step round, if it knows how.
    pub avoided: KnownBugs,
}

/// Bugs that a campaign has no more use for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownBugs {
    /// The signatures of their findings.
    pub signatures: Vec<String>,
    /// Their guilty patterns, which are turned off where the probe can do that.
    pub patterns: Vec<String>,
    /// Whether they include all that depend on addresses, so that verdicts are the same in every
    /// process.
    pub erratic: bool,
}

impl Check {
    /// `oracle` on the output of `pipeline`.
    pub fn new(oracle: OracleId, pipeline: Pipeline) -> Self {
        Self { oracle, pipeline, lower: None, constants: Vec::new(), avoided: KnownBugs::default() }
    }

    /// The same check on other passes.
    #[must_use]
    pub fn with_pipeline(&self, pipeline: Pipeline) -> Self {
        Self { pipeline, ..self.clone() }
    }

    /// One judgement for each case. `counters` learns which oracles were really exercised.
    pub fn judge(
        &self,
        target: &dyn Target,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let _guard = Fault::inject(target.planted_fault());
        match self.oracle.build(target) {
            Some(oracle) => {
                match (catching_panics(|| oracle.judge(self, cases, budget, counters)), cases) {
                    (Ok(judged), _) => judged,
                    // Our own panic says nothing about the target.
                    (Err(panic), [_]) => {
                        Ok(vec![Err(SkipReason::IrsmithPanicked.because(panic.message)).into()])
                    }
                    (Err(_), _) => {
                        let alone =
                            cases.chunks(1).map(|case| self.judge(target, case, budget, counters));
                        alone.flatten_ok().collect()
                    }
                }
            }
            None => {
                let why = format!("the target lacks what the {} oracle needs", self.oracle);
                Ok(vec![Err(SkipReason::NoOracle.because(why)).into(); cases.len()])
            }
        }
    }

    /// The judgement of one case, when nothing is to be counted.
    pub fn judge_one(
        &self,
        target: &dyn Target,
        case: &Case,
        budget: Budget,
    ) -> Result<Judgement, TargetError> {
        let cases = std::slice::from_ref(case);
        Ok(self.judge(target, cases, budget, &mut Counters::default())?.remove(0))
    }

    /// Counts the verdicts that are no skips under the oracle's own name.
    pub(crate) fn tally(
        &self,
        verdicts: impl IntoIterator<Item = Verdict>,
        counters: &mut Counters,
    ) -> Vec<Judgement> {
        let judgements: Vec<Judgement> = verdicts.into_iter().map(Judgement::from).collect();
        let judged =
            judgements.iter().filter(|it| !matches!(it.verdict, Err(NotPassed::Skipped(_))));
        counters.add(format!("oracle/{}", self.oracle), judged.count() as u64);
        judgements
    }
}

impl From<OracleId> for Check {
    fn from(oracle: OracleId) -> Self {
        Self::new(oracle, Pipeline::default())
    }
}
