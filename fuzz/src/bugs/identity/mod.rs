//! When two failures are one bug. No other module compares them.
//!
//! Before reduction little can be told: failures go into [`Bucket`]s, and a bug's key
//! [may explain](Key::may_explain) one. During it, a candidate must show
//! [the same symptom](is_same_symptom). After it, each case has a [`Key`]. Two keys may be
//! [the same bug](Key::is_same_bug), which only saves the user reading a duplicate, or one may
//! [accept](Key::accepts) the other, which lets a run pass and so asks for more.

mod kinship;
mod parts;
mod presumption;
mod sameness;
mod stored;
mod symptoms;

use std::collections::BTreeSet;
use std::hash::Hasher;

use irsmith_ir::Module;
use irsmith_oracles::{Check, Complaint, Consequence, FailureKind, Symptom};
use irsmith_targets::Crash;
use itertools::Itertools;

use self::parts::{Body, involved_ops, outline, significant_ops, unusual_types};
pub(crate) use self::presumption::{Bucket, Unreduced};
use self::symptoms::is_aftermath;
pub(crate) use self::symptoms::{
    is_same_elsewhere, is_same_symptom, is_told_by_its_stack, may_be_recurrence, may_be_same_damage,
};
use crate::finding::Header;
use crate::reduce::Oddity;
use crate::triage::Suspect;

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

    /// A stack is the same bug whichever pass leads to it.
    fn is_told_without_pass(&self) -> bool {
        let is_named = || self.signature.contains(" < ") && !self.signature.contains('/');
        self.kind == FailureKind::Crash
            && self.crash.as_ref().map_or_else(is_named, |it| it.has_stack())
    }

    /// IR that a pattern leaves invalid is the same bug whether or not it lasts to the pass's end.
    fn family(&self) -> FailureKind {
        let is_invalid = Consequence::of(&self.signature) == Some(Consequence::InvalidIr);
        family(if is_invalid { FailureKind::InvalidIr } else { self.kind })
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

/// One mistake may crash, hang or leave invalid IR, as chance has it.
fn family(kind: FailureKind) -> FailureKind {
    match kind {
        FailureKind::InvalidIr | FailureKind::Hang => FailureKind::Crash,
        other => other,
    }
}

#[cfg(test)]
mod tests;
