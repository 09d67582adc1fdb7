//! A conversion pass succeeds with `allow-pattern-rollback` off exactly when it does with it on.
//!
//! That each mode's output is right is the business of the other oracles.

use irsmith_passes::Pipeline;
use irsmith_targets::{Budget, Form, Syntax, Target, TargetError};

use super::print_all;
use crate::{
    Case, Check, Cost, Counters, Failure, FailureKind, Focus, Judgement, NotPassed, Oracle,
    OracleId, Passes, SkipReason, Slot, Verdict,
};

/// The option with which a conversion pass turns its driver's rollback off.
const OPTION: &str = "allow-pattern-rollback";

pub(crate) const ROLLBACK_MODES: OracleId = OracleId::new("rollback-modes", |target| {
    Some(Box::new(RollbackModes { target, syntax: target.syntax()? }))
});

struct RollbackModes<'t> {
    target: &'t dyn Target,
    syntax: &'t dyn Syntax,
}

impl Oracle for RollbackModes<'_> {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let run = |allowed| {
            print_all(self.syntax, &in_mode(&check.pipeline, allowed), cases, Form::Generic, budget)
        };
        let compare = |verdicts: (Verdict<String>, Verdict<String>)| match verdicts {
            (Ok(_), Err(other)) | (Err(other), Ok(_))
                if other.skip_reason() == Some(SkipReason::Declined) =>
            {
                let message = format!("the conversion fails with only one value of {OPTION}");
                let failure = Failure::broken(FailureKind::DriverContract, message);
                Err(NotPassed::from(failure).blaming(check.pipeline.steps.last()))
            }
            (with, without) => with.and(without).map(drop),
        };
        Ok(check.tally(run(true)?.into_iter().zip(run(false)?).map(compare), counters))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        match focus {
            Focus::Everything => vec![Slot::new(Passes::EachWithOption(OPTION), 0.004)],
            Focus::Pipeline(pipeline) if self.leaves_mode_open(pipeline) => {
                vec![Slot::with_pipeline(pipeline, 0.1)]
            }
            Focus::Pipeline(_) | Focus::File(_) => Vec::new(),
        }
    }

    fn cost(&self) -> Cost {
        Cost::starting_tool(2.0)
    }

    fn pipelines(&self, check: &Check) -> Vec<Pipeline> {
        let plain = check.pipeline.clone();
        vec![plain, in_mode(&check.pipeline, false), in_mode(&check.pipeline, true)]
    }
}

fn in_mode(pipeline: &Pipeline, allows_rollback: bool) -> Pipeline {
    let mut pipeline = pipeline.clone();
    if let Some(step) = pipeline.steps.last_mut() {
        step.options.retain(|(name, _)| name != OPTION);
        step.options.push((OPTION.to_owned(), allows_rollback.to_string()));
    }
    pipeline
}

impl RollbackModes<'_> {
    /// Whether the last pass has the option, and the user has not set it.
    fn leaves_mode_open(&self, pipeline: &Pipeline) -> bool {
        let mut given = pipeline.steps.iter().flat_map(|step| &step.options);
        let is_last = |name: &str| pipeline.steps.last().is_some_and(|step| step.name == name);
        let last = self.target.passes().into_iter().find(|pass| is_last(&pass.name));
        given.all(|(name, _)| name != OPTION)
            && last.is_some_and(|pass| pass.options.iter().any(|option| option.name == OPTION))
    }
}
