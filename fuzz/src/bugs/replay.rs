//! Running a stored finding again.

use irsmith_oracles::{Counters, Failure, FailureKind, Judgement, NotPassed, Skip, SkipReason};
use irsmith_targets::{Budget, Target, TargetError};

use super::{Key, Stored, is_same_symptom};
use crate::finding::Header;
use crate::triage::Suspect;

/// How often a finding that does not always happen is tried before it counts as fixed, for each
/// time that it took to fail when it was found. One that is still there is missed once in 1,000.
const TRIES: u32 = 7;
/// How often one that fails in another way is tried, in case it has no one way.
const UNSTABLE_TRIES: u32 = 8;

/// What a stored finding does now.
pub(crate) enum Replayed {
    /// It fails as it did.
    Fails(Box<Suspect>),
    /// It fails in another way.
    FailsDifferently(Box<Suspect>),
    /// It was judged, and passed.
    Fixed,
    NotJudged(Skip),
}

/// The error is [`TargetError::Interrupted`], since any other is only this finding's trouble.
pub(crate) fn replay(
    Stored { path, finding }: &Stored,
    target: &dyn Target,
    budget: Budget,
    counters: &mut Counters,
) -> Result<Replayed, TargetError> {
    let not_judged = |reason, words| Ok(Replayed::NotJudged(Skip { reason, words }));
    let (check, case) = match finding.check().and_then(|check| Ok((check, finding.case(path)?))) {
        Ok(both) => both,
        Err(error) => return not_judged(SkipReason::Damaged, error.to_string()),
    };
    let header = &finding.header;
    let tries = header
        .chance()
        .filter(|it| it.failed > 0)
        .map_or(1, |it| TRIES * it.tried.div_ceil(it.failed));
    let prepared = target.prepare(&check.pipeline).and_then(|pipeline| {
        let mut check = check.with_pipeline(pipeline);
        check.lower = check.lower.map(|lower| target.prepare(&lower)).transpose()?;
        Ok(check)
    });
    let replayed = prepared.and_then(|check| {
        let mut once = || {
            let judgement =
                check.judge(target, std::slice::from_ref(&case), budget, counters)?.remove(0);
            let failure = match settle(header, judgement) {
                Ok(replayed) => return Ok::<_, TargetError>(replayed),
                Err(failure) => *failure,
            };
            let mut suspect = Box::new(Suspect {
                repeats: header.repeats,
                ..Suspect::new(check.clone(), case.clone(), failure)
            });
            suspect.name_pattern(target, budget)?;
            Ok(if Key::still_holds(header, &suspect.failure) {
                Replayed::Fails(suspect)
            } else {
                Replayed::FailsDifferently(suspect)
            })
        };
        let mut replayed = once()?;
        for tried in 1.. {
            replayed = match replayed {
                // Damage to memory shows differently from run to run, and did when it was stored.
                Replayed::FailsDifferently(first)
                    if tried < UNSTABLE_TRIES && first.failure.kind() != FailureKind::Hang =>
                {
                    match once()? {
                        Replayed::FailsDifferently(next)
                            if !is_same_symptom(&first.failure, &next.failure) =>
                        {
                            Replayed::Fails(first)
                        }
                        Replayed::Fails(next) => Replayed::Fails(next),
                        _ => Replayed::FailsDifferently(first),
                    }
                }
                Replayed::Fixed | Replayed::NotJudged(_) if tried < tries => once()?,
                settled => return Ok(settled),
            };
        }
        Ok(replayed)
    });
    match replayed {
        Err(TargetError::Interrupted) | Ok(_) => replayed,
        Err(error) => not_judged(SkipReason::CannotRun, error.to_string()),
    }
}

/// What `judgement` means for the finding with `header`, unless it is a failure.
fn settle(header: &Header, judgement: Judgement) -> Result<Replayed, Box<Failure>> {
    // A bug that showed without a call is gone if there is an output, and that is valid.
    let needs_call = header.entry.is_some() || header.kind == FailureKind::WrongCode;
    let is_enough = |skip: &Skip| {
        !needs_call && judgement.change.is_some() && skip.reason != SkipReason::NoAnchorOp
    };
    Ok(match judgement.verdict {
        Err(NotPassed::Failed(failure)) => return Err(failure),
        _ if header.repeats.is_some_and(|it| it.failed == 0) => {
            let words = "it has never failed alone, so passing shows nothing".to_owned();
            Replayed::NotJudged(Skip { reason: SkipReason::NotReproduced, words })
        }
        Err(NotPassed::Skipped(skip)) if !is_enough(&skip) => Replayed::NotJudged(skip),
        _ => Replayed::Fixed,
    })
}
