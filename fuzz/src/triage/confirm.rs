//! Whether a failure shows again when its case is run alone, and how often.

use irsmith_oracles::{Case, Failure, FailureKind, Symptom};
use irsmith_targets::{Budget, TargetError, is_interrupted};

use super::{Suspect, Triage};
use crate::finding::Repeats;

/// How often a crash must show in a row to be taken for one that always does.
const IN_A_ROW: u32 = 3;
/// How often one that does not is tried.
const TRIES: u32 = 16;
/// How often the neighbours of a crash are each tried, and how often of those in a new process.
const ROUNDS: usize = 6;
const FRESH_ROUNDS: usize = 2;

impl Triage<'_> {
    /// The suspect as it fails alone. A crash is kept even if it never does, since it was seen.
    pub(super) fn confirm(&self, mut suspect: Suspect) -> Result<Option<Suspect>, TargetError> {
        let is_certain = match &suspect.failure.symptom {
            Symptom::Crash(crash) if !crash.may_be_killed => true,
            _ if suspect.failure.kind() == FailureKind::Nondeterminism => false,
            _ => {
                let again =
                    self.fails_alike(suspect.check.clone(), &suspect.case, &suspect.failure)?;
                if again.is_some() || !may_depend_on_addresses(suspect.failure.kind()) {
                    return Ok(again);
                }
                false
            }
        };
        let neighbours = std::mem::take(&mut suspect.neighbours);
        let mut measured = self.measure(suspect)?;
        for (round, case) in itertools::iproduct!(0..ROUNDS, &neighbours) {
            if measured.repeats.is_none_or(|it| it.failed > 0) || self.is_late() {
                break;
            }
            let budget = if round < FRESH_ROUNDS {
                Budget::SEARCH.starting_afresh()
            } else {
                Budget::SEARCH
            };
            if let Some(failure) = self.failure_like(&measured, case, budget)? {
                measured = self.measure(Suspect::new(measured.check, case.clone(), failure))?;
            }
        }
        Ok(Some(measured).filter(|it| is_certain || it.repeats.is_none_or(|it| it.failed > 0)))
    }

    /// Damage to memory shows in another place alone than in a batch, so any failure of the kind will do.
    fn failure_like(
        &self,
        suspect: &Suspect,
        case: &Case,
        budget: Budget,
    ) -> Result<Option<Failure>, TargetError> {
        let failure = self.failure_of(&suspect.check, case, budget)?;
        Ok(failure.filter(|failure| failure.kind() == suspect.failure.kind()))
    }

    /// `suspect` with how often it fails, unless that is always.
    pub(super) fn measure(&self, mut suspect: Suspect) -> Result<Suspect, TargetError> {
        let mut repeats = Repeats { failed: 0, tried: 0 };
        while repeats.tried < if is_interrupted() { IN_A_ROW } else { TRIES } {
            // Damaged memory may also make it hang, which is not worth waiting for again and again.
            let budget = if repeats.tried < IN_A_ROW { self.budget } else { Budget::SEARCH };
            // Whether it shows may depend on addresses, which all forks of a tool share.
            let budget = budget.starting_afresh();
            repeats.tried += 1;
            if let Some(failure) = self.failure_like(&suspect, &suspect.case, budget)? {
                (suspect.failure, repeats.failed) = (failure, repeats.failed + 1);
            }
            if repeats == (Repeats { failed: IN_A_ROW, tried: IN_A_ROW }) {
                return Ok(Suspect { repeats: None, ..suspect });
            }
        }
        Ok(Suspect { repeats: Some(repeats), ..suspect })
    }
}

/// What is left of freed IR differs from run to run.
fn may_depend_on_addresses(kind: FailureKind) -> bool {
    matches!(kind, FailureKind::InvalidIr | FailureKind::UseAfterFree | FailureKind::DoubleFree)
}
