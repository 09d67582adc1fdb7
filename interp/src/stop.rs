//! Why a run ends without a result.

use irsmith_ir::{Ir, Kind, Op};

use crate::machine::Machine;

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
    #[error("misaligned access")]
    Misaligned,
    #[error("broken promise")]
    BrokenPromise,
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
    /// An assertion failed, which ends the program and is well defined. The two last fields are
    /// those of an [`Outcome`](crate::Outcome).
    #[error("failed assertion in {site}")]
    Aborted { op: Op, site: String, fuel_used: u64, doubtful: Option<&'static str> },
    /// The program ran for longer than [`Limits`](crate::Limits) allow.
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
    Aborted,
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

impl Machine<'_> {
    /// Blames `halt` on the current op.
    pub(crate) fn stop(&self, halt: Halt) -> Stop {
        let op = if let Halt::UninitializedRead(read) = halt { read } else { self.current };
        let (site, limits) = (site(self.ir, op), self.limits);
        let exceeded = |limit, maximum, site| Stop::LimitExceeded { op, limit, maximum, site };
        match halt {
            Halt::Undefined(reason) => Stop::Undefined { op, reason, site },
            Halt::UninitializedRead(_) => {
                Stop::Undefined { op, reason: Reason::UninitializedRead, site }
            }
            Halt::Aborted => {
                let fuel_used = limits.fuel.saturating_sub(self.fuel.get());
                Stop::Aborted { op, site, fuel_used, doubtful: self.doubtful.get() }
            }
            Halt::OutOfFuel => Stop::OutOfFuel,
            Halt::TooDeep => exceeded("call depth", limits.call_depth as u64, site),
            Halt::TooLarge => exceeded("elements in a value", limits.elements, site),
            Halt::OutOfMemory => exceeded("memory", limits.memory, site),
            Halt::Unsupported => Stop::Unsupported { op, site },
            Halt::Indeterminate => Stop::Indeterminate { op, site },
        }
    }

    /// Ends the program, as a failed assertion does.
    pub(crate) fn abort(&self) -> Halt {
        let may_be_skipped = |op| matches!(self.ir.kind(op), Kind::Tensor(_) | Kind::Linalg(_));
        if self.schedule.is_concurrent() || self.ir.ancestors(self.current).any(may_be_skipped) {
            self.doubt("an assertion fails in code that has no order, or that may not run");
        }
        Halt::Aborted
    }
}

/// The name of `op` and, if it has one, its place in a file: `arith.divsi at a.mlir:3:8`.
pub fn site(ir: &Ir, op: Op) -> String {
    let name = ir.op_name(op);
    let position = ir.source_position(ir.location(op));
    position.map_or_else(|| name.to_owned(), |position| format!("{name} at {position}"))
}
