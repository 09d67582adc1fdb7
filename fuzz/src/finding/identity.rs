//! When two failures are one bug.

use std::collections::BTreeSet;
use std::hash::Hasher;

use irsmith_ir::Module;
use irsmith_oracles::{FailureKind, is_telling};
use itertools::Itertools;

use crate::triage::Suspect;

/// What the reduced cases of one bug have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub kind: FailureKind,
    pub pass: Option<String>,
    /// The stack, the normalised message, or the sort of wrong code.
    pub signature: String,
    /// For wrong code and hangs, whose signatures say little: the ops that the pass went wrong on,
    /// and the names of the options that it needed. For a new fault of MLIR's driver, the calls.
    pub involves: Vec<String>,
}

/// The names of the ops that say something about a module.
pub(crate) fn telling_ops(module: &Module) -> BTreeSet<String> {
    module
        .walk(module.root())
        .filter(|&op| is_telling(module, op))
        .map(|op| module.op_name(op).to_owned())
        .collect()
}

impl Identity {
    pub fn of(Suspect { check, case, failure }: &Suspect) -> Self {
        let mut involves = Vec::new();
        if case.patterns.is_some() {
            involves.clone_from(&failure.touched);
        } else if Self::needs_reduction(failure.kind) {
            let module = &case.module;
            involves = if failure.touched.is_empty() {
                telling_ops(module).into_iter().collect()
            } else {
                failure.touched.clone()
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
            involves.extend(
                check
                    .pipeline
                    .steps
                    .iter()
                    .flat_map(|step| &step.options)
                    .map(|(name, _)| format!("{name}=")),
            );
        }
        Self {
            kind: failure.kind,
            pass: failure.pass.clone(),
            signature: failure.signature.clone(),
            involves,
        }
    }

    /// Whether failures of this kind can be told apart only once they are reduced.
    pub fn needs_reduction(kind: FailureKind) -> bool {
        matches!(kind, FailureKind::WrongCode | FailureKind::Hang | FailureKind::Nondeterminism)
    }

    /// A stack is the same bug whichever pass leads to it.
    fn distinguishing_pass(&self) -> Option<&str> {
        self.pass
            .as_deref()
            .filter(|_| self.kind != FailureKind::Crash || self.signature.is_empty())
    }

    pub fn is_same_bug(&self, other: &Self) -> bool {
        self.key() == other.key()
    }

    fn key(&self) -> (FailureKind, Option<&str>, &str, &[String]) {
        (self.kind, self.distinguishing_pass(), &self.signature, &self.involves)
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
