//! Reductions whose order is the compiler's choice.

use super::{FastMath, Flags, FloatOp, Function, IntOp, Number, Operation, truncate};
use crate::machine::Machine;
use crate::stop::{Halt, Step};
use crate::value::Val;

/// A commutative function of two numbers that is associative, up to rounding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Combiner(pub Operation);

impl Combiner {
    pub fn new(operation: Operation) -> Option<Self> {
        use {FloatOp as F, IntOp as I};
        let combines = match operation.function {
            Function::Int(op, _) => {
                matches!(op, I::Add | I::Mul | I::And | I::Or | I::Xor)
                    || matches!(op, I::MinSigned | I::MinUnsigned | I::MaxSigned | I::MaxUnsigned)
            }
            Function::Float(op, _) => {
                matches!(op, F::Add | F::Mul | F::Minimum | F::Maximum | F::MinNum | F::MaxNum)
            }
            _ => false,
        };
        (combines && Flags { fast_math: FastMath::empty(), ..operation.flags } == Flags::default())
            .then_some(Self(operation))
    }

    /// By its name in `#vector.kind<...>`.
    pub fn named(name: &str, number: Number) -> Step<Self> {
        let function = match number {
            Number::Int(width) => {
                let op = match name {
                    "add" => IntOp::Add,
                    "mul" => IntOp::Mul,
                    "and" => IntOp::And,
                    "or" => IntOp::Or,
                    "xor" => IntOp::Xor,
                    "minsi" => IntOp::MinSigned,
                    "minui" => IntOp::MinUnsigned,
                    "maxsi" => IntOp::MaxSigned,
                    "maxui" => IntOp::MaxUnsigned,
                    _ => return Err(Halt::Unsupported),
                };
                Function::Int(op, width)
            }
            Number::Float(format) => {
                let op = match name {
                    "add" => FloatOp::Add,
                    "mul" => FloatOp::Mul,
                    "minimumf" => FloatOp::Minimum,
                    "maximumf" => FloatOp::Maximum,
                    "minnumf" => FloatOp::MinNum,
                    "maxnumf" => FloatOp::MaxNum,
                    _ => return Err(Halt::Unsupported),
                };
                Function::Float(op, format)
            }
        };
        Ok(Self(function.into()))
    }

    /// By its number in `memref.atomic_rmw` and `affine.parallel`. `None` is assignment.
    pub fn numbered(kind: u128, number: Number) -> Step<Option<Self>> {
        let name = match kind {
            0 | 1 => "add",
            2 => "and",
            3 => return Ok(None),
            4 => "maximumf",
            5 => "maxnumf",
            6 => "maxsi",
            7 => "maxui",
            8 => "minimumf",
            9 => "minnumf",
            10 => "minsi",
            11 => "minui",
            12 | 13 => "mul",
            14 => "or",
            15 => "xor",
            _ => return Err(Halt::Unsupported),
        };
        Self::named(name, number).map(Some)
    }

    /// Whether results are rounded, which makes the order matter.
    pub fn rounds(self) -> bool {
        matches!(self.0.function, Function::Float(FloatOp::Add | FloatOp::Mul, _))
    }

    /// The result of reducing nothing.
    pub fn identity(self) -> Val {
        Val::bits(match self.0.function {
            Function::Int(IntOp::Mul, _) => 1,
            Function::Int(IntOp::And | IntOp::MinUnsigned, width) => truncate(u128::MAX, width),
            Function::Int(IntOp::MinSigned, width) => truncate(u128::MAX, width) >> 1,
            Function::Int(IntOp::MaxSigned, width) => 1 << (width - 1),
            Function::Float(op, format) => format.encode(match op {
                FloatOp::Mul => 1.0,
                FloatOp::Minimum => f64::INFINITY,
                FloatOp::Maximum => f64::NEG_INFINITY,
                FloatOp::MinNum | FloatOp::MaxNum => f64::NAN,
                _ => 0.0,
            }),
            _ => 0,
        })
    }
}

impl Machine<'_> {
    /// Combines `terms`, of which there is at least one, from the left.
    pub(crate) fn fold(&self, operation: &Operation, terms: &[Val]) -> Step<Val> {
        let (first, rest) = terms.split_first().ok_or(Halt::Unsupported)?;
        rest.iter().try_fold(first.clone(), |total, term| self.apply(operation, &[&total, term]))
    }

    /// Combines `terms` in any order. Floats give a range if the order can matter.
    pub(crate) fn reduce(&self, mut combiner: Combiner, terms: &[Val]) -> Step<Val> {
        if combiner.rounds() {
            combiner.0.flags.fast_math |= FastMath::REDUCES | FastMath::CONTRACT;
        }
        match (combiner.0.function, terms) {
            (_, []) => Ok(combiner.identity()),
            (Function::Float(FloatOp::Add, format), [only]) => {
                self.apply(&combiner.0, &[only, &Val::bits(format.sign_bit())])
            }
            (Function::Float(FloatOp::MinNum | FloatOp::MaxNum, format), _)
                if terms.iter().filter_map(Val::as_bits).any(|bits| format.is_signalling(bits)) =>
            {
                Ok(self.unspecified(self.fold(&combiner.0, terms)?))
            }
            _ => self.fold(&combiner.0, terms),
        }
    }
}
