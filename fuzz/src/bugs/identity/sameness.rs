//! Whether two reduced cases show one bug.

use std::collections::BTreeSet;

use irsmith_oracles::{Complaint, Consequence, FailureKind, facts};

use super::Key;
use super::kinship::Kinship;
use super::parts::NAMED_STRUCTURED_OP;
use crate::triage::CANONICALIZE;

impl Key {
    fn has_same_symptom(&self, other: &Self) -> bool {
        (self.kind, &self.signature, &self.involves)
            == (other.kind, &other.signature, &other.involves)
            && self
                .crash
                .as_ref()
                .zip(other.crash.as_ref())
                .is_none_or(|(a, b)| a.addresses == b.addresses)
            && (self.pass == other.pass
                || self.is_told_without_pass()
                || self.pattern.is_some() && other.pattern.is_some())
    }

    /// Whether two reduced cases show one bug. A guilty pattern settles that, in whichever pass it
    /// ran, but each rule of the rewriter that it breaks is a bug of its own.
    pub fn is_same_bug(&self, other: &Self) -> bool {
        let family = Some(self.family()).filter(|&it| it == other.family());
        let is_one_pass = self.pass.is_some() && self.pass == other.pass;
        if self.is_inherited != other.is_inherited {
            return false;
        } else if self.is_stray || other.is_stray {
            return family == Some(FailureKind::Crash)
                && (self.may_stem_from(other) || other.may_stem_from(self))
                || self.has_same_symptom(other);
        } else if self.crashing_helper().is_some_and(|it| Some(it) == other.crashing_helper()) {
            return true;
        }
        if let Some(patterns) = self.pattern.as_deref().zip(other.pattern.as_deref()) {
            return self.is_same_bug_of(patterns.into(), other);
        }
        match (&self.pattern, &other.pattern, family) {
            (.., Some(FailureKind::Crash)) if is_one_pass && self.trips_alike(other) => true,
            (None, None, Some(FailureKind::Crash)) if self.breaks_implied_body() => {
                other.breaks_implied_body() && self.complaint == other.complaint
            }
            (None, None, Some(FailureKind::WrongCode)) if is_one_pass && self.outline.is_some() => {
                // Which ops count as touched varies with the order of uses.
                let has_same_parts = self.seen_with == other.seen_with;
                (self.outline == other.outline || has_same_parts)
                    && self.options().eq(other.options())
            }
            (None, None, Some(FailureKind::Nondeterminism)) => is_one_pass,
            // Passes that loop on the very same ops share an analysis or a utility that does.
            (None, None, _) if [self.kind, other.kind] == [FailureKind::Hang; 2] => {
                self.involves == other.involves && (is_one_pass || self.involves.len() > 1)
            }
            _ => self.has_same_symptom(other),
        }
    }

    /// The same where each has a guilty pattern.
    fn is_same_bug_of(&self, patterns: [&str; 2], other: &Self) -> bool {
        let kinship = Kinship::of(patterns);
        let is_one_pass = self.pass.is_some() && self.pass == other.pass;
        let has_same_signature = self.signature == other.signature;
        match [self.family(), other.family()] {
            [FailureKind::Crash, FailureKind::Crash] => {
                let are_both_invalid = [self.kind, other.kind] == [FailureKind::InvalidIr; 2];
                // The patterns of one conversion share their helpers, and their ways to go wrong.
                let is_one_conversion = is_one_pass && self.pass.as_deref() != Some(CANONICALIZE);
                match kinship {
                    // A pattern on a whole function has a bug for each thing in it that it forgets.
                    Kinship::Same if are_both_invalid => {
                        has_same_signature
                            || self.trigger.iter().any(|it| other.trigger.contains(it))
                    }
                    Kinship::Same => true,
                    // The types that it builds come from each dialect's own code.
                    Kinship::OneTemplate if are_both_invalid && !is_one_conversion => false,
                    Kinship::OneTemplate | Kinship::OneTemplateAndDialect => {
                        self.has_same_words(other)
                    }
                    _ if self.needs_reduction() || other.needs_reduction() => false,
                    Kinship::FoldersOfOneDialect => self.has_same_words(other),
                    Kinship::None => is_one_conversion && are_both_invalid && has_same_signature,
                }
            }
            [FailureKind::WrongCode, FailureKind::WrongCode] => {
                (kinship == Kinship::Same
                    || is_one_pass && kinship == Kinship::OneTemplateAndDialect)
                    && self.body.is_like(&other.body)
            }
            _ => {
                let is_one_code = matches!(kinship, Kinship::Same | Kinship::OneTemplateAndDialect)
                    || is_one_pass && kinship == Kinship::OneTemplate;
                let [ours, theirs] = patterns;
                let consequences = [self, other].map(|it| Consequence::of(&it.signature));
                is_one_code
                    && (consequences[0].is_some() && consequences[0] == consequences[1]
                        || self.kind == other.kind
                            && self.signature.replace(ours, theirs) == other.signature)
            }
        }
    }

    /// Whether it is the verifier of a named structured op, objecting to what became of its body.
    /// Any pass that converts arithmetic leads to that.
    fn breaks_implied_body(&self) -> bool {
        let is_only_that = |it: &BTreeSet<String>| it.iter().eq([NAMED_STRUCTURED_OP]);
        self.signature == Complaint::ABOUT_USER && self.outline.as_ref().is_some_and(is_only_that)
    }

    /// The function that it crashes in, if that is of one of upstream's dialects or analyses. Such a
    /// crash is that function's, unlike one in MLIR's core, which many different mistakes lead to.
    fn crashing_helper(&self) -> Option<String> {
        let function = self.crash.as_ref()?.function()?;
        is_of_upstream_dialect(&function).then_some(function)
    }

    /// Whether this is a stray crash of a pipeline that has the pass or the pattern of `bug`.
    fn may_stem_from(&self, bug: &Self) -> bool {
        self.is_stray
            && (bug.pass.as_ref().is_some_and(|pass| self.seen_with.contains(pass))
                || self.pattern.is_some() && self.pattern == bug.pattern)
    }

    /// The same for cases that are not run, either of which may since have been fixed.
    pub fn is_surely_same_bug(&self, other: &Self) -> bool {
        let is_named = self.pattern.is_some() || !self.is_ambiguous();
        self.is_same_bug(other) && (is_named || self.accepts(other) || other.accepts(self))
    }

    fn has_same_words(&self, other: &Self) -> bool {
        let crashes = self.crash.as_ref().zip(other.crash.as_ref());
        self.signature == other.signature || crashes.is_some_and(|(a, b)| a.is_in_same_function(b))
    }

    /// Whether one case needs only ops that the other needs too, or they share one and the verifier
    /// says the same of both.
    fn trips_alike(&self, other: &Self) -> bool {
        let Some((a, b)) = self.outline.as_ref().zip(other.outline.as_ref()) else { return false };
        let has_same_complaint = self.complaint.is_some() && self.complaint == other.complaint;
        a.is_subset(b) || b.is_subset(a) || has_same_complaint && !a.is_disjoint(b)
    }

    fn options(&self) -> impl Iterator<Item = &String> {
        self.involves.iter().filter(|it| it.ends_with('='))
    }

    /// Whether `new` is this bug beyond doubt: it needs nothing that this one was never seen with.
    pub fn accepts(&self, new: &Self) -> bool {
        if self.origin.is_some() && self.origin == new.origin && (self.is_erratic || new.is_erratic)
        {
            return true;
        }
        let has_same_path =
            matches!((&self.crash, &new.crash), (Some(a), Some(b)) if a.has_same_path(b));
        let has_other_pattern =
            self.pattern.is_some() && new.pattern.is_some() && self.pattern != new.pattern;
        let is_same_wreck = self.is_erratic
            && new.is_erratic
            && self.outline.is_some()
            && (&self.pass, &self.outline) == (&new.pass, &new.outline);
        let is_alike = (self.has_same_symptom(new) || is_same_wreck) && !has_other_pattern
            || self.is_same_bug(new) && self.seen_with.contains(&new.symptom_mark());
        is_alike && (has_same_path || new.seen_with.is_subset(&self.seen_with))
    }

    /// What a bug notes of a case with this key that gave way to it.
    pub fn traces(&self) -> BTreeSet<String> {
        self.seen_with.iter().cloned().chain([self.symptom_mark()]).collect()
    }
}

pub(super) fn is_of_upstream_dialect(function: &str) -> bool {
    let namespace = function.strip_prefix("mlir::").and_then(|rest| rest.split_once("::"));
    namespace.is_some_and(|(name, _)| name == "dataflow" || facts::is_upstream(name))
}
