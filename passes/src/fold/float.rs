//! Floating-point arithmetic, in software.

use std::cmp::Ordering;

use irsmith_ir::{Arith, FloatKind, Ir, Kind, Op, Scalar, Type};
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use super::Int;

/// Evaluates `$body` with `$format` as the software float for the type `$ty`.
macro_rules! with_format {
    ($ty:expr, |$format:ident| $body:expr) => {
        with_format!(@ $ty, $format, $body, F16 Half, BF16 BFloat, F32 Single, F64 Double, F128 Quad)
    };
    (@ $ty:expr, $format:ident, $body:expr, $($kind:ident $float:ident),*) => {
        match $ty.scalar() {
            $(Some(Scalar::Float(FloatKind::$kind)) => {
                type $format = $float;
                $body
            })*
            _ => None,
        }
    };
}

/// The result of an op that takes or gives a float.
pub(super) fn evaluate(ir: &Ir, op: Op, inputs: &[u128], from: Type, to: Type) -> Option<u128> {
    let Kind::Arith(kind) = ir.kind(op) else { return None };
    if ir.attribute(op, "roundingmode").is_some() {
        return None;
    }
    match (kind, inputs) {
        (Arith::NegF, &[a]) => with_format!(from, |F| Some(a ^ 1 << (F::BITS - 1))),
        (Arith::SIToFP, &[a]) => {
            with_format!(to, |F| Some(F::from_i128(Int::of(from, a)?.signed()).value.to_bits()))
        }
        (Arith::UIToFP, &[a]) => with_format!(to, |F| Some(F::from_u128(a).value.to_bits())),
        (Arith::FPToSI | Arith::FPToUI, &[a]) => {
            with_format!(from, |F| to_integer(kind, F::from_bits(a), ir.bit_width(to)?))
        }
        (Arith::ExtF | Arith::TruncF, &[a]) => {
            // Widening is exact, so there is still only one rounding.
            let wide: Quad = with_format!(from, |F| Some(convert(F::from_bits(a))))?;
            with_format!(to, |F| Some(convert::<Quad, F>(wide).to_bits()))
        }
        (Arith::CmpF, &[a, b]) => {
            let order =
                with_format!(from, |F| Some(F::from_bits(a).partial_cmp(&F::from_bits(b))))?;
            compare(ir.as_bits(ir.attribute(op, "predicate")?)?, order).map(u128::from)
        }
        (_, &[a, b]) => {
            with_format!(from, |F| binary(kind, F::from_bits(a), F::from_bits(b)).map(F::to_bits))
        }
        _ => None,
    }
}

/// Whether `x op right` is `x` for every `x`.
pub(super) fn is_right_identity(kind: Arith, ty: Type, right: u128) -> bool {
    let identity = with_format!(ty, |F| match kind {
        Arith::AddF => Some((-F::ZERO).to_bits()),
        Arith::SubF => Some(F::ZERO.to_bits()),
        Arith::MulF | Arith::DivF => Some(F::from_u128(1).value.to_bits()),
        _ => None,
    });
    identity == Some(right)
}

fn convert<From: FloatConvert<To>, To: Float>(value: From) -> To {
    value.convert(&mut false).value
}

fn to_integer<F: Float>(kind: Arith, value: F, width: u32) -> Option<u128> {
    let whole = value.round_to_integral(Round::TowardZero).value;
    let magnitude = whole.abs().to_u128(128);
    let largest = match (kind, whole.is_negative()) {
        (Arith::FPToUI, false) => u128::MAX >> (128 - width),
        (Arith::FPToUI, true) => 0,
        (_, negative) => (1 << (width - 1)) - u128::from(!negative),
    };
    let bits = if whole.is_negative() { magnitude.value.wrapping_neg() } else { magnitude.value };
    (magnitude.status == Status::OK && magnitude.value <= largest).then_some(bits)
}

/// Predicates 1 to 7 are false on a NaN, and 8 to 13 are the first six again but true on a NaN.
fn compare(predicate: u128, order: Option<Ordering>) -> Option<bool> {
    let Some(order) = order else { return Some(predicate >= 8) };
    Some(match predicate {
        0 | 14 => false,
        1 | 8 => order.is_eq(),
        2 | 9 => order.is_gt(),
        3 | 10 => order.is_ge(),
        4 | 11 => order.is_lt(),
        5 | 12 => order.is_le(),
        6 | 13 => order.is_ne(),
        7 | 15 => true,
        _ => return None,
    })
}

fn binary<F: Float>(kind: Arith, a: F, b: F) -> Option<F> {
    Some(match kind {
        Arith::AddF => (a + b).value,
        Arith::SubF => (a - b).value,
        Arith::MulF => (a * b).value,
        Arith::DivF => (a / b).value,
        Arith::RemF => a.c_fmod(b).value,
        _ if a.is_signaling() || b.is_signaling() => return None,
        Arith::MaxNumF | Arith::MinNumF if a.is_nan() => b,
        Arith::MaxNumF | Arith::MinNumF if b.is_nan() => a,
        Arith::MaximumF | Arith::MaxNumF => a.maximum(b),
        Arith::MinimumF | Arith::MinNumF => a.minimum(b),
        _ => return None,
    })
}
