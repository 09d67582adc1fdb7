//! Finding the pattern or folder that is at fault, by turning each off.

use irsmith_oracles::{FailureKind, NotPassed, SkipReason};
use irsmith_targets::probe::{Depth, Without};
use irsmith_targets::{Budget, Target, TargetError};
use itertools::Itertools;

use super::Suspect;
use crate::bugs::is_told_by_its_stack;

/// How many patterns are tried. A reduced case seldom fires more than five.
const CANDIDATES: usize = 16;

impl Suspect {
    /// Names the pattern without which the case is right, where the target's probe can find one.
    ///
    /// Turning off a pattern that only prepared the ground helps too, but those that came after the
    /// guilty one cannot undo its harm. So the last to come in, of those that help, is named.
    pub fn name_pattern(&mut self, target: &dyn Target, budget: Budget) -> Result<(), TargetError> {
        let Self { check, case, failure, repeats, .. } = self;
        let is_about_output = matches!(
            failure.kind(),
            FailureKind::WrongCode
                | FailureKind::InvalidIr
                | FailureKind::Crash
                | FailureKind::Hang
        );
        let budget = if failure.kind() == FailureKind::Hang { Budget::SEARCH } else { budget };
        let is_open = failure.pattern.is_none() && repeats.is_none() && case.patterns().is_none();
        let is_wanted = is_open && is_about_output && !is_told_by_its_stack(failure);
        let Some(probe) = target.probe().filter(|_| is_wanted) else { return Ok(()) };
        let applied = probe.applied(&check.pipeline, case.input(), Depth::Trace, budget)?;
        let is_of_pass =
            |pass: &Option<String>| check.pipeline.steps.len() == 1 || *pass == failure.pass;
        let names = applied.into_iter().filter(|it| is_of_pass(&it.pass)).map(|it| it.pattern);
        let mut needed = Vec::new();
        for name in names.unique().collect_vec().into_iter().rev().take(CANDIDATES) {
            let Some(without) = Without::new(target, vec![name.clone()]) else { break };
            let is_cured = match check.judge_one(&without, case, budget)?.verdict {
                Ok(_) => true,
                Err(NotPassed::Skipped(skip)) if skip.reason == SkipReason::Declined => {
                    needed.push(name);
                    continue;
                }
                // Valid output is cure enough for a wreck, even if it cannot be compared.
                Err(NotPassed::Skipped(skip)) => {
                    failure.kind() != FailureKind::WrongCode && skip.reason.has_output()
                }
                Err(NotPassed::Failed(_)) => false,
            };
            if is_cured {
                failure.pattern = Some(name);
                return Ok(());
            }
        }
        // A conversion gives up without any of its patterns. That singles one out only if it is
        // alone, or made the op that the verifier rejects.
        failure.pattern = needed.into_iter().exactly_one().ok();
        if failure.pattern.is_none() && failure.kind() == FailureKind::InvalidIr {
            let is_rejected = |op: &String| failure.message.starts_with(&format!("'{op}' op"));
            let applied = probe.applied(&check.pipeline, case.input(), Depth::Watch, budget)?;
            let maker = applied.into_iter().rfind(|it| it.made.iter().any(is_rejected));
            failure.pattern = maker.map(|it| it.pattern);
        }
        Ok(())
    }
}
