//! What can go wrong while compiling and while running.

use irsmith_ir::Op;

/// Why a module was not compiled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The module has an op, or an op on a type, that the JIT does not translate.
    #[error("cannot compile {name}")]
    Unsupported {
        /// The op.
        op: Op,
        /// Its name.
        name: String,
    },
    /// The module's regions nest too deep.
    #[error(
        "cannot compile regions that nest deeper than the limit of {}",
        crate::translate::MAX_DEPTH
    )]
    TooDeep,
    /// Cranelift has no back end for this machine.
    #[error("cannot compile for this machine: {0}")]
    UnsupportedHost(String),
    /// Cranelift rejected what it was given, which is a bug in one of the two.
    #[error("Cranelift failed: {0}")]
    Cranelift(String),
}

/// Why compiled code did not return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Trap {
    #[error("division by zero")]
    DivisionByZero,
    #[error("signed division overflow")]
    DivisionOverflow,
    #[error("a loop step is not positive")]
    NonPositiveStep,
    #[error("access out of bounds or after free")]
    BadAccess,
    #[error("double free")]
    DoubleFree,
    #[error("sizes do not fit")]
    ShapeMismatch,
    #[error("failed assertion")]
    FailedAssertion,
    #[error("unreachable code was reached")]
    Unreachable,
    #[error("out of fuel")]
    OutOfFuel,
    #[error("out of stack")]
    OutOfStack,
    #[error("out of memory")]
    OutOfMemory,
    #[error("there is no function of that name with a body")]
    NoEntry,
    #[error("the arguments do not fit the function's signature")]
    BadArguments,
    #[error("the runtime failed")]
    Internal,
}

/// A run that ended in a [`Trap`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{trap}")]
#[non_exhaustive]
pub struct Trapped {
    /// Why it ended.
    pub trap: Trap,
    /// The op that trapped or else its function, if the code had started.
    pub op: Option<Op>,
    /// The output up to there.
    pub printed: String,
}

impl From<Trap> for Trapped {
    fn from(trap: Trap) -> Self {
        Self { trap, op: None, printed: String::new() }
    }
}
