//! Which known bug a failure may be a case of, before it has been reduced.

use std::collections::BTreeSet;

use irsmith_oracles::{Divergence, Failure, FailureKind, Symptom};

use super::parts::{Body, significant_ops};
use super::symptoms::addresses;
use super::{Key, family, option_names};
use crate::triage::Suspect;

/// What is common to failures that should not be reduced at the same time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bucket {
    pub kind: FailureKind,
    pub pass: Option<String>,
    pattern: Option<String>,
    pub signature: String,
    addresses: Vec<u64>,
    is_inherited: bool,
}

impl Bucket {
    pub fn of(Suspect { failure, is_inherited, .. }: &Suspect) -> Self {
        let kind = failure.kind();
        // One miscompile gives a wrong value on one case and a trap on the next.
        let signature = if kind == FailureKind::WrongCode {
            String::new()
        } else {
            failure.symptom.signature().into()
        };
        Self {
            kind,
            pass: failure.pass.clone(),
            pattern: failure.pattern.clone(),
            signature,
            addresses: addresses(failure).to_vec(),
            is_inherited: *is_inherited,
        }
    }
}

/// A failure as it came, with the names of all that its bug might involve.
pub(crate) struct Unreduced {
    pub suspect: Suspect,
    parts: BTreeSet<String>,
    body: Body,
}

impl Unreduced {
    pub fn new(suspect: Suspect) -> Self {
        let mut parts = significant_ops(&suspect.case.module);
        parts.extend(suspect.failure.touched.iter().cloned());
        parts.extend(option_names(&suspect.check));
        Self { body: Body::of(&suspect.case.module), suspect, parts }
    }
}

impl Key {
    /// Whether a failure that it [may explain](Self::may_explain) could yet be another bug.
    pub fn is_ambiguous(&self) -> bool {
        !self.involves.is_empty()
    }

    /// Whether `failure` looks like this bug. `runs_its_code` says whether its check runs code that
    /// is known to have the bug, and `buckets` are those whose failures have turned out to be it.
    pub fn may_explain(
        &self,
        failure: &Unreduced,
        runs_its_code: bool,
        buckets: &[Bucket],
    ) -> bool {
        let Suspect { case, failure: seen, is_inherited, .. } = &failure.suspect;
        // Such a bucket is one rule of one pattern, whatever the reduced case then showed.
        if seen.kind() == FailureKind::PatternContract
            && seen.pattern.is_some()
            && self.pattern == seen.pattern
            && buckets.contains(&Bucket::of(&failure.suspect))
        {
            return true;
        }
        if (self.kind, self.is_inherited) != (seen.kind(), *is_inherited)
            || self.has_alibi_for(seen)
        {
            return false;
        }
        // The probe's word counts for more than the name of the pass.
        let runs_its_code = match (&self.pattern, &seen.pattern, &seen.fired) {
            (ours, Some(theirs), _) if ours.as_ref() != Some(theirs) => return false,
            (Some(_), Some(_), _) if family(self.kind) == FailureKind::Crash => return true,
            (Some(_), _, Some(_)) => true,
            _ => runs_its_code,
        };
        let has_signature = self.signature == seen.symptom.signature()
            && self.crash.as_ref().is_none_or(|it| it.addresses == addresses(seen));
        let is_alike = if self.needs_reduction() {
            // Reduction leads from any wrong code to a wrong value, but never away from one.
            let may_change =
                matches!(&seen.symptom, Symptom::WrongCode(how, _) if *how != Divergence::Value);
            runs_its_code && (has_signature || may_change)
        } else {
            has_signature && (runs_its_code || self.is_told_without_pass())
                || buckets.contains(&Bucket::of(&failure.suspect))
        };
        is_alike
            && (has_signature || case.patterns().is_none())
            && self.involves.iter().all(|part| failure.parts.contains(part))
            && (self.kind != FailureKind::WrongCode || self.body.may_be_left_of(&failure.body))
    }

    /// Whether its pattern is known not to have fired on the way to `failure`.
    pub fn has_alibi_for(&self, failure: &Failure) -> bool {
        let known = self.pattern.as_ref().zip(failure.fired.as_ref());
        known.is_some_and(|(pattern, fired)| !fired.contains(pattern))
    }
}
