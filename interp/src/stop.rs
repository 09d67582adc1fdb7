//! Why a run ends without a result.

use irsmith_ir::{Ir, Op};

use crate::Limits;

/// A kind of undefined behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Reason {
    #[error("division by zero or by poison")]
    DivisionByZero,
    #[error("signed division overflow")]
    DivisionOverflow,
    #[error("control flow depends on poison")]
    BranchOnPoison,
    #[error("an address or a size is poison")]
    PoisonAddress,
    #[error("a loop step is not positive")]
    NonPositiveStep,
    #[error("out-of-bounds access")]
    OutOfBounds,
    #[error("sizes or strides do not fit")]
    ShapeMismatch,
    #[error("uninitialised read")]
    UninitializedRead,
    #[error("use after free")]
    UseAfterFree,
    #[error("double free")]
    DoubleFree,
    #[error("free of memory that is not on the heap")]
    InvalidFree,
    #[error("write to a constant")]
    WriteToConstant,
    #[error("data race")]
    Race,
    #[error("failed assertion")]
    FailedAssertion,
    #[error("unreachable code was reached")]
    Unreachable,
}

/// Why a run ended without an [`Outcome`](crate::Outcome). A `site` is the op's name and location.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the same throughout")]
pub enum Stop {
    /// The program has undefined behaviour on these arguments.
    #[error("undefined behaviour: {reason} in {site}")]
    Undefined { op: Op, reason: Reason, site: String },
    /// The program ran for longer than [`Limits`] allow.
    #[error("out of fuel")]
    OutOfFuel,
    /// The program needs deeper calls, a larger value or more memory than the limits allow.
    #[error("the limit of {maximum} on {limit} was exceeded in {site}")]
    LimitExceeded { op: Op, limit: &'static str, maximum: u64, site: String },
    /// An op without semantics, or with types that have none, was reached.
    #[error("cannot interpret {site}")]
    Unsupported { op: Op, site: String },
    /// Control flow, a divisor or an address depends on an unspecified value.
    #[error("{site} depends on an unspecified value")]
    Indeterminate { op: Op, site: String },
    /// The module defines no function of this name.
    #[error("there is no function @{0} with a body")]
    NoEntry(String),
    /// The arguments do not fit the function's signature.
    #[error("the arguments do not fit the signature of @{0}")]
    BadArguments(String),
}

/// A [`Stop`] that does not yet say where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Undefined(Reason),
    /// What this op read from unwritten storage has come to matter.
    UninitializedRead(Op),
    OutOfFuel,
    TooDeep,
    TooLarge,
    OutOfMemory,
    Unsupported,
    Indeterminate,
}

pub(crate) type Step<T = ()> = Result<T, Halt>;

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Undefined(reason)
    }
}

/// Undefined behaviour, for `reason`, unless `condition` holds.
#[inline]
pub(crate) fn require(condition: bool, reason: Reason) -> Step {
    if condition { Ok(()) } else { Err(reason.into()) }
}

impl Halt {
    pub fn at(self, ir: &Ir, op: Op, limits: Limits) -> Stop {
        let exceeded =
            |limit, maximum| Stop::LimitExceeded { op, limit, maximum, site: site(ir, op) };
        match self {
            Self::Undefined(reason) => Stop::Undefined { op, reason, site: site(ir, op) },
            Self::UninitializedRead(read) => {
                Self::from(Reason::UninitializedRead).at(ir, read, limits)
            }
            Self::OutOfFuel => Stop::OutOfFuel,
            Self::TooDeep => exceeded("call depth", limits.call_depth as u64),
            Self::TooLarge => exceeded("elements in a value", limits.elements),
            Self::OutOfMemory => exceeded("memory", limits.memory),
            Self::Unsupported => Stop::Unsupported { op, site: site(ir, op) },
            Self::Indeterminate => Stop::Indeterminate { op, site: site(ir, op) },
        }
    }
}

/// The name of `op` and, if it has one, its place in a file: `arith.divsi at a.mlir:3:8`.
pub fn site(ir: &Ir, op: Op) -> String {
    let name = ir.op_name(op);
    let position = ir.source_position(ir.location(op));
    position.map_or_else(|| name.to_owned(), |position| format!("{name} at {position}"))
}
