//! Reducing a suspect's case and its pipeline while the failure stays.

use irsmith_ir::Module;
use irsmith_oracles::{
    Case, Check, Cost, Counters, Failure, FailureKind, Judgement, NotPassed, Skip, SkipReason,
};
use irsmith_passes::{Pipeline, Step};
use irsmith_targets::{Budget, TargetError};

use super::{Effort, Suspect, Triage};
use crate::bugs::is_same_symptom;
use crate::reduce::{Interest, Test, reduce};

impl Triage<'_> {
    pub(super) fn shrink_case(
        &self,
        suspect: Suspect,
        progress: &mut dyn FnMut(&Suspect),
    ) -> Suspect {
        // A module that is invalid on purpose must stay so, in the same way. Only a verifier
        // without the fault can tell.
        let is_invalid = suspect.check.oracle.takes_invalid_ir;
        let flaw = flaw_of(&suspect.case.module).filter(|_| is_invalid);
        let Some(oracle) = suspect.check.oracle.build(self.target) else { return suspect };
        if is_invalid && flaw.is_none() {
            return suspect;
        }
        let Suspect { check, case, failure } = suspect;
        let (cost, bug) = (oracle.cost(), failure.clone());
        let mut test = SameSymptom { triage: self, check: &check, cost, bug, flaw, progress };
        let (case, failure) = reduce(case, failure, &mut test);
        Suspect { check, case, failure }
    }

    /// Drops each option, and each earlier pass, that the failure does not need.
    pub(super) fn shrink_pipeline(&self, mut suspect: Suspect) -> Result<Suspect, TargetError> {
        let mut tried = 0;
        while let Some(pipeline) = simpler_pipelines(&suspect.check.pipeline)
            .into_iter()
            .nth(tried)
            .filter(|_| !self.is_late())
        {
            match self.fails_alike(
                suspect.check.with_pipeline(pipeline),
                &suspect.case,
                &suspect.failure,
            )? {
                Some(simpler) => suspect = simpler,
                None => tried += 1,
            }
        }
        Ok(suspect)
    }
}

fn simpler_pipelines(pipeline: &Pipeline) -> Vec<Pipeline> {
    let mut simpler = Vec::new();
    for (index, step) in pipeline.steps.iter().enumerate() {
        let mut edit = |change: &dyn Fn(&mut Vec<Step>)| {
            let mut copy = pipeline.clone();
            change(&mut copy.steps);
            simpler.push(copy);
        };
        if index + 1 < pipeline.steps.len() {
            edit(&|steps| drop(steps.remove(index)));
        }
        (0..step.options.len())
            .for_each(|option| edit(&|steps| drop(steps[index].options.remove(option))));
    }
    simpler
}

fn flaw_of(module: &Module) -> Option<String> {
    module.verify().err().map(|error| error.message)
}

struct SameSymptom<'a> {
    triage: &'a Triage<'a>,
    check: &'a Check,
    cost: Cost,
    bug: Failure,
    flaw: Option<String>,
    progress: &'a mut dyn FnMut(&Suspect),
}

impl SameSymptom<'_> {
    /// Wrong code loses no output, so its candidates can share their way through the tool.
    fn can_bundle(&self) -> bool {
        self.cost.can_bundle && self.bug.kind() == FailureKind::WrongCode
    }
}

impl Test for SameSymptom<'_> {
    type Evidence = Failure;

    fn admits(&self, module: &Module) -> bool {
        flaw_of(module) == self.flaw
    }

    fn batch_size(&self) -> usize {
        match self.cost.start > 0.0 {
            true if self.can_bundle() => 100,
            true => 40,
            false => 1,
        }
    }

    fn is_unbounded(&self) -> bool {
        matches!(self.triage.effort, Effort::Unbounded)
    }

    fn test(&mut self, candidates: &[Case]) -> Option<Vec<Interest<Failure>>> {
        if self.triage.is_late() {
            return None;
        }
        let budget = if self.can_bundle() { Budget::REDUCE.bundling(10) } else { Budget::REDUCE };
        let judgements =
            self.check.judge(self.triage.target, candidates, budget, &mut Counters::default());
        let interest = |judgement: Judgement| match judgement.verdict {
            Err(NotPassed::Failed(failure))
                if is_same_symptom(&self.bug, &failure) && failure.pass == self.bug.pass =>
            {
                Interest::Shows(*failure)
            }
            Err(NotPassed::Skipped(Skip { reason: SkipReason::NotRun, .. })) => Interest::Untested,
            _ => Interest::Lost,
        };
        Some(judgements.ok()?.into_iter().map(interest).collect())
    }

    fn improved(&mut self, case: &Case, failure: &Failure) {
        self.bug = failure.clone();
        (self.progress)(&Suspect {
            check: self.check.clone(),
            case: case.clone(),
            failure: failure.clone(),
        });
    }
}
