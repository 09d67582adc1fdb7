//! Why a case could not be judged.

use std::fmt;

use irsmith_interp::Stop;
use serde::Serialize;

use crate::NotPassed;

/// A case that could not be judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skip {
    /// What it is counted under.
    pub reason: SkipReason,
    /// What the tool or the interpreter said, if anything.
    pub words: String,
}

/// The reasons for skips. `docs/oracles.md` explains them under these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the manual has them")]
pub enum SkipReason {
    // There is no output.
    RejectedInput,
    Declined,
    NoAnchorOp,
    UnreadableOutput,
    NotRun,

    // No call gives the input a result to hold the output to.
    UndefinedBehaviour,
    OutOfFuel,
    LimitExceeded,
    UnsupportedOp,
    Indeterminate,
    NoEntry,
    BadArguments,
    DoubtfulSource,
    DoubtfulIntermediate,

    // The output cannot be held to it.
    Precondition,
    ChangesMeaning,
    DoubtfulOutput,
    UnsupportedOutput,
    SignatureChanged,
    IncomparableResults,

    // The way to machine code.
    NoDefinedCall,
    UnsupportedSignature,
    NotLowered,
    NotCompiled,
    LoweringDisagrees,

    // The probe.
    ToolDied,
    NoConversion,

    // Conversion drivers.
    NoPatterns,
    TooManyRewrites,
    IllegalScript,
    NeedsUnreachableBlocks,
    UnnamedConstant,
    RejectedByMlir,
    WorkerLost,
    FreedomInFolds,
    FreedomInEarlierUses,
    FreedomInSymbols,
    FreedomInCasts,

    // A failure that did not stand.
    NotReproduced,
    ReadOtherwise,
    Slow,
    Interrupted,

    // A part of a test file that is no input.
    ExpectedError,
    NoPipeline,

    // irsmith could not do its part.
    NoOracle,
    NoTool,
    CannotRun,
    Damaged,
    IrsmithPanicked,
}

impl SkipReason {
    /// Whether the output was checked for all that irsmith can tell of such a program or pass, so
    /// that no other input or option would have had it compared.
    pub fn is_inherent(self) -> bool {
        matches!(
            self,
            Self::UnsupportedOp
                | Self::UnsupportedOutput
                | Self::NoEntry
                | Self::ChangesMeaning
                | Self::SignatureChanged
        )
    }

    /// Whether the passes gave valid output, of which only the meaning was not judged.
    pub fn has_output(self) -> bool {
        (Self::UndefinedBehaviour..=Self::IncomparableResults).contains(&self)
    }

    /// This skip, with what was said about it.
    pub fn because(self, words: impl Into<String>) -> NotPassed {
        NotPassed::Skipped(Skip { reason: self, words: words.into() })
    }
}

impl From<SkipReason> for Skip {
    fn from(reason: SkipReason) -> Self {
        Self { reason, words: String::new() }
    }
}

impl From<SkipReason> for NotPassed {
    fn from(reason: SkipReason) -> Self {
        Self::Skipped(reason.into())
    }
}

impl From<&Stop> for SkipReason {
    fn from(stop: &Stop) -> Self {
        match stop {
            Stop::Undefined { .. } => Self::UndefinedBehaviour,
            Stop::OutOfFuel => Self::OutOfFuel,
            Stop::LimitExceeded { .. } => Self::LimitExceeded,
            Stop::Indeterminate { .. } => Self::Indeterminate,
            Stop::NoEntry(_) => Self::NoEntry,
            Stop::BadArguments(_) => Self::BadArguments,
            _ => Self::UnsupportedOp,
        }
    }
}

impl From<Stop> for NotPassed {
    fn from(stop: Stop) -> Self {
        SkipReason::from(&stop).because(stop.to_string())
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.words.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", self.reason, self.words)
    }
}
