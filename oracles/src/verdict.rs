//! What an oracle says about a case.

use std::fmt;

use irsmith_interp::Place;
use irsmith_ir::{Call, LifetimeError};
use irsmith_passes::Step;
use serde::{Deserialize, Serialize};

/// `Ok` when the case was judged and nothing is wrong.
pub type Verdict<T = ()> = Result<T, Objection>;

/// Why a case did not pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Objection {
    /// It could not be judged, for a reason such as `out-of-fuel`.
    #[error("skipped: {0}")]
    Skipped(&'static str),
    /// It shows a bug.
    #[error(transparent)]
    Failed(Box<Failure>),
}

impl Objection {
    /// The pass refused its input and said so, which is no bug.
    pub const DECLINED: Self = Self::Skipped("declined");
    /// An earlier case ended the batch, at a [`Pace`](crate::Pace) that does not go on.
    pub const NOT_RUN: Self = Self::Skipped("not-run");

    /// The tool does not accept the input.
    pub const REJECTED: Self = Self::Skipped("rejected-input");

    /// Why the case was skipped, if it was.
    pub fn reason(&self) -> Option<&'static str> {
        match self {
            Self::Skipped(reason) => Some(reason),
            Self::Failed(_) => None,
        }
    }

    /// The failure, unless the case was skipped.
    pub fn into_failure(self) -> Option<Failure> {
        match self {
            Self::Failed(failure) => Some(*failure),
            Self::Skipped(_) => None,
        }
    }

    pub(crate) fn map_failure(self, edit: impl FnOnce(Failure) -> Failure) -> Self {
        match self {
            Self::Failed(failure) => edit(*failure).into(),
            skipped => skipped,
        }
    }

    pub(crate) fn blaming(self, step: Option<&Step>) -> Self {
        self.map_failure(|failure| Failure { pass: step.map(|step| step.name.clone()), ..failure })
    }
}

/// The kinds of bug that the oracles tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FailureKind {
    /// The output does not refine the input, or two engines disagree.
    WrongCode,
    /// The target died or panicked.
    Crash,
    /// The output does not verify.
    InvalidIr,
    /// The target did not finish.
    Hang,
    /// Printing and parsing changed the IR.
    RoundTrip,
    /// Two runs on one input differ.
    Nondeterminism,
    /// Undoing a pattern or a conversion left a trace.
    Rollback,
    /// Something was freed twice.
    DoubleFree,
    /// Something was used after it was freed.
    UseAfterFree,
    /// A parent was freed before its children.
    EraseOrder,
    /// Something was never freed.
    Leak,
    /// The conversion driver broke another of its promises.
    DriverContract,
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A bug, as one case shows it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}: {message}\n{detail}")]
#[non_exhaustive]
pub struct Failure {
    /// What kind of bug it is.
    pub kind: FailureKind,
    /// The guilty pass, without options.
    pub pass: Option<String>,
    /// What went wrong, in a line.
    pub message: String,
    /// What stays the same across all the cases that show this bug: a stack, or a message
    /// without names and numbers. Reduction preserves it, and findings are grouped by it.
    pub signature: String,
    /// A diff, a stack or a tool's own words.
    pub detail: String,
    /// The call that shows wrong code.
    pub witness: Option<Witness>,
    /// The faulty output, if there is one to show.
    pub output: Option<String>,
    /// For wrong code, the names of the ops that the pass removed, moved or edited. For a
    /// fault of MLIR's conversion driver that is not known, the functions that were called.
    pub touched: Vec<String>,
}

/// A call on which two programs, or two engines, disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Witness {
    /// The call.
    pub call: Call,
    /// What differs, if both runs ended.
    pub place: Option<Place>,
    /// What the interpreter gives on the input.
    pub expected: String,
    /// What came out.
    pub actual: String,
}

impl Witness {
    pub(crate) fn new(call: &Call, expected: impl Into<String>, actual: impl Into<String>) -> Self {
        Self { call: call.clone(), place: None, expected: expected.into(), actual: actual.into() }
    }
}

impl Failure {
    /// The signature of wrong code that gives a wrong value, as against poison or a trap.
    pub const WRONG_VALUE: &str = "value";
    /// The signature of invalid IR whose message is about some user of a wrong value, such as a
    /// return, and so says nothing of the bug.
    pub const BYSTANDER: &str = "bystander";

    /// A failure whose message is also its signature.
    pub fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            kind,
            pass: None,
            signature: message.clone(),
            message,
            detail: String::new(),
            witness: None,
            output: None,
            touched: Vec::new(),
        }
    }

    pub(crate) fn with_witness(self, witness: Witness) -> Self {
        Self { witness: Some(witness), ..self }
    }

    pub(crate) fn with_output(self, output: String) -> Self {
        Self { output: Some(output), ..self }
    }

    /// Sets the signature.
    #[must_use]
    pub fn with_signature(self, signature: impl Into<String>) -> Self {
        Self { signature: signature.into(), ..self }
    }

    /// Sets the detail.
    #[must_use]
    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }
}

impl From<Failure> for Objection {
    fn from(failure: Failure) -> Self {
        Self::Failed(Box::new(failure))
    }
}

impl From<LifetimeError> for Objection {
    fn from(error: LifetimeError) -> Self {
        let (kind, signature) = match &error {
            LifetimeError::DoubleFree { now, .. } => (FailureKind::DoubleFree, now.as_str()),
            LifetimeError::UseAfterFree { .. } => (FailureKind::UseAfterFree, ""),
            LifetimeError::EraseOrder { now, .. } => (FailureKind::EraseOrder, now.as_str()),
            LifetimeError::Leak { .. } => (FailureKind::Leak, ""),
            _ => (FailureKind::InvalidIr, "use list"),
        };
        Failure::new(kind, error.to_string()).with_signature(signature.trim()).into()
    }
}

/// A unified diff of two texts.
pub fn diff(expected: &str, actual: &str) -> String {
    similar::TextDiff::from_lines(expected, actual)
        .unified_diff()
        .header("expected", "actual")
        .to_string()
}
