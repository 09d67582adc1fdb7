//! Finding the pass that is at fault.

use irsmith_oracles::{
    Case, Check, Consequence, Failure, FailureKind, NotPassed, SkipReason, Stimulus, registry,
};
use irsmith_passes::{Pipeline, Step};
use irsmith_targets::{Budget, TargetError};

use super::{Suspect, Triage, Triaged};
use crate::reduce::implied_bodies;

/// The pass that runs every folder. Many other passes fold as they go, and share its bugs.
pub(crate) const CANONICALIZE: &str = "canonicalize";

impl Triage<'_> {
    /// The suspect with the passes inside its registered pipelines, if it fails with those too.
    pub(super) fn expand(&self, suspect: Suspect) -> Result<Suspect, TargetError> {
        let Some(syntax) = self.target.syntax().filter(|_| !self.is_late()) else {
            return Ok(suspect);
        };
        let pipeline = syntax.expand(&suspect.check.pipeline)?;
        if pipeline == suspect.check.pipeline {
            return Ok(suspect);
        }
        Ok(self
            .fails_alike(suspect.check.with_pipeline(pipeline), &suspect.case, &suspect.failure)?
            .unwrap_or(suspect))
    }

    /// Cuts the pipeline after the first pass whose output is wrong, and where it can, starts from
    /// that pass's own input.
    pub(super) fn blame(&self, suspect: Suspect) -> Triaged {
        let mut suspect = self.sharpen(suspect)?;
        let steps = suspect.check.pipeline.steps.clone();
        if let Some(witness) = suspect.failure.witness() {
            suspect.case.stimulus = Stimulus::Calls(vec![witness.call.clone()]);
        }
        // A registered pipeline may have hundreds of passes, so the shortest failing start is bisected.
        let (mut passing, mut failing, mut shorter) = (0, steps.len(), None);
        while failing - passing > 1 {
            let length = passing.midpoint(failing);
            let check = suspect.check.with_pipeline(Pipeline::new(steps[..length].to_vec()));
            match self.failure_of(&check, &suspect.case, self.budget_for(&suspect.failure))? {
                Some(failure) => (failing, shorter) = (length, Some((check, failure))),
                None => passing = length,
            }
        }
        if let Some((check, failure)) = shorter {
            return self.blame(Suspect { check, failure, ..suspect });
        }
        // Arguments for a lowered function are drawn again for each candidate, since an edit may change its signature.
        let needs_call = suspect.failure.witness().is_some_and(|it| it.parameters.is_none());
        if let (false, Stimulus::Calls(calls)) = (needs_call, &mut suspect.case.stimulus) {
            calls.clear();
        }
        let Some((guilty, earlier @ [_, ..])) = steps.split_last() else { return Ok(Ok(suspect)) };
        let earlier = Pipeline::new(earlier.to_vec());
        let run = self.target.run(&earlier, &[suspect.case.input()], self.budget)?.remove(0);
        let Ok(input) = run.output else { return Ok(Ok(suspect)) };
        let check = suspect.check.with_pipeline(guilty.clone().into());
        let case = Case::like(&suspect.case, input);
        Ok(match check.judge_one(self.target, &case, Budget::SEARCH)?.verdict {
            Err(NotPassed::Failed(failure)) if failure.kind() == suspect.failure.kind() => {
                Ok(Suspect::new(check, case, *failure))
            }
            // An earlier pass left the program relying on something that this one may break.
            Err(NotPassed::Skipped(_)) if suspect.failure.kind() == FailureKind::WrongCode => {
                Err(SkipReason::DoubtfulIntermediate)
            }
            // Or it left a freedom, such as a fast-math flag, that this one was right to use.
            Ok(()) if self.gives_same_output(&check, &case, &suspect.failure)? => {
                Err(SkipReason::DoubtfulIntermediate)
            }
            _ => Ok(suspect),
        })
    }

    /// Whether `check` makes of `case` what `failure` has. If not, something that no text shows was
    /// passed on in memory.
    fn gives_same_output(
        &self,
        check: &Check,
        case: &Case,
        failure: &Failure,
    ) -> Result<bool, TargetError> {
        let run = self.target.run(&check.pipeline, &[case.input()], self.budget)?.remove(0);
        Ok(run.output.is_ok_and(|output| failure.output == Some(output.to_string())))
    }

    /// The same failure under a check that says more about who is at fault, if its oracle knows one.
    fn sharpen(&self, suspect: Suspect) -> Result<Suspect, TargetError> {
        // Any oracle that runs a pass may see it wreck, but one has to speak for all. What a broken
        // rule does to the pass's output, if it lasts, can be shown without the probe.
        let wreck =
            match (suspect.failure.kind(), Consequence::of(&suspect.failure.symptom.signature())) {
                (kind @ (FailureKind::Crash | FailureKind::InvalidIr | FailureKind::Hang), _) => {
                    Some(kind)
                }
                (_, Some(Consequence::InvalidIr)) => Some(FailureKind::InvalidIr),
                _ => None,
            };
        let has_passes = !suspect.check.pipeline.steps.is_empty();
        let oracle = suspect.check.oracle.build(self.target);
        if wreck.is_some() && has_passes && suspect.check.oracle != registry::PASSES {
            for pipeline in oracle.iter().flat_map(|it| it.pipelines(&suspect.check)) {
                let check = Check::new(registry::PASSES, pipeline);
                let failure =
                    self.failure_of(&check, &suspect.case, self.budget_for(&suspect.failure))?;
                if let Some(failure) = failure.filter(|it| Some(it.kind()) == wreck) {
                    return Ok(Suspect::new(check, suspect.case, failure));
                }
            }
        }
        for check in oracle.iter().flat_map(|it| it.sharper_checks(&suspect.check, &suspect.case)) {
            if self.target.prepare(&check.pipeline).is_ok()
                && let Some(failure) = self.failure_of(&check, &suspect.case, self.budget)?
                && failure.kind() == FailureKind::WrongCode
            {
                return Ok(Suspect { check, failure, ..suspect });
            }
        }
        Ok(suspect)
    }

    /// Whether `suspect` is wrong only because another release gives a named op another body, as one
    /// does that lacks an attribute of ours.
    pub(super) fn is_misread(&self, Suspect { check, case, failure, .. }: &Suspect) -> bool {
        let as_read = || {
            let tool = self.target.syntax().filter(|it| !it.matches_op_table())?;
            tool.read(failure.output.as_ref()?, case.module.context()).ok()
        };
        failure.kind() == FailureKind::WrongCode
            && check.pipeline.steps.is_empty()
            && as_read().is_some_and(|it| implied_bodies(&it) != implied_bodies(&case.module))
    }

    /// A failure that shows without the pass is not that pass's, and one that the folders show on
    /// their own would otherwise be reported once for every pass that folds.
    pub(super) fn shift_blame(&self, suspect: Suspect) -> Result<Suspect, TargetError> {
        if suspect.check.oracle != registry::PASSES {
            return Ok(suspect);
        }
        let folders = Some(Pipeline::from(Step::new(CANONICALIZE))).filter(|pipeline| {
            self.may_blame_others
                && suspect.failure.pass.as_deref() != Some(CANONICALIZE)
                && self.target.prepare(pipeline).is_ok()
        });
        for pipeline in [Pipeline::default()].into_iter().chain(folders) {
            let check = suspect.check.with_pipeline(pipeline);
            if let Some(shifted) = self.fails_alike(check, &suspect.case, &suspect.failure)?
                && shifted.failure.witness() == suspect.failure.witness()
            {
                return Ok(shifted);
            }
        }
        Ok(suspect)
    }
}
