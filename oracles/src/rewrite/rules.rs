//! The rules, and which one an observation shows to be broken.

use irsmith_targets::probe::{
    Attempt, Erasure, ErasureEvent, Event, Observation, UndoCause, Undone,
};
use itertools::Itertools;

use crate::{Failure, FailureKind, Symptom, diff};

/// What a pattern may not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    ChangeThenFail,
    SucceedUnchanged,
    ChangeSilently,
    LeaveInvalidIr,
    LeaveRoot,
    Cycle,
    DependOnAddresses,
    EraseTwice,
    EraseParentFirst,
    EraseInUse,
    EraseSilently,
    UseErased,
    SurviveRollback,
    KeepStateOutside,
    FailAfterChangeWithoutRollback,
    MakeIllegalOpsWithoutRollback,
    NeedRollback,
}

impl Rule {
    fn describe(self) -> (FailureKind, &'static str) {
        use FailureKind::{
            DoubleFree, EraseOrder, Nondeterminism, PatternContract, Rollback, UseAfterFree,
        };
        match self {
            Self::ChangeThenFail => (PatternContract, "changes the IR and then fails"),
            Self::SucceedUnchanged => (PatternContract, "succeeds without changing the IR"),
            Self::ChangeSilently => {
                (PatternContract, "changes the IR without telling the rewriter")
            }
            Self::LeaveInvalidIr => (PatternContract, "leaves IR that does not verify"),
            Self::LeaveRoot => (PatternContract, "succeeds without converting its root"),
            Self::Cycle => (PatternContract, "is in a cycle of patterns that undo each other"),
            Self::DependOnAddresses => (Nondeterminism, "gives output that depends on addresses"),
            Self::EraseTwice => (DoubleFree, "erases an op that is already erased"),
            Self::EraseParentFirst => (EraseOrder, "erases an op after the op around it"),
            Self::EraseInUse => (PatternContract, "erases what still has uses"),
            Self::EraseSilently => (PatternContract, "erases an op without telling the rewriter"),
            Self::UseErased => (UseAfterFree, "uses an op after it is erased"),
            Self::SurviveRollback => (Rollback, "makes a change that rollback does not undo"),
            Self::KeepStateOutside => (Rollback, "does something else after it is rolled back"),
            Self::FailAfterChangeWithoutRollback => {
                (Rollback, "needs rollback, since it changes the IR and then fails")
            }
            Self::MakeIllegalOpsWithoutRollback => {
                (Rollback, "needs rollback, since it makes ops that cannot be legalized")
            }
            Self::NeedRollback => (Rollback, "works only with rollback on"),
        }
    }

    /// The failure of `pattern`, or of a pass's own code. `particulars` may vary between its cases.
    pub fn broken_by(self, pattern: Option<&str>, particulars: &str) -> Failure {
        let (kind, words) = self.describe();
        let signature = match pattern {
            Some(pattern) => format!("`{pattern}` {words}"),
            None => format!("the pass {words}"),
        };
        let subject = if pattern.is_some() { "it" } else { "the pass" };
        let failure = Failure::new(
            Symptom::Broken { kind, signature },
            format!("{subject} {words} ({particulars})"),
        );
        Failure { pattern: pattern.map(str::to_owned), ..failure }
    }
}

/// What a broken rule does to the pass, where there are other ways to see that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consequence {
    /// Its IR does not verify, for a while or to the end.
    InvalidIr,
    /// Its driver never converges.
    NoFixpoint,
}

impl Consequence {
    /// That of the rule that a failure with this `signature` breaks.
    pub fn of(signature: &str) -> Option<Self> {
        let pattern = pattern_in(signature)?;
        let is = |rule: Rule| rule.broken_by(Some(pattern), "").symptom.signature() == signature;
        let all = [
            (Rule::LeaveInvalidIr, Self::InvalidIr),
            (Rule::SucceedUnchanged, Self::NoFixpoint),
            (Rule::Cycle, Self::NoFixpoint),
        ];
        all.into_iter().find_map(|(rule, consequence)| is(rule).then_some(consequence))
    }
}

/// The pattern in a signature of these rules.
pub(super) fn pattern_in(signature: &str) -> Option<&str> {
    Some(signature.strip_prefix('`')?.rsplit_once("` ")?.0)
}

fn of_attempt(attempt: &Attempt) -> Option<(Rule, String)> {
    let silent = attempt.silent.iter().unique().join(", ");
    Some(match attempt {
        Attempt { succeeded: false, changed: true, .. } => {
            (Rule::ChangeThenFail, "a pattern must match before it rewrites".to_owned())
        }
        Attempt { succeeded: true, changed: false, whole: true, .. } => {
            (Rule::SucceedUnchanged, "the driver then never converges".to_owned())
        }
        Attempt { was_valid: true, complaint: Some(complaint), .. } => {
            (Rule::LeaveInvalidIr, complaint.clone())
        }
        _ if !silent.is_empty() => (Rule::ChangeSilently, silent),
        _ => return None,
    })
}

fn of_erasure(Erasure { event, op, erased_by }: &Erasure, pattern: Option<&str>) -> (Rule, String) {
    let rule = match event {
        ErasureEvent::Twice => Rule::EraseTwice,
        ErasureEvent::AfterParent => Rule::EraseParentFirst,
        ErasureEvent::WithUses => Rule::EraseInUse,
        ErasureEvent::Unannounced => Rule::EraseSilently,
        ErasureEvent::Used => Rule::UseErased,
    };
    let other = erased_by.as_deref().filter(|&other| Some(other) != pattern);
    (rule, other.map_or_else(|| op.clone(), |other| format!("{op}, erased by {other}")))
}

fn of_rollback(Undone { cause, left }: &Undone) -> (Rule, String) {
    let left = left.iter().unique().take(3).join(", ");
    let left = if left.is_empty() { "erased an op" } else { &left };
    let cause = match cause {
        UndoCause::NoRollback => return (Rule::FailAfterChangeWithoutRollback, left.to_owned()),
        UndoCause::Failed => "not forced: the pattern failed",
        UndoCause::Illegal | UndoCause::Nested => "not forced: its output was not legalized",
        UndoCause::Single => "forced",
        UndoCause::Deep => "forced, with the patterns that its output needed",
        UndoCause::Conversion => "forced, by failing the whole conversion",
    };
    (Rule::SurviveRollback, format!("{cause}; {left}"))
}

/// The failure that `event` proves, if it proves one.
pub(super) fn judge(event: &Event) -> Option<Failure> {
    let mut pattern = event.pattern.as_deref();
    let (rule, particulars) = match &event.observation {
        Observation::Attempt(attempt) => of_attempt(attempt)?,
        Observation::RootLeft { op } => (Rule::LeaveRoot, op.clone()),
        Observation::Undone(undone) => of_rollback(undone),
        Observation::Erasure(erasure) => of_erasure(erasure, pattern),
        Observation::Cycle { patterns } => {
            pattern = Observation::representative(patterns);
            let first = patterns.iter().position(|name| Some(name.as_str()) == pattern)?;
            let mut round = patterns.iter().cycle().skip(first).take(patterns.len() + 1);
            (Rule::Cycle, round.join(" -> "))
        }
        Observation::Busy { .. } => return None,
    };
    let detail = match (&event.before, &event.after) {
        (Some(before), Some(after)) if before != after => diff(before, after),
        (Some(before), _) => format!("The IR at that point:\n{before}"),
        _ => String::new(),
    };
    let failure = rule.broken_by(pattern, &particulars).with_detail(detail);
    Some(Failure { pass: event.pass.clone(), ..failure })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn event(observation: Observation) -> Event {
        Event {
            pass: None,
            pattern: Some("P<`a` b>".into()),
            observation,
            before: None,
            after: None,
        }
    }

    #[test]
    fn what_the_probe_only_glimpsed_proves_nothing() {
        let glimpse = Attempt {
            succeeded: true,
            changed: false,
            whole: false,
            silent: Vec::new(),
            was_valid: false,
            complaint: Some("it may have been invalid before".into()),
        };
        assert_eq!(judge(&event(Observation::Attempt(glimpse.clone()))), None);
        let failure = judge(&event(Observation::Attempt(Attempt { whole: true, ..glimpse })));
        let signature = failure.as_ref().map(|it| it.symptom.signature());
        assert_eq!(signature.as_deref().and_then(pattern_in), Some("P<`a` b>"));
    }

    #[test]
    fn a_cycle_is_one_finding_wherever_it_is_entered() {
        let of = |names: [&str; 3]| {
            judge(&event(Observation::Cycle { patterns: names.map(str::to_owned).into() }))
        };
        let failure = of(["fold x.y", "Z", "B"]).unwrap();
        assert!(failure.message.ends_with("(B -> fold x.y -> Z -> B)"), "{failure}");
        assert_eq!(Some(failure), of(["Z", "B", "fold x.y"]));
    }
}
