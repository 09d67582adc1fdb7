//! Comparing two failures while a case is being reduced, or run on another build.

use irsmith_oracles::{Complaint, Divergence, Failure, FailureKind, Symptom};

pub(super) fn addresses(failure: &Failure) -> &[u64] {
    if let Symptom::Crash(crash) = &failure.symptom { &crash.addresses } else { &[] }
}

/// Whether `failure` is what freed or damaged memory led to, and so says little of its cause.
pub(super) fn is_aftermath(failure: &Failure) -> bool {
    match &failure.symptom {
        Symptom::Crash(crash) => {
            (crash.is_after_passes() || crash.is_of_damaged_heap()) && failure.pass.is_some()
        }
        Symptom::InvalidIr(Complaint::Crashed(_)) => true,
        _ => false,
    }
}

/// Whether `failure` is a crash that happened where its cause is, which is in no pattern.
pub(crate) fn is_told_by_its_stack(failure: &Failure) -> bool {
    matches!(&failure.symptom, Symptom::Crash(it) if !it.is_in_pattern_driver())
        && !is_aftermath(failure)
}

/// Whether a smaller case still shows the bug. Wrong code may turn from poison or a trap into a
/// wrong value, which is the plainest way to show it, and a memory error may surface elsewhere.
/// Otherwise the symptom must stay.
pub(crate) fn is_same_symptom(original: &Failure, new: &Failure) -> bool {
    original.pattern == new.pattern
        && match (&original.symptom, &new.symptom) {
            (Symptom::WrongCode(..), Symptom::WrongCode(Divergence::Value, _)) => true,
            _ if is_aftermath(original) => is_aftermath(new) || is_near(original, new),
            // Any complaint about a user would let a reduction slide to the shallowest such bug.
            (Symptom::InvalidIr(before), Symptom::InvalidIr(after)) => before == after,
            (before, after) => {
                (before.kind(), before.signature(), addresses(original))
                    == (after.kind(), after.signature(), addresses(new))
            }
        }
}

/// Whether `new` is another sighting of a failure that does not always show in the same way.
pub(crate) fn may_be_recurrence(original: &Failure, new: &Failure) -> bool {
    is_same_symptom(original, new) || may_be_same_damage(original, new)
}

/// Whether two crashes may come of one wild pointer, which is followed further in one than in the other.
pub(crate) fn may_be_same_damage(original: &Failure, new: &Failure) -> bool {
    let (Symptom::Crash(before), Symptom::Crash(after)) = (&original.symptom, &new.symptom) else {
        return false;
    };
    (&original.pass, &original.pattern) == (&new.pass, &new.pattern)
        && !before.is_deliberate()
        && !after.is_deliberate()
        && (original.pattern.is_some() || before.is_in_same_function(after))
}

/// Whether `new`, which is no aftermath, may be where the damage behind `original` comes from.
fn is_near(original: &Failure, new: &Failure) -> bool {
    match (&original.symptom, &new.symptom) {
        (Symptom::Crash(before), Symptom::Crash(after)) => before.is_in_same_function(after),
        (_, symptom) => symptom.kind() == FailureKind::InvalidIr,
    }
}

/// Whether another build of the tool, which gave `theirs` on the same case, fails as ours does.
pub(crate) fn is_same_elsewhere(ours: &Failure, theirs: &Failure) -> bool {
    match (&ours.symptom, &theirs.symptom) {
        _ if is_aftermath(ours) => is_aftermath(theirs) || theirs.kind() == FailureKind::InvalidIr,
        (Symptom::Crash(ours), Symptom::Crash(theirs)) => theirs.agrees_with(&ours.signature),
        (Symptom::WrongCode(_, ours), Symptom::WrongCode(_, theirs)) => ours == theirs,
        (a, b) => {
            (a.kind(), a.signature(), &ours.pattern) == (b.kind(), b.signature(), &theirs.pattern)
        }
    }
}
