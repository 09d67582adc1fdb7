//! When two failures are one bug. No other module compares them.
//!
//! Before reduction little can be told: failures go into [`Bucket`]s, and a bug's key
//! [may explain](Key::may_explain) one. During it, a candidate must show
//! [the same symptom](is_same_symptom). After it, each case has a [`Key`]. Two keys may be
//! [the same bug](Key::is_same_bug), which only saves the user reading a duplicate, or one may
//! [accept](Key::accepts) the other, which lets a run pass and so asks for more.

mod kinship;
mod parts;

use std::collections::BTreeSet;
use std::hash::Hasher;

use irsmith_ir::Module;
use irsmith_oracles::{
    Check, Complaint, Consequence, Divergence, Failure, FailureKind, Symptom, facts,
};
use irsmith_targets::Crash;
use itertools::Itertools;

use self::kinship::Kinship;
use self::parts::{
    Body, NAMED_STRUCTURED_OP, involved_ops, outline, significant_ops, unusual_types,
};
use crate::finding::Header;
use crate::reduce::Oddity;
use crate::triage::{CANONICALIZE, Suspect};

/// What is common to failures that should not be reduced at the same time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bucket {
    pub kind: FailureKind,
    pub pass: Option<String>,
    pattern: Option<String>,
    signature: String,
    addresses: Vec<u64>,
    is_inherited: bool,
}

fn addresses(failure: &Failure) -> &[u64] {
    if let Symptom::Crash(crash) = &failure.symptom { &crash.addresses } else { &[] }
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

/// Whether `failure` is what freed or damaged memory led to, and so says little of its cause.
fn is_aftermath(failure: &Failure) -> bool {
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

fn option_names(check: &Check) -> impl Iterator<Item = String> {
    check.pipeline.steps.iter().flat_map(|step| &step.options).map(|(name, _)| format!("{name}="))
}

/// What the reduced cases of one bug have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub kind: FailureKind,
    pub pass: Option<String>,
    pub pattern: Option<String>,
    /// The stack, the normalised message, or the sort of wrong code.
    pub signature: String,
    /// For wrong code and hangs, whose signatures say little: the ops that the pass went wrong on,
    /// and the names of the options that it needed. For a new fault of MLIR's driver, the calls.
    pub involves: Vec<String>,
    /// All that its cases were seen with: their passes, ops, and unusual types.
    pub seen_with: BTreeSet<String>,
    /// Whether the `--baseline` has it too.
    pub is_inherited: bool,
    /// For a symptom that does not tell its cause, what the pass tripped over.
    outline: Option<BTreeSet<String>>,
    /// What its structured ops compute. One pattern may recognise many such bodies.
    body: Body,
    /// For invalid IR whose signature says little, the verifier's words.
    complaint: Option<String>,
    /// Whether it was seen only in a batch, where another case may have damaged the heap.
    is_stray: bool,
    /// Whether it is a crash that shows somewhere else each time, as damage to memory does.
    is_erratic: bool,
    /// For a crash or invalid IR, the pipeline and the case that gave it.
    origin: Option<String>,
    /// See [`trigger_in`](Self::trigger_in).
    pub trigger: Vec<String>,
    /// The crash itself, if it was seen in this build of the target.
    crash: Option<Box<Crash>>,
}

impl Key {
    pub fn of(Suspect { check, case, failure, repeats, is_inherited, .. }: &Suspect) -> Self {
        let (kind, module) = (failure.kind(), &case.module);
        let mut key = Self {
            kind,
            pass: failure.pass.clone(),
            pattern: failure.pattern.clone(),
            signature: failure.symptom.signature().into_owned(),
            involves: Vec::new(),
            is_inherited: *is_inherited,
            outline: None,
            body: Body::of(module),
            complaint: match &failure.symptom {
                Symptom::InvalidIr(Complaint::AboutUser(words)) => Some(words.clone()),
                Symptom::InvalidIr(Complaint::Crashed(crash)) => Some(crash.signature.clone()),
                _ => None,
            },
            is_stray: repeats.is_some_and(|it| it.failed == 0),
            is_erratic: is_aftermath(failure)
                || kind == FailureKind::Crash && failure.symptom.signature().is_empty(),
            origin: (family(kind) == FailureKind::Crash && case.patterns().is_none())
                .then(|| format!("{}\n{module}", check.pipeline)),
            trigger: Vec::new(),
            seen_with: BTreeSet::from_iter(failure.pass.clone()),
            crash: if let Symptom::Crash(crash) = &failure.symptom {
                Some(crash.clone())
            } else {
                None
            },
        };
        if key.is_stray {
            key.seen_with.extend(check.pipeline.steps.iter().map(|step| step.name.clone()));
        }
        if case.patterns().is_some() {
            key.involves.clone_from(&failure.touched);
        } else if key.needs_reduction() && repeats.is_none() {
            key.involves =
                involved_ops(module, failure).into_iter().chain(option_names(check)).collect();
        }
        if case.patterns().is_none() && repeats.is_none() {
            let says_little = key.needs_reduction() || is_aftermath(failure);
            if says_little {
                key.seen_with.extend(significant_ops(module));
                key.seen_with.extend(unusual_types(module));
            }
            let is_dead_code =
                |it: &BTreeSet<_>| it.contains(&Oddity::UnreachableBlock.to_string());
            key.outline = Some(outline(case, failure))
                .filter(|it| !it.is_empty() && says_little || is_dead_code(it));
        }
        Self { trigger: Self::trigger_in(module, &key.involves), ..key }
    }

    /// The key that a finding had when it was stored. It may be stale, and serves only where the
    /// case cannot be run.
    pub fn recorded(header: &Header) -> Self {
        let Header { kind, pass, pattern, signature, involves, seen_with, .. } = header.clone();
        Self {
            kind,
            pass,
            pattern,
            signature,
            involves,
            seen_with,
            trigger: Vec::new(),
            is_inherited: false,
            outline: None,
            body: Body::default(),
            complaint: None,
            is_stray: false,
            is_erratic: false,
            origin: None,
            crash: None,
        }
    }

    /// Whether the case of a stored finding, which now gives `failure`, fails as it did then.
    pub fn still_holds(header: &Header, failure: &Failure) -> bool {
        let has_pattern = header.pattern.is_none()
            || failure.pattern.is_none()
            || header.pattern == failure.pattern;
        let had_verifier =
            header.signature.contains("verify") || header.signature == Complaint::ABOUT_USER;
        // A crash in the tool's teardown comes of damaged memory, which may show in any way.
        let was_in_teardown = header.signature.contains("mlir::MLIRContext::~");
        let was_vague = header.signature.is_empty() || header.signature.contains("::~");
        has_pattern
            && match (header.kind, &failure.symptom) {
                // What is left of freed IR decides whether the verifier crashes on it or rejects it.
                (FailureKind::InvalidIr, _) if is_aftermath(failure) => true,
                (FailureKind::Crash, _) if was_in_teardown => family(failure.kind()) == header.kind,
                (FailureKind::Crash, _) if was_vague && is_aftermath(failure) => true,
                (FailureKind::Crash, Symptom::InvalidIr(Complaint::Crashed(crash))) => {
                    had_verifier || crash.agrees_with(&header.signature)
                }
                (FailureKind::Crash, Symptom::InvalidIr(_)) => had_verifier,
                (kind, symptom) if kind != symptom.kind() => false,
                (_, Symptom::Crash(crash)) => crash.agrees_with(&header.signature),
                // Whether it shows as a value, poison or a trap depends on the engine that ran it.
                (_, symptom @ Symptom::WrongCode(Divergence::Value, witness))
                    if header.signature == symptom.signature() =>
                {
                    header.actual.as_ref().is_none_or(|actual| *actual == witness.actual)
                        || header.entry.is_none()
                }
                (_, Symptom::WrongCode(..)) => true,
                (_, symptom) => header.signature == symptom.signature(),
            }
    }

    /// Whether it is worth running a stored finding with this key to see if it is the bug of a
    /// failure of this kind in this pass.
    pub fn is_related(&self, kind: FailureKind, pass: Option<&str>) -> bool {
        let is_anywhere =
            (self.kind, kind) == (FailureKind::Crash, FailureKind::Crash) || self.pattern.is_some();
        let may_be_invalid = kind == FailureKind::PatternContract && self.pattern.is_some();
        ([family(self.kind), self.family()].contains(&family(kind))
            || may_be_invalid && self.family() == FailureKind::Crash
            || kind == FailureKind::Hang && self.never_ends())
            && (is_anywhere || [pass, None, Some(CANONICALIZE)].contains(&self.pass.as_deref()))
    }

    /// Whether such failures can be told apart only once they are reduced.
    fn needs_reduction(&self) -> bool {
        matches!(self.kind, FailureKind::WrongCode | FailureKind::Hang)
            || self.kind == FailureKind::Nondeterminism && self.pattern.is_none()
            || [Complaint::ABOUT_USER, ""].contains(&&*self.signature)
                && matches!(self.kind, FailureKind::InvalidIr | FailureKind::Crash)
    }

    /// The ops without one of which a program would not meet a bug that shows on `module`.
    pub fn trigger_in(module: &Module, involves: &[String]) -> Vec<String> {
        let (involved, others): (Vec<_>, _) =
            significant_ops(module).into_iter().partition(|op| involves.contains(op));
        if involved.is_empty() { others } else { involved }
    }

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
            runs_its_code && (has_signature || self.kind == FailureKind::WrongCode)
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

    /// A stack is the same bug whichever pass leads to it.
    fn is_told_without_pass(&self) -> bool {
        let is_named = || self.signature.contains(" < ") && !self.signature.contains('/');
        self.kind == FailureKind::Crash
            && self.crash.as_ref().map_or_else(is_named, |it| it.has_stack())
    }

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
                is_one_code
                    && (self.never_ends() && other.never_ends()
                        || self.kind == other.kind
                            && self.signature.replace(ours, theirs) == other.signature)
            }
        }
    }

    /// Whether it keeps a driver from converging, be that for a while or for ever.
    fn never_ends(&self) -> bool {
        self.kind == FailureKind::Hang
            || Consequence::of(&self.signature) == Some(Consequence::NoFixpoint)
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

    /// IR that a pattern leaves invalid is the same bug whether or not it lasts to the pass's end.
    fn family(&self) -> FailureKind {
        let is_invalid = Consequence::of(&self.signature) == Some(Consequence::InvalidIr);
        family(if is_invalid { FailureKind::InvalidIr } else { self.kind })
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

    fn symptom_mark(&self) -> String {
        format!("{}#{}", self.kind, self.hash())
    }

    fn hash(&self) -> String {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(
            self.involves
                .iter()
                .chain([&self.signature])
                .chain(&self.pattern)
                .join("\n")
                .as_bytes(),
        );
        let hash = hasher.finish();
        format!("{:06x}", (hash ^ hash >> 32) & 0xff_ffff)
    }

    /// A file name without its extension, the same on every machine.
    pub fn name(&self) -> String {
        let pass =
            self.pass.iter().map(|pass| pass.replace(|it: char| !it.is_ascii_alphanumeric(), "-"));
        [self.kind.to_string()].into_iter().chain(pass).chain([self.hash()]).join("-")
    }
}

fn is_of_upstream_dialect(function: &str) -> bool {
    let namespace = function.strip_prefix("mlir::").and_then(|rest| rest.split_once("::"));
    namespace.is_some_and(|(name, _)| name == "dataflow" || facts::is_upstream(name))
}

/// One mistake may crash, hang or leave invalid IR, as chance has it.
fn family(kind: FailureKind) -> FailureKind {
    match kind {
        FailureKind::InvalidIr | FailureKind::Hang => FailureKind::Crash,
        other => other,
    }
}

#[cfg(test)]
mod tests;
