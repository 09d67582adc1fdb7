//! Reductions whose order is the compiler's choice.

use super::format::decompose;
use super::{Flags, FloatOp, Format, Function, IntOp, Number, Operation, truncate};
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
        (combines && operation.flags == Flags::default()).then_some(Self(operation))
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

    /// Whether the result can depend on the order in which `terms` are combined.
    pub fn depends_on_order(self, terms: &[Val]) -> bool {
        let Function::Float(op, format) = self.0.function else { return false };
        let numbers = terms.iter().map(|term| term.as_bits().map(|bits| format.decode(bits)));
        let Some(numbers) = numbers.collect::<Option<Vec<_>>>() else { return true };
        match op {
            _ if numbers.iter().any(|number| number.is_nan()) => false,
            FloatOp::Add => !is_sum_exact(format, &numbers),
            FloatOp::Mul => numbers.len() > 2 && !is_product_exact(format, &numbers),
            _ => false,
        }
    }
}

/// Whether no sum of some of `terms` is rounded.
fn is_sum_exact(format: Format, terms: &[f64]) -> bool {
    // Lowerings may start from +0, which changes a sum of negative zeros.
    if terms.iter().all(|term| *term == 0.0 && term.is_sign_negative()) {
        return terms.is_empty();
    }
    let total: f64 = terms.iter().map(|term| term.abs()).sum();
    if terms.len() <= 2 || !total.is_finite() {
        return terms.len() <= 2;
    }
    let scales = terms.iter().filter(|term| **term != 0.0).map(|&term| decompose(term).1);
    scales.min().is_none_or(|finest| {
        let exponent = (finest + format.precision() as i32).min(format.max_exponent());
        total < libm::scalbn(1.0, exponent)
    })
}

/// Whether no product of some of `factors` is rounded.
fn is_product_exact(format: Format, factors: &[f64]) -> bool {
    let (mut product, mut up, mut down) = (1u64, 0i64, 0i64);
    for &factor in factors.iter().filter(|factor| **factor != 0.0) {
        if !factor.is_finite() {
            return false;
        }
        let (odd, scale) = decompose(factor);
        product = product.saturating_mul(odd);
        up += i64::from(scale.max(0));
        down -= i64::from(scale.min(0));
    }
    let (bits, range) = (product.ilog2(), i64::from(format.max_exponent()));
    bits < format.precision() && up + i64::from(bits) <= range && down < range
}

impl Machine<'_> {
    /// Combines `terms` from the left. The result is unspecified if another order could differ.
    pub(crate) fn reduce(&self, combiner: Combiner, terms: &[Val]) -> Step<Val> {
        let Some((first, rest)) = terms.split_first() else { return Ok(combiner.identity()) };
        let total = rest
            .iter()
            .try_fold(first.clone(), |total, term| self.apply(&combiner.0, &[&total, term]))?;
        Ok(if combiner.depends_on_order(terms) { self.unspecified(total) } else { total })
    }
}
