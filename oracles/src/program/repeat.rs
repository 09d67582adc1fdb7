//! Two runs of a tool give the same text.

use irsmith_targets::{Budget, Form, Syntax, TargetError};

use super::print_all;
use crate::{
    Case, Check, Cost, Counters, Failure, FailureKind, Focus, Judgement, NotPassed, Oracle,
    OracleId, Passes, Slot, Verdict, diff,
};

pub(crate) const REPEAT: OracleId =
    OracleId::new("repeat", |target| Some(Box::new(Repeat(target.syntax()?))));

struct Repeat<'t>(&'t dyn Syntax);

impl Oracle for Repeat<'_> {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let run = |budget| print_all(self.0, &check.pipeline, cases, Form::Generic, budget);
        let compare = |(first, second): (Verdict<String>, Verdict<String>)| {
            let (first, second) = (first?, second?);
            if first == second {
                return Ok(());
            }
            let failure =
                Failure::broken(FailureKind::Nondeterminism, "two runs give different output");
            let failure = failure.with_detail(diff(&first, &second));
            Err(NotPassed::from(failure).blaming(check.pipeline.steps.last()))
        };
        // Two forks would have the same addresses, and so the same order in a map of pointers.
        let runs = run(budget)?.into_iter().zip(run(budget.starting_afresh())?);
        Ok(check.tally(runs.map(compare), counters))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        match focus {
            Focus::Everything => vec![Slot::new(Passes::Drawn(1..=1), 0.02)],
            Focus::Pipeline(pipeline) | Focus::File(pipeline) if pipeline.steps.is_empty() => {
                Vec::new()
            }
            Focus::Pipeline(pipeline) | Focus::File(pipeline) => {
                vec![Slot::with_pipeline(pipeline, 0.02)]
            }
        }
    }

    fn cost(&self) -> Cost {
        Cost::starting_tool(2.0)
    }
}
