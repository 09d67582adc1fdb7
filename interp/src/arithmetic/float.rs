//! Floating-point arithmetic.
//!
//! Narrow formats are computed in `f64` and then rounded. For the basic operations that equals
//! rounding once, because `f64` has more than twice their precision.

use super::format::{Format, Rounding};
use super::integer::{fits_signed, signed, truncate};
use super::{Answer, Curve};

#[derive(Clone, Copy, Debug)]
pub(crate) enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Neg,
    Abs,
    CopySign,
    Minimum,
    Maximum,
    MinNum,
    MaxNum,
    Clamp,
    Sqrt,
    Fma,
    /// `a * b + c`, fused or not.
    MultiplyAdd,
    /// A monotonic function with one right answer.
    Exact(fn(f64) -> f64),
    /// A function that libraries only approximate.
    Approximate(fn(f64, f64) -> f64, Curve),
    /// A power whose exponent is an integer of this width.
    PowerOfInt(u32),
    /// A comparison, numbered as in `arith.cmpf`.
    Compare(u8),
    Test(fn(f64) -> bool),
    IsNormal,
    /// Whether it is in one of the classes of this mask of `llvm.is.fpclass`.
    Class(u16),
}

#[inline]
pub(super) fn evaluate(op: FloatOp, format: Format, [a, b, c]: [u128; 3]) -> Answer {
    let (x, y) = (format.decode(a), format.decode(b));
    let sign = format.sign_bit();
    let value = match op {
        FloatOp::Add => x + y,
        FloatOp::Sub => x - y,
        FloatOp::Mul => x * y,
        FloatOp::Div => x / y,
        FloatOp::Rem => x % y,
        FloatOp::Neg => return Answer::Exact(a ^ sign),
        FloatOp::Abs => return Answer::Exact(a & !sign),
        FloatOp::CopySign => {
            return Answer::open_if(y.is_nan() && !x.is_nan(), a & !sign | b & sign);
        }
        FloatOp::Minimum => minimum(x, y),
        FloatOp::Maximum => -minimum(-x, -y),
        // IEEE 754 has given both answers for a signalling NaN, and LLVM allows both.
        FloatOp::MinNum | FloatOp::MaxNum if x.is_nan() || y.is_nan() => {
            let (nan, other) = if x.is_nan() { (a, b) } else { (b, a) };
            return Answer::either(other, if format.is_signalling(nan) { nan } else { other });
        }
        FloatOp::MinNum | FloatOp::MaxNum if x == y => return Answer::either(b, a),
        FloatOp::MinNum => x.min(y),
        FloatOp::MaxNum => x.max(y),
        FloatOp::Sqrt => x.sqrt(),
        FloatOp::Clamp => {
            let high = format.decode(c);
            let value = -minimum(-minimum(x, high), -y);
            let is_open = value.is_nan() || y > high || value == 0.0 && (y == 0.0 || high == 0.0);
            return Answer::open_if(is_open, format.encode(value));
        }
        FloatOp::Fma => fused_multiply_add(format, x, y, format.decode(c)),
        FloatOp::MultiplyAdd => {
            let z = format.decode(c);
            let fused = format.encode(fused_multiply_add(format, x, y, z));
            let separate = format.encode(format.decode(format.encode(x * y)) + z);
            return Answer::either(fused, separate);
        }
        FloatOp::Exact(function) => function(x),
        FloatOp::Approximate(function, _) => return Answer::Near(format.encode(function(x, y))),
        FloatOp::PowerOfInt(width) => {
            return Answer::Near(format.encode(libm::pow(x, signed(b, width) as f64)));
        }
        FloatOp::Compare(predicate) => return Answer::Exact(compare(predicate, x, y).into()),
        FloatOp::Test(test) => return Answer::Exact(test(x).into()),
        FloatOp::Class(mask) => return classify(mask, format, a),
        FloatOp::IsNormal => return Answer::Exact(format.is_normal(a).into()),
    };
    Answer::Exact(format.encode(value))
}

/// The two lowest bits are the NaNs, and the others go from negative infinity to positive.
fn classify(mask: u16, format: Format, bits: u128) -> Answer {
    let value = format.decode(bits);
    if value.is_nan() {
        return Answer::open_if(matches!(mask & 3, 1 | 2), (mask & 2 != 0).into());
    }
    let size = [value != 0.0, format.is_normal(bits) || value.is_infinite(), value.is_infinite()];
    let size = size.into_iter().filter(|&it| it).count();
    let class = if value.is_sign_negative() { 5 - size } else { 6 + size };
    Answer::Exact((mask >> class & 1).into())
}

fn minimum(x: f64, y: f64) -> f64 {
    if x.is_nan() || y.is_nan() { f64::NAN } else { std::cmp::min_by(x, y, f64::total_cmp) }
}

/// A value that rounds to `format` as the exact `x * y + z` does.
pub(super) fn fused_multiply_add(format: Format, x: f64, y: f64, z: f64) -> f64 {
    if format == Format::F64 {
        return libm::fma(x, y, z);
    }
    // The product is exact. An inexact sum is made odd, so that it cannot pass for a tie.
    let product = x * y;
    let sum = product + z;
    let from_z = sum - product;
    let error = (product - (sum - from_z)) + (z - from_z);
    if !sum.is_finite() || error == 0.0 || sum.to_bits() & 1 == 1 {
        sum
    } else if error > 0.0 {
        sum.next_up()
    } else {
        sum.next_down()
    }
}

fn compare(predicate: u8, x: f64, y: f64) -> bool {
    let Some(order) = x.partial_cmp(&y) else { return predicate >= 8 };
    match predicate {
        1 | 8 => order.is_eq(),
        2 | 9 => order.is_gt(),
        3 | 10 => order.is_ge(),
        4 | 11 => order.is_lt(),
        5 | 12 => order.is_le(),
        6 | 13 => order.is_ne(),
        _ => matches!(predicate, 7 | 15),
    }
}

pub(super) fn from_integer(is_signed: bool, width: u32, format: Format, bits: u128) -> Answer {
    let negative = is_signed && signed(bits, width) < 0;
    let magnitude = if negative { signed(bits, width).unsigned_abs() } else { bits };
    Answer::Exact(format.round(negative, magnitude, 0, Rounding::NearestEven))
}

/// Poison if the value does not fit, as in LLVM.
pub(super) fn to_integer(is_signed: bool, value: f64, width: u32) -> Answer {
    let value = value.trunc();
    let limit = i128::MAX as f64;
    let (bits, fits) = if is_signed {
        let fits = (-limit..limit).contains(&value) && fits_signed(value as i128, width);
        (value as i128 as u128, fits)
    } else {
        let bits = value as u128;
        (bits, (0.0..2.0 * limit).contains(&value) && truncate(bits, width) == bits)
    };
    if fits { Answer::Exact(truncate(bits, width)) } else { Answer::Poison }
}
