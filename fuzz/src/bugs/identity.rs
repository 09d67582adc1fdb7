//! When two failures are one bug. No other module compares them.
//!
//! Before reduction little can be told: failures go into [`Bucket`]s, and a bug's key
//! [may explain](Key::may_explain) one. During it, a candidate must show
//! [the same symptom](is_same_symptom). After it, each case has a [`Key`].

use std::collections::BTreeSet;
use std::hash::Hasher;

use irsmith_ir::{Module, Op, Traits, Value};
use irsmith_oracles::{
    Check, Complaint, Divergence, Failure, FailureKind, Symptom, is_significant,
};
use itertools::Itertools;

use crate::triage::Suspect;

/// What is common to failures that should not be reduced at the same time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bucket {
    pub kind: FailureKind,
    pub pass: Option<String>,
    signature: String,
}

impl Bucket {
    pub fn of(failure: &Failure) -> Self {
        let kind = failure.kind();
        // One miscompile gives a wrong value on one case and a trap on the next.
        let signature = if kind == FailureKind::WrongCode {
            String::new()
        } else {
            failure.symptom.signature().into()
        };
        Self { kind, pass: failure.pass.clone(), signature }
    }
}

/// A failure as it came, with the names of all that its bug might involve.
pub(crate) struct Unreduced {
    pub suspect: Suspect,
    parts: BTreeSet<String>,
}

impl Unreduced {
    pub fn new(suspect: Suspect) -> Self {
        let mut parts = significant_ops(&suspect.case.module);
        parts.extend(suspect.failure.touched.iter().cloned());
        parts.extend(option_names(&suspect.check));
        Self { suspect, parts }
    }
}

/// Whether a smaller case still shows the bug. Wrong code may turn from poison or a trap into a
/// wrong value, which is the plainest way to show it. Otherwise the symptom must stay.
pub(crate) fn is_same_symptom(original: &Failure, new: &Failure) -> bool {
    match (&original.symptom, &new.symptom) {
        (Symptom::WrongCode(..), Symptom::WrongCode(Divergence::Value, _)) => true,
        // Any complaint about a user would let a reduction slide to the shallowest such bug.
        (Symptom::InvalidIr(before), Symptom::InvalidIr(after)) => before == after,
        (before, after) => before.kind() == after.kind() && before.signature() == after.signature(),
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
    /// The stack, the normalised message, or the sort of wrong code.
    pub signature: String,
    /// For wrong code and hangs, whose signatures say little: the ops that the pass went wrong on,
    /// and the names of the options that it needed. For a new fault of MLIR's driver, the calls.
    pub involves: Vec<String>,
}

/// Names for the sorts of buffer that passes have code of their own for, or forget. A reduction
/// leaves one only where the bug needs it.
fn odd_buffers(module: &Module) -> BTreeSet<String> {
    let operands = module.walk(module.root()).flat_map(|op| module.operands(op));
    let name = |&value: &Value| match module.type_of(value) {
        ty if !module.is_memref(ty) => None,
        ty if module.is_memref(module.element_type(ty)) => Some("!nested-memref"),
        ty => module.as_affine_map(module.layout(ty)?).map(|_| "!layout-map"),
    };
    operands.filter_map(name).map(str::to_owned).collect()
}

/// The names of the ops, and of the odd buffers, that say something about a module.
pub(crate) fn significant_ops(module: &Module) -> BTreeSet<String> {
    module
        .walk(module.root())
        .filter(|&op| is_significant(module, op))
        .map(|op| module.op_name(op).to_owned())
        .chain(odd_buffers(module))
        .collect()
}

/// `touched`, and the computations that feed those ops. A reducer would have made a parameter of
/// any that did not matter, and a wrong analysis of one op shows in the rewrite of its user.
fn with_producers(module: &Module, touched: &[String]) -> Vec<String> {
    let is_touched = |&op: &Op| touched.iter().any(|name| name == module.op_name(op));
    let operands = module.walk(module.root()).filter(is_touched).flat_map(|op| module.operands(op));
    let producers = operands.filter_map(|&value| module.defining_op(value)).filter(|&op| {
        is_significant(module, op) && module.traits(op).contains(Traits::ELEMENTWISE)
    });
    let names = producers
        .map(|op| module.op_name(op).to_owned())
        .chain(touched.iter().cloned())
        .chain(odd_buffers(module));
    names.sorted().dedup().collect()
}

impl Key {
    pub fn of(Suspect { check, case, failure }: &Suspect) -> Self {
        let (mut involves, signature) = (Vec::new(), failure.symptom.signature().into_owned());
        if case.patterns().is_some() {
            involves.clone_from(&failure.touched);
        } else if Self::needs_reduction(failure.kind(), &signature) {
            let module = &case.module;
            involves = if failure.touched.is_empty() {
                significant_ops(module).into_iter().collect()
            } else {
                with_producers(module, &failure.touched)
            };
            // Whatever is inside a loop that was rebuilt only came along.
            let has_regions = |name: &String| {
                module
                    .walk(module.root())
                    .any(|op| module.op_name(op) == name && !module.regions(op).is_empty())
            };
            if involves.iter().any(has_regions) {
                involves.retain(has_regions);
            }
            involves.extend(option_names(check));
        }
        Self { kind: failure.kind(), pass: failure.pass.clone(), signature, involves }
    }

    /// Whether such failures can be told apart only once they are reduced.
    fn needs_reduction(kind: FailureKind, signature: &str) -> bool {
        matches!(kind, FailureKind::WrongCode | FailureKind::Hang | FailureKind::Nondeterminism)
            || signature == Complaint::ABOUT_USER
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
        let Suspect { case, failure: seen, .. } = &failure.suspect;
        let has_signature = self.signature == seen.symptom.signature();
        let is_alike = if Self::needs_reduction(self.kind, &self.signature) {
            runs_its_code && (has_signature || self.kind != FailureKind::InvalidIr)
        } else {
            has_signature && (runs_its_code || self.is_told_by_stack())
                || buckets.contains(&Bucket::of(seen))
        };
        self.kind == seen.kind()
            && is_alike
            && (has_signature || case.patterns().is_none())
            && self.involves.iter().all(|part| failure.parts.contains(part))
    }

    /// A stack is the same bug whichever pass leads to it.
    fn is_told_by_stack(&self) -> bool {
        self.kind == FailureKind::Crash && !self.signature.is_empty()
    }

    /// Whether two reduced cases show one bug.
    pub fn is_same_bug(&self, other: &Self) -> bool {
        (self.kind, &self.signature, &self.involves)
            == (other.kind, &other.signature, &other.involves)
            && (self.pass == other.pass || self.is_told_by_stack())
    }

    /// A file name without its extension, the same on every machine.
    pub fn name(&self) -> String {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(self.involves.iter().chain([&self.signature]).join("\n").as_bytes());
        let pass = self
            .pass
            .iter()
            .map(|pass| pass.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-"));
        let hash = hasher.finish();
        [self.kind.to_string()]
            .into_iter()
            .chain(pass)
            .chain([format!("{:06x}", (hash ^ hash >> 32) & 0xff_ffff)])
            .join("-")
    }
}
