//! What goes into a target, and what comes out.

use irsmith_ir::{LifetimeError, Module};

use crate::Crash;
use crate::probe::Report;

/// One input of a pipeline.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// The module.
    pub module: &'a Module,
    /// A user's own text of it, for a target that reads text.
    pub text: Option<&'a str>,
}

impl<'a> From<&'a Module> for Input<'a> {
    fn from(module: &'a Module) -> Self {
        Self { module, text: None }
    }
}

/// What became of one input.
#[derive(Debug)]
pub struct Run {
    /// The output, which verifies and shares the input's context, or why there is none.
    pub output: Result<Module, Abort>,
    /// What was seen on the way.
    pub trace: Trace,
}

/// Why a run gave no output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum Abort {
    #[error("the input is rejected: {0}")]
    Rejected(String),
    #[error("a pass declined: {0}")]
    Declined(String),
    #[error("the tool's verifier rejects the output: {message}")]
    VerifierFailed { message: String, diagnostics: String },
    #[error("irsmith's verifier rejects the output: {message}")]
    InvalidOutput { message: String, output: String },
    #[error("irsmith cannot read the output: {0}")]
    Unreadable(String),
    #[error("{}", .0.message)]
    Crashed(Box<Crash>),
    #[error("{0}")]
    Hung(String),
    #[error(transparent)]
    Lifetime(Box<LifetimeError>),
    #[error("a pass misused its driver: {0}")]
    Misuse(String),
    #[error("the types that were taken out are not recovered: {reason}")]
    NotInferred { reason: String, output: String },
    #[error("an earlier input ended the batch")]
    NotRun,
}

impl From<Crash> for Abort {
    fn from(crash: Crash) -> Self {
        Self::Crashed(Box::new(crash))
    }
}

impl From<Box<Crash>> for Abort {
    fn from(crash: Box<Crash>) -> Self {
        Self::Crashed(crash)
    }
}

impl From<LifetimeError> for Abort {
    fn from(error: LifetimeError) -> Self {
        Self::Lifetime(Box::new(error))
    }
}

/// What a target saw while it ran a pipeline on one input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    /// The pass that ran last, or else the last that may have.
    pub last_pass: Option<String>,
    /// How many times output was verified.
    pub verified: u64,
    /// How many passes freed something while lifetimes were watched.
    pub freed: u64,
    /// How many of those freed an op with others inside it.
    pub freed_nested: u64,
    /// How many passes found types again that had been taken out for them.
    pub inferred: u64,
    /// What the probe saw of the patterns.
    pub patterns: Report,
}
