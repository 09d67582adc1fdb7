//! The float conversions that machines have no instruction for.

use half::{bf16, f16};
use irsmith_ir::FloatKind;

pub(crate) fn widen(kind: FloatKind, bits: u128) -> f64 {
    match kind {
        FloatKind::F16 => f16::from_bits(bits as u16).to_f32().into(),
        FloatKind::BF16 => bf16::from_bits(bits as u16).to_f32().into(),
        FloatKind::F32 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits as u64),
    }
}

/// Rounds to nearest, ties to even.
pub(crate) fn narrow(kind: FloatKind, value: f64) -> u128 {
    // An `f32` that is cut short and marked inexact in its last bit still rounds as `value` does.
    let marked = || {
        let near = value as f32;
        let cut = near.to_bits() - u32::from(f64::from(near).abs() > value.abs());
        f32::from_bits(cut | u32::from(f64::from(near) != value))
    };
    match kind {
        FloatKind::F16 => f16::from_f32(marked()).to_bits().into(),
        FloatKind::BF16 => bf16::from_f32(marked()).to_bits().into(),
        FloatKind::F32 => (value as f32).to_bits().into(),
        _ => value.to_bits().into(),
    }
}

/// Rounds as the `roundingmode` of `arith.truncf` with this number says.
pub(crate) fn narrow_directed(kind: FloatKind, value: f64, mode: u128) -> u128 {
    let nearest = narrow(kind, value);
    let rounded = widen(kind, nearest);
    if rounded == value || value.is_nan() {
        return nearest;
    }
    let inward = nearest - u128::from(rounded.abs() > value.abs());
    let is_outward = match mode {
        1 => value < 0.0,
        2 => value > 0.0,
        3 => false,
        _ => nearest != inward || value == widen(kind, inward).midpoint(widen(kind, inward + 1)),
    };
    inward + u128::from(is_outward)
}

pub(crate) fn from_integer(kind: FloatKind, is_negative: bool, magnitude: u128) -> u128 {
    let shift =
        if kind == FloatKind::F64 { 0 } else { 75u32.saturating_sub(magnitude.leading_zeros()) };
    let marked = (magnitude >> shift | u128::from(magnitude.trailing_zeros() < shift)) << shift;
    narrow(kind, if is_negative { -(marked as f64) } else { marked as f64 })
}

/// `x * y + z` rounded once, for a 16-bit format.
pub(crate) fn fused_multiply_add(kind: FloatKind, x: f64, y: f64, z: f64) -> u128 {
    let (product, sum) = (x * y, x * y + z);
    let (large, small) = if product.abs() > z.abs() { (product, z) } else { (z, product) };
    let lost = small - (sum - large);
    // What the sum lost matters only if that left it on a tie, which the marked bit breaks.
    let is_inexact = sum.is_finite() && lost != 0.0;
    let cut = sum.to_bits() - u64::from(is_inexact && (lost < 0.0) != (sum < 0.0));
    narrow(kind, f64::from_bits(cut | u64::from(is_inexact)))
}
