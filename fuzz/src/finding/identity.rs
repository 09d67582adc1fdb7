//! When two failures are one bug.

use std::collections::BTreeSet;
use std::hash::Hasher;

use irsmith_ir::{Module, Op, Traits, Value};
use irsmith_oracles::{Failure, FailureKind, is_telling};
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
pub(crate) fn telling_ops(module: &Module) -> BTreeSet<String> {
    module
        .walk(module.root())
        .filter(|&op| is_telling(module, op))
        .map(|op| module.op_name(op).to_owned())
        .chain(odd_buffers(module))
        .collect()
}

/// `touched`, and the computations that feed those ops. A reducer would have made a parameter of
/// any that did not matter, and a wrong analysis of one op shows in the rewrite of its user.
fn with_producers(module: &Module, touched: &[String]) -> Vec<String> {
    let is_touched = |&op: &Op| touched.iter().any(|name| name == module.op_name(op));
    let operands = module.walk(module.root()).filter(is_touched).flat_map(|op| module.operands(op));
    let producers = operands
        .filter_map(|&value| module.defining_op(value))
        .filter(|&op| is_telling(module, op) && module.traits(op).contains(Traits::ELEMENTWISE));
    let names = producers
        .map(|op| module.op_name(op).to_owned())
        .chain(touched.iter().cloned())
        .chain(odd_buffers(module));
    names.sorted().dedup().collect()
}

impl Identity {
    pub fn of(Suspect { check, case, failure }: &Suspect) -> Self {
        let mut involves = Vec::new();
        if case.patterns.is_some() {
            involves.clone_from(&failure.touched);
        } else if Self::needs_reduction(failure.kind, &failure.signature) {
            let module = &case.module;
            involves = if failure.touched.is_empty() {
                telling_ops(module).into_iter().collect()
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

    /// Whether such failures can be told apart only once they are reduced.
    pub fn needs_reduction(kind: FailureKind, signature: &str) -> bool {
        matches!(kind, FailureKind::WrongCode | FailureKind::Hang | FailureKind::Nondeterminism)
            || signature == Failure::BYSTANDER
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
