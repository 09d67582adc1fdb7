//! The ways in which a pattern or a conversion fails.

use irsmith_ir::{Op, Type};

use super::Direction;
use crate::registry::Stop;

/// A broken rule of the driver: the fault of a pattern or callback, never of the driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the variants are")]
pub enum Misuse {
    #[error("an op, block or value was used after it had been erased or replaced")]
    Dead,
    #[error("a cast that the driver made was edited, or used as a position")]
    DriverCast,
    #[error("the op that the conversion started from is in no block")]
    Detached,
    #[error("an op inside a recursively legal op was replaced")]
    InsideLegalOp,
    #[error("a value was replaced twice")]
    ReplacedTwice,
    #[error("a value was replaced by itself")]
    ReplacedByItself,
    #[error("the number of replacements is not the number of values")]
    WrongCount,
    #[error("something was moved or cloned into itself")]
    IntoItself,
    #[error("a block or value was erased while still in use")]
    StillUsed,
    #[error("a region was cloned while it held rewrites that are not committed")]
    PendingRewrites,
    #[error("a pattern without a type converter asked for types to be converted")]
    NoConverter,
    #[error("a pattern succeeded without replacing, erasing or modifying its root")]
    RootUntouched,
    #[error("a pattern failed after editing, or made what cannot be legalized, without rollback")]
    NeedsRollback,
    #[error("only some uses of a value were replaced, which cannot be done with rollback")]
    SomeUses,
    #[error("a materialization gave values of the wrong types")]
    WrongMaterialization,
}

/// Why a pattern did not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RewriteError {
    /// Its edits are undone, and the next pattern is tried.
    #[error("the pattern does not match")]
    NoMatch,
    /// The conversion ends.
    #[error(transparent)]
    Misuse(#[from] Misuse),
}

/// Why a conversion failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum ConversionError {
    #[error("'{name}' could not be legalized")]
    Illegal { op: Op, name: String },
    /// `has_converter` is false if the pattern that called for the cast had no type converter.
    #[error("no {direction} materialization turns {} values into {}", from.len(), to.len())]
    Materialization { direction: Direction, from: Vec<Type>, to: Vec<Type>, has_converter: bool },
    #[error("{misuse}{}", pattern.as_ref().map(|name| format!(", in `{name}`")).unwrap_or_default())]
    Misuse { misuse: Misuse, pattern: Option<String> },
    #[error("patterns kept making ops that need more patterns")]
    TooDeep,
    #[error("the budget of rewrites is used up")]
    OutOfBudget,
}

impl From<Misuse> for ConversionError {
    fn from(misuse: Misuse) -> Self {
        Self::Misuse { misuse, pattern: None }
    }
}

impl From<ConversionError> for Stop {
    fn from(error: ConversionError) -> Self {
        match error {
            ConversionError::TooDeep | ConversionError::OutOfBudget => Self::Diverged,
            ConversionError::Misuse { .. } => Self::Misuse(error.to_string()),
            _ => Self::Declined(error.to_string()),
        }
    }
}
