//! Writing and reading bytecode give the same IR.

use irsmith_targets::diagnostics::normalize_message;
use irsmith_targets::{Budget, BytecodeTrip, Syntax, TargetError};
use itertools::Itertools;

use crate::{
    Case, Check, Cost, Counters, Failure, FailureKind, Focus, Judgement, NotPassed, Oracle,
    OracleId, Reproduction, Slot, Symptom, Verdict, diff,
};

pub(crate) const BYTECODE: OracleId =
    OracleId::new("bytecode", |target| Some(Box::new(Bytecode(target.syntax()?))));

struct Bytecode<'t>(&'t dyn Syntax);

impl Oracle for Bytecode<'_> {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        Ok(check.tally(self.verdicts(cases, budget)?, counters))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        match focus {
            Focus::Everything => vec![Slot::without_passes(0.008)],
            Focus::Pipeline(pipeline) if !pipeline.steps.is_empty() => Vec::new(),
            Focus::Pipeline(_) | Focus::File(_) => vec![Slot::without_passes(0.1)],
        }
    }

    fn cost(&self) -> Cost {
        Cost::starting_tool(3.0)
    }

    fn reproduction(&self, _: &Failure) -> Reproduction {
        Reproduction::BytecodeRoundTrip
    }
}

impl Bytecode<'_> {
    /// Bytecode cannot be split, so the cases go into one module, which is halved if it fails.
    fn verdicts(&self, cases: &[Case], budget: Budget) -> Result<Vec<Verdict>, TargetError> {
        let text = cases.iter().map(|case| self.0.write(&case.module)).join("\n");
        let verdict =
            self.0.through_bytecode(&text, budget)?.map_err(NotPassed::from).and_then(compare);
        if verdict.is_ok() || cases.len() <= 1 {
            return Ok(vec![verdict; cases.len()]);
        }
        let (front, back) = cases.split_at(cases.len() / 2);
        Ok([self.verdicts(front, budget)?, self.verdicts(back, budget)?].concat())
    }
}

fn compare(BytecodeTrip { direct, reread }: BytecodeTrip) -> Verdict {
    let kind = FailureKind::RoundTrip;
    let failure = match reread {
        Ok(again) if again == direct => return Ok(()),
        Ok(again) => Failure::broken(kind, "its own bytecode reads as other IR")
            .with_detail(diff(&direct, &again)),
        Err(error) => Failure::new(
            Symptom::Broken { kind, signature: normalize_message(&error) },
            format!("its own bytecode is rejected: {error}"),
        ),
    };
    Err(failure.into())
}
