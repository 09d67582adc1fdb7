//! A bug, as one case shows it.

use std::borrow::Cow;
use std::fmt;

use irsmith_interp::{Place, Reason};
use irsmith_ir::{Call, Type};
use irsmith_targets::Crash;
use irsmith_targets::diagnostics::normalize_message;
use serde::{Deserialize, Serialize};

use crate::conversion::mlir::DriverSymptom;
use crate::{Effect, OracleId};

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
    /// A pattern broke a rule of the rewriter other than rollback.
    PatternContract,
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What went wrong, without what varies between the cases of one bug.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symptom {
    /// The output does not refine the input on a call.
    WrongCode(Divergence, Witness),
    /// The output does not free a buffer on a call.
    BufferLeak(Witness),
    /// The target died or panicked.
    Crash(Box<Crash>),
    /// The target did not finish.
    Hang,
    /// The output does not verify.
    InvalidIr(Complaint),
    /// MLIR's conversion driver did other than it should.
    Driver(DriverSymptom),
    /// Any other promise was broken.
    Broken {
        /// What kind of bug that is.
        kind: FailureKind,
        /// Which promise, in words that are the same for all of its cases.
        signature: String,
    },
}

/// How a wrong program differs from the right one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Divergence {
    /// It gives another value.
    Value,
    /// It gives poison for a value.
    Poison,
    /// It has undefined behaviour.
    Undefined(Reason),
    /// It traps, dies or does not end, as these words say.
    NoResult(String),
}

/// What a verifier says, without names, numbers and types.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Complaint {
    /// It is about the op that is wrong.
    Specific(String),
    /// It is about some user of a wrong value, such as a return, and so says little of the bug.
    AboutUser(String),
    /// The verifier crashed on it, as it does on what is left of a freed op.
    Crashed(Box<Crash>),
}

impl Complaint {
    /// The signature that stands in a finding for a complaint that says little of the bug.
    pub const ABOUT_USER: &str = "bystander";
}

impl Symptom {
    /// What kind of bug it shows.
    pub fn kind(&self) -> FailureKind {
        match self {
            Self::WrongCode(..) => FailureKind::WrongCode,
            Self::BufferLeak(_) => FailureKind::Leak,
            Self::Crash(_) => FailureKind::Crash,
            Self::Hang => FailureKind::Hang,
            Self::InvalidIr(_) => FailureKind::InvalidIr,
            Self::Driver(symptom) => symptom.kind(),
            Self::Broken { kind, .. } => *kind,
        }
    }

    /// It in a line, as a finding stores it.
    pub fn signature(&self) -> Cow<'_, str> {
        match self {
            Self::WrongCode(Divergence::Value, _) => "value".into(),
            Self::WrongCode(Divergence::Poison, _) => "poison".into(),
            Self::WrongCode(Divergence::Undefined(reason), _) => reason.to_string().into(),
            Self::BufferLeak(_) => "buffer".into(),
            Self::Hang => "".into(),
            Self::InvalidIr(Complaint::AboutUser(_) | Complaint::Crashed(_)) => {
                Complaint::ABOUT_USER.into()
            }
            Self::Driver(symptom) => symptom.signature().into(),
            Self::Crash(crash) => (&crash.signature).into(),
            Self::WrongCode(Divergence::NoResult(signature), _)
            | Self::InvalidIr(Complaint::Specific(signature))
            | Self::Broken { signature, .. } => signature.into(),
        }
    }
}

/// A bug, as one case shows it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {message}\n{detail}", symptom.kind())]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong.
    pub symptom: Symptom,
    /// The same for a reader, in a line.
    pub message: String,
    /// The guilty pass, without options.
    pub pass: Option<String>,
    /// The guilty pattern, or `fold OP` for a folder.
    pub pattern: Option<String>,
    /// A diff, a stack or a tool's own words.
    pub detail: String,
    /// The faulty output, if there is one to show.
    pub output: Option<String>,
    /// For wrong code, the names of the ops that the pass removed, moved or edited. For a
    /// fault of MLIR's conversion driver that is not known, the functions that were called.
    pub touched: Vec<String>,
    /// For wrong code, how the output differs from the input.
    pub effects: Vec<Effect>,
    /// For wrong or invalid output, the patterns and folders that fired, if a probe saw the run.
    pub fired: Option<Vec<String>>,
    /// Set if the case is wrong without the pass too, but the way to machine code has that pass.
    pub in_lowering: Option<InLowering>,
}

/// A pass that may be guilty as a part of the lowering to machine code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InLowering {
    /// The oracle that shows the failure with no pass under test.
    pub oracle: OracleId,
    /// The pass.
    pub pass: String,
}

/// A call on which two programs, or two engines, disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Witness {
    /// The call.
    pub call: Call,
    /// The types of its arguments, where those are not the ones that the case's function declares.
    pub parameters: Option<Vec<Type>>,
    /// What differs, if both runs ended.
    pub place: Option<Place>,
    /// What the interpreter gives on the input.
    pub expected: String,
    /// What came out.
    pub actual: String,
}

impl Witness {
    pub(crate) fn new(call: &Call, expected: impl Into<String>, actual: impl Into<String>) -> Self {
        Self {
            call: call.clone(),
            parameters: None,
            place: None,
            expected: expected.into(),
            actual: actual.into(),
        }
    }
}

impl Failure {
    pub(crate) fn new(symptom: Symptom, message: impl Into<String>) -> Self {
        Self {
            symptom,
            message: message.into(),
            pass: None,
            pattern: None,
            detail: String::new(),
            output: None,
            touched: Vec::new(),
            effects: Vec::new(),
            fired: None,
            in_lowering: None,
        }
    }

    /// A broken promise whose `message` is the same for every case.
    pub fn broken(kind: FailureKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self::new(Symptom::Broken { kind, signature: message.clone() }, message)
    }

    /// A broken promise whose `message` has names, numbers or types of the case.
    pub(crate) fn varying(kind: FailureKind, message: String) -> Self {
        Self::new(Symptom::Broken { kind, signature: normalize_message(&message) }, message)
    }

    /// What kind of bug it is.
    pub fn kind(&self) -> FailureKind {
        self.symptom.kind()
    }

    /// The call that shows it, if it takes one.
    pub fn witness(&self) -> Option<&Witness> {
        match &self.symptom {
            Symptom::WrongCode(_, witness) | Symptom::BufferLeak(witness) => Some(witness),
            _ => None,
        }
    }

    pub(crate) fn with_output(self, output: String) -> Self {
        Self { output: Some(output), ..self }
    }

    pub(crate) fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }
}
