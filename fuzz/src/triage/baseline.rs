//! What another build of the tool fails on too.

use irsmith_oracles::{Case, Check, Counters, Failure};
use irsmith_targets::TargetError;
use itertools::Itertools;

use super::{Suspect, Triage};
use crate::bugs::is_same_elsewhere;

impl Triage<'_> {
    /// Notes which of `suspects` the baseline fails on in the same way.
    pub fn mark_inherited(&self, suspects: &mut [Suspect]) -> Result<(), TargetError> {
        for alike in suspects.chunk_by_mut(|a, b| a.check == b.check) {
            let failures = alike.iter().map(|it| (&it.case, &it.failure)).collect_vec();
            let inherited = self.are_inherited(&alike[0].check, &failures)?;
            alike
                .iter_mut()
                .zip(inherited)
                .for_each(|(suspect, is_inherited)| suspect.is_inherited = is_inherited);
        }
        Ok(())
    }

    /// For each case and its failure under `check`, whether the baseline has that failure too.
    pub(super) fn are_inherited(
        &self,
        check: &Check,
        failures: &[(&Case, &Failure)],
    ) -> Result<Vec<bool>, TargetError> {
        let Some((baseline, (_, first))) = self.baseline.zip(failures.first()) else {
            return Ok(vec![false; failures.len()]);
        };
        let cases = failures.iter().map(|&(case, _)| case.clone()).collect_vec();
        let check = check.with_pipeline(baseline.nest(&check.pipeline)?);
        let theirs =
            check.judge(baseline, &cases, self.budget_for(first), &mut Counters::default())?;
        let pairs = failures.iter().zip(theirs);
        Ok(pairs
            .map(|((_, ours), theirs)| {
                theirs.into_failure().is_some_and(|it| is_same_elsewhere(ours, &it))
            })
            .collect())
    }
}
