//! Integers of 1 to 128 bits, held zero-extended.

use super::{Answer, Flags};
use crate::stop::{Reason, Step, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IntOp {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRightSigned,
    ShiftRightUnsigned,
    MinSigned,
    MinUnsigned,
    MaxSigned,
    MaxUnsigned,
    Carry,
    MulHighSigned,
    MulHighUnsigned,
    Abs,
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    Power,
    Nand,
    SwapBytes,
    ReverseBits,
    AddSaturatingSigned,
    AddSaturatingUnsigned,
    SubSaturatingSigned,
    SubSaturatingUnsigned,
}

/// What a division returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Division {
    Truncated,
    Floor,
    Ceiling,
    Remainder,
}

#[inline]
pub(crate) fn truncate(bits: u128, width: u32) -> u128 {
    bits & (u128::MAX >> (128 - width))
}

#[inline]
pub(crate) fn signed(bits: u128, width: u32) -> i128 {
    ((bits << (128 - width)) as i128) >> (128 - width)
}

pub(crate) fn fits_signed(value: i128, width: u32) -> bool {
    signed(value as u128, width) == value
}

#[inline(always)]
pub(super) fn evaluate(op: IntOp, width: u32, flags: Flags, a: u128, b: u128) -> Answer {
    if (flags.no_signed_wrap | flags.no_unsigned_wrap | flags.exact)
        && breaks_promise(op, width, flags, a, b)
    {
        return Answer::Poison;
    }
    let bits = match op {
        IntOp::Add => a.wrapping_add(b),
        IntOp::Sub => a.wrapping_sub(b),
        IntOp::Mul => a.wrapping_mul(b),
        IntOp::And => a & b,
        IntOp::Or => a | b,
        IntOp::Xor => a ^ b,
        IntOp::ShiftLeft | IntOp::ShiftRightSigned | IntOp::ShiftRightUnsigned
            if b >= width.into() =>
        {
            return Answer::Poison;
        }
        IntOp::ShiftLeft => a << b,
        IntOp::ShiftRightSigned => (signed(a, width) >> b) as u128,
        IntOp::ShiftRightUnsigned => a >> b,
        IntOp::MinSigned => signed(a, width).min(signed(b, width)) as u128,
        IntOp::MinUnsigned => a.min(b),
        IntOp::MaxSigned => signed(a, width).max(signed(b, width)) as u128,
        IntOp::MaxUnsigned => a.max(b),
        IntOp::Carry => (truncate(a.wrapping_add(b), width) < a).into(),
        IntOp::MulHighUnsigned => multiply_high(a, b, width),
        IntOp::MulHighSigned => {
            // Reading a negative factor as unsigned adds 2^width times the other to the product.
            let excess = |factor, other| if signed(factor, width) < 0 { other } else { 0 };
            multiply_high(a, b, width).wrapping_sub(excess(a, b)).wrapping_sub(excess(b, a))
        }
        IntOp::Abs => signed(a, width).unsigned_abs(),
        IntOp::LeadingZeros => (a.leading_zeros() - (128 - width)).into(),
        IntOp::TrailingZeros => a.trailing_zeros().min(width).into(),
        IntOp::CountOnes => a.count_ones().into(),
        IntOp::Power => return power(a, b, width),
        IntOp::Nand => !(a & b),
        IntOp::SwapBytes => a.swap_bytes() >> (128 - width),
        IntOp::ReverseBits => a.reverse_bits() >> (128 - width),
        IntOp::AddSaturatingSigned => {
            saturate(signed(a, width).saturating_add(signed(b, width)), width)
        }
        IntOp::SubSaturatingSigned => {
            saturate(signed(a, width).saturating_sub(signed(b, width)), width)
        }
        IntOp::AddSaturatingUnsigned => a.saturating_add(b).min(truncate(u128::MAX, width)),
        IntOp::SubSaturatingUnsigned => a.saturating_sub(b),
    };
    Answer::Exact(truncate(bits, width))
}

fn saturate(value: i128, width: u32) -> u128 {
    let greatest = i128::MAX >> (128 - width);
    value.clamp(!greatest, greatest) as u128
}

/// The upper or the lower half of `high` and `low` together, after a shift towards it.
pub(super) fn funnel_shift(is_left: bool, width: u32, [high, low, amount]: [u128; 3]) -> u128 {
    let amount = (amount % u128::from(width)) as u32;
    let left = if is_left { amount } else { width - amount };
    truncate(high.unbounded_shl(left) | low.unbounded_shr(width - left), width)
}

/// Whether `nsw`, `nuw` or `exact` is untrue of these operands.
fn breaks_promise(op: IntOp, width: u32, flags: Flags, a: u128, b: u128) -> bool {
    let (x, y) = (signed(a, width), signed(b, width));
    let shift = b.min(127) as u32;
    let (as_signed, as_unsigned) = match op {
        IntOp::Add => (x.checked_add(y), a.checked_add(b)),
        IntOp::Sub => (x.checked_sub(y), a.checked_sub(b)),
        IntOp::Mul => (x.checked_mul(y), a.checked_mul(b)),
        IntOp::ShiftLeft => (
            Some(x << shift).filter(|shifted| shifted >> shift == x),
            Some(a << shift).filter(|shifted| shifted >> shift == a),
        ),
        IntOp::ShiftRightSigned | IntOp::ShiftRightUnsigned => {
            return flags.exact && a.trailing_zeros() < shift;
        }
        IntOp::Or => return flags.exact && a & b != 0,
        IntOp::Abs => return flags.exact && a == 1 << (width - 1),
        IntOp::LeadingZeros | IntOp::TrailingZeros => return flags.exact && a == 0,
        _ => return false,
    };
    flags.no_signed_wrap && !as_signed.is_some_and(|value| fits_signed(value, width))
        || flags.no_unsigned_wrap && as_unsigned.is_none_or(|value| truncate(value, width) != value)
}

/// The upper `width` bits of the unsigned product.
fn multiply_high(a: u128, b: u128, width: u32) -> u128 {
    let (low, high) = a.carrying_mul(b, 0);
    if width == 128 { high } else { high << (128 - width) | low >> width }
}

fn power(base: u128, exponent: u128, width: u32) -> Answer {
    if signed(exponent, width) < 0 {
        return match signed(base, width) {
            0 => Answer::Doubtful(None, "zero is raised to a negative power"),
            1 | -1 => Answer::Exact(if exponent & 1 == 1 { base } else { 1 }),
            _ => Answer::Exact(0),
        };
    }
    let product = (0..128 - exponent.leading_zeros()).rev().fold(1u128, |product, bit| {
        product.wrapping_mul(product).wrapping_mul(if exponent >> bit & 1 == 1 { base } else { 1 })
    });
    Answer::Exact(truncate(product, width))
}

pub(super) fn divide_unsigned(kind: Division, flags: Flags, a: u128, b: u128) -> Step<Answer> {
    require(b != 0, Reason::DivisionByZero)?;
    Ok(match kind {
        _ if flags.exact && !a.is_multiple_of(b) => Answer::Poison,
        Division::Truncated | Division::Floor => Answer::Exact(a / b),
        Division::Ceiling => Answer::Exact(a.div_ceil(b)),
        Division::Remainder => Answer::Exact(a % b),
    })
}

pub(super) fn divide_signed(
    kind: Division,
    width: u32,
    flags: Flags,
    a: u128,
    b: u128,
) -> Step<Answer> {
    require(b != 0, Reason::DivisionByZero)?;
    let (x, y) = (signed(a, width), signed(b, width));
    if y == -1 && a == 1 << (width - 1) {
        // Only the quotient is documented as undefined, but LLVM's `srem` traps here as well.
        require(kind == Division::Remainder, Reason::DivisionOverflow)?;
        return Ok(Answer::Doubtful(Some(0), "the remainder of the minimum value by -1 is taken"));
    }
    let (quotient, remainder) = (x / y, x % y);
    let is_negative = (x < 0) != (y < 0);
    let value = match kind {
        _ if flags.exact && remainder != 0 => return Ok(Answer::Poison),
        Division::Truncated => quotient,
        Division::Floor => quotient - i128::from(remainder != 0 && is_negative),
        Division::Ceiling => quotient + i128::from(remainder != 0 && !is_negative),
        Division::Remainder => remainder,
    };
    Ok(Answer::Exact(truncate(value as u128, width)))
}

/// `predicate` is numbered as in `arith.cmpi`.
#[inline]
pub(super) fn compare(predicate: u8, width: u32, a: u128, b: u128) -> bool {
    let order = match predicate {
        2..=5 => signed(a, width).cmp(&signed(b, width)),
        _ => a.cmp(&b),
    };
    match predicate {
        0 => order.is_eq(),
        1 => order.is_ne(),
        2 | 6 => order.is_lt(),
        3 | 7 => order.is_le(),
        4 | 8 => order.is_gt(),
        _ => order.is_ge(),
    }
}

/// Truncates or extends.
pub(super) fn resize(is_signed: bool, from: u32, to: u32, flags: Flags, a: u128) -> Answer {
    let bits = truncate(if is_signed { signed(a, from) as u128 } else { a }, to);
    let wraps = flags.no_unsigned_wrap && bits != a
        || flags.no_signed_wrap && signed(bits, to) != signed(a, from);
    if wraps { Answer::Poison } else { Answer::Exact(bits) }
}
