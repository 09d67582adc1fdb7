//! The numbers on which compilers go wrong, as bit patterns.

use arbitrary::Unstructured;
use irsmith_ir::{FloatKind, Scalar};

use crate::choices::Choices;

pub(crate) fn truncate(bits: u128, width: u32) -> u128 {
    bits & (u128::MAX >> (128 - width.clamp(1, 128)))
}

/// A small or a boundary value.
pub(crate) fn number(u: &mut Unstructured, scalar: Scalar) -> u128 {
    if u.chance(45) { boundary(u, scalar) } else { small(u, scalar) }
}

pub(crate) fn small(u: &mut Unstructured, scalar: Scalar) -> u128 {
    let value = u.one_of(&[0, 1, 2, -1, 3, 1, 4, 0, 5, -2, 7, 8, -3, 2, 6, -7]);
    integer(scalar, value)
}

/// The small integer `value` in any type.
pub(crate) fn integer(scalar: Scalar, value: i64) -> u128 {
    match scalar {
        Scalar::Float(kind) => Format::of(kind).scaled(value, 0),
        _ => truncate(i128::from(value) as u128, scalar.width()),
    }
}

pub(crate) fn boundary(u: &mut Unstructured, scalar: Scalar) -> u128 {
    let width = scalar.width();
    if let Scalar::Float(kind) = scalar {
        return Format::of(kind).boundary(u);
    }
    let min = 1u128 << (width - 1);
    let nudge = |u: &mut Unstructured, bits: u128| {
        bits.wrapping_add_signed(u.one_of(&[0, -1, 1, 0, 2, -2, 3, 0]))
    };
    let bits = match u.below(12) {
        0 | 1 => min,
        2 => min - 1,
        3 => u128::MAX,
        4 => nudge(u, min),
        5 => nudge(u, width.into()),
        6 | 7 => {
            // The edges of narrower types, where a truncation starts to matter.
            let edge = 1u128 << (u.one_of(&[32, 31, 8, 7, 16, 15, 32, 64, 63]) % width);
            let edge = if u.chance(25) { edge.wrapping_neg() } else { edge };
            nudge(u, edge)
        }
        8 => 1 << u.below(width as usize),
        9 => {
            let power = 1u128 << u.below(width as usize);
            u.one_of(&[power - 1, power.wrapping_neg(), !power, power + 1])
        }
        10 => u.between(-130, 130) as u128,
        _ => u.bits(),
    };
    truncate(bits, width)
}

pub(crate) fn negative_zero(kind: FloatKind) -> u128 {
    Format::of(kind).sign()
}

/// A zero, an infinity or a NaN.
pub(crate) fn special(u: &mut Unstructured, kind: FloatKind) -> u128 {
    let format = Format::of(kind);
    u.one_of(&[0, format.infinity(), format.quiet_nan()]) | u.one_of(&[0, format.sign()])
}

/// A value that a rewrite might confuse with `bits`, or that cancels it.
pub(crate) fn neighbour(u: &mut Unstructured, scalar: Scalar, bits: u128) -> u128 {
    let width = scalar.width();
    let sign = 1 << (width - 1);
    let related = match u.below(10) {
        0..=2 => bits,
        3 => bits.wrapping_add(1),
        4 => bits.wrapping_sub(1),
        5 | 6 if matches!(scalar, Scalar::Float(_)) => bits ^ sign,
        5 => bits.wrapping_neg(),
        6 => !bits,
        7 => bits ^ sign,
        _ => bits ^ (1 << (u.one_of(&[32, 8, 16, 32, 64]) % width)),
    };
    truncate(related, width)
}

#[derive(Clone, Copy)]
struct Format {
    exponent_bits: u32,
    fraction_bits: u32,
}

impl Format {
    fn of(kind: FloatKind) -> Self {
        let exponent_bits = match kind {
            FloatKind::F16 => 5,
            FloatKind::F64 => 11,
            FloatKind::F80 | FloatKind::F128 => 15,
            _ => 8.min(kind.width() / 2),
        };
        Self { exponent_bits, fraction_bits: kind.width() - 1 - exponent_bits }
    }

    fn sign(self) -> u128 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    fn infinity(self) -> u128 {
        ((1 << self.exponent_bits) - 1) << self.fraction_bits
    }

    fn quiet_nan(self) -> u128 {
        self.infinity() | (1 << (self.fraction_bits - 1))
    }

    /// `value * 2^exponent`, rounded towards zero and kept finite.
    fn scaled(self, value: i64, exponent: i64) -> u128 {
        let magnitude = u128::from(value.unsigned_abs());
        let Some(top) = magnitude.checked_ilog2() else { return 0 };
        let bias = (1 << (self.exponent_bits - 1)) - 1;
        let biased = (bias + i64::from(top) + exponent).clamp(0, 2 * bias) as u128;
        let fraction = ((magnitude - (1 << top)) << self.fraction_bits) >> top;
        (if value < 0 { self.sign() } else { 0 }) | (biased << self.fraction_bits) | fraction
    }

    fn boundary(self, u: &mut Unstructured) -> u128 {
        let magnitude = match u.below(12) {
            0 | 1 => 0,
            2 => self.infinity(),
            3 => self.quiet_nan(),
            4 => self.infinity() - 1,
            5 => u.one_of(&[1, 1 << self.fraction_bits, (1 << self.fraction_bits) - 1]),
            6 | 7 => self.scaled(u.between(1, 11), -u.between(1, 2)),
            8 | 9 => {
                let exponent = u.one_of(&[-1, 0, 7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64]);
                self.scaled(1, exponent).saturating_add_signed(u.one_of(&[0, -1, 1]))
            }
            10 => self.scaled(u.between(1, 1 << 24), -u.between(14, 26)),
            _ => u.bits() % self.infinity(),
        };
        if u.chance(45) { magnitude | self.sign() } else { magnitude }
    }
}
