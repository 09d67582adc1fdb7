//! How much of one pass or pipeline was really tested.

use std::collections::BTreeMap;

use irsmith_oracles::{Judgement, NotPassed, Skip, SkipReason};
use irsmith_targets::diagnostics::normalize_message;
use itertools::Itertools;
use serde::{Serialize, Serializer};

/// How many different messages are told apart, and how many of the commonest are shown.
const MAX_MESSAGES: usize = 64;
const SHOWN: usize = 3;
const MAX_WORDS: usize = 200;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Tally {
    pub cases: u64,
    pub changed: u64,
    /// How many of the changed cases were held to what their input does.
    pub compared: u64,
    #[serde(skip)]
    pub failed: u64,
    /// How many were judged, or checked for all that can be told of them.
    #[serde(skip)]
    pub tested: u64,
    /// Why the others were not judged, by reason and message without what varies.
    #[serde(
        rename = "reasons",
        serialize_with = "serialize_commonest",
        skip_serializing_if = "BTreeMap::is_empty"
    )]
    skips: BTreeMap<(SkipReason, String), Reason>,
}

/// Skips that are alike, and what was said of the first.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Reason {
    pub reason: SkipReason,
    pub cases: u64,
    pub message: String,
}

fn commonest<K>(skips: &BTreeMap<K, Reason>) -> impl Iterator<Item = &Reason> {
    skips.values().sorted_by_key(|reason| std::cmp::Reverse(reason.cases)).take(SHOWN)
}

fn serialize_commonest<K, S: Serializer>(
    skips: &BTreeMap<K, Reason>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(commonest(skips))
}

impl Tally {
    pub fn observe(&mut self, Judgement { verdict, change, .. }: &Judgement) {
        let is_changed = change.as_ref().is_some_and(|change| change.is_changed);
        self.cases += 1;
        self.changed += u64::from(is_changed);
        self.failed += u64::from(matches!(verdict, Err(NotPassed::Failed(_))));
        let reason = verdict.as_ref().err().and_then(NotPassed::skip_reason);
        self.tested += u64::from(reason.is_none_or(|it| it.is_inherent() && change.is_some()));
        match verdict {
            Err(NotPassed::Skipped(Skip { reason, words })) => {
                let message = super::printable(words, MAX_WORDS);
                self.add(
                    (*reason, normalize_message(&message)),
                    &Reason { reason: *reason, cases: 1, message },
                );
            }
            _ => self.compared += u64::from(is_changed),
        }
    }

    fn add(&mut self, mut key: (SkipReason, String), new: &Reason) {
        let mut first = Reason { cases: 0, ..new.clone() };
        if self.skips.len() >= MAX_MESSAGES && !self.skips.contains_key(&key) {
            (key.1, first.message) = Default::default();
        }
        self.skips.entry(key).or_insert(first).cases += new.cases;
    }

    pub fn merge(&mut self, other: &Self) {
        self.cases += other.cases;
        self.changed += other.changed;
        self.compared += other.compared;
        self.failed += other.failed;
        self.tested += other.tested;
        other.skips.iter().for_each(|(key, reason)| self.add(key.clone(), reason));
    }

    /// The commonest reasons why cases were not judged, a line each.
    pub fn reasons(&self) -> impl Iterator<Item = String> {
        commonest(&self.skips).map(|Reason { reason, cases, message }| {
            format!("{cases} {reason}{}{message}", if message.is_empty() { "" } else { ": " })
        })
    }

    /// Whether cases were changed and none of them was compared, although that was possible or, with
    /// `is_lowered`, asked for.
    pub fn lacks_comparison(&self, is_lowered: bool) -> bool {
        let is_inherent = self.skips.keys().any(|(reason, _)| reason.is_inherent());
        self.changed > 0 && self.compared == 0 && (is_lowered || !is_inherent)
    }

    /// `what`, with the commonest reasons below it.
    pub fn explain(&self, what: String) -> String {
        [what].into_iter().chain(self.reasons()).join("\n    ")
    }
}
