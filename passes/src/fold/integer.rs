//! Integer arithmetic of 1 to 128 bits.

use std::cmp::Ordering;

use irsmith_ir::{Arith, Index, Ir, Kind, Op, Scalar, Type};

use super::Lanes;

/// An integer that knows its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Int {
    /// Zero above `width`.
    pub bits: u128,
    pub width: u32,
}

impl Int {
    pub fn of(ty: Type, bits: u128) -> Option<Self> {
        match ty.scalar()? {
            Scalar::Float(_) => None,
            scalar => Some(Self { bits, width: scalar.width() }.with(bits)),
        }
    }

    /// The low bits of `bits`, at this width.
    pub fn with(self, bits: u128) -> Self {
        Self { bits: bits & (u128::MAX >> (128 - self.width)), ..self }
    }

    pub fn signed(self) -> i128 {
        let unused = 128 - self.width;
        ((self.bits << unused) as i128) >> unused
    }

    pub fn is_all_ones(self) -> bool {
        self.signed() == -1
    }

    fn is_most_negative(self) -> bool {
        self.bits == 1 << (self.width - 1)
    }
}

/// The `arith` op that an op of either dialect computes as.
pub(super) fn as_arith(kind: Kind) -> Option<Arith> {
    let index = match kind {
        Kind::Arith(op) => return Some(op),
        Kind::Index(op) => op,
        _ => return None,
    };
    Some(match index {
        Index::Add => Arith::AddI,
        Index::And => Arith::AndI,
        Index::CastS => Arith::IndexCast,
        Index::CastU => Arith::IndexCastUI,
        Index::CeilDivS => Arith::CeilDivSI,
        Index::CeilDivU => Arith::CeilDivUI,
        Index::Cmp => Arith::CmpI,
        Index::DivS => Arith::DivSI,
        Index::DivU => Arith::DivUI,
        Index::FloorDivS => Arith::FloorDivSI,
        Index::MaxS => Arith::MaxSI,
        Index::MaxU => Arith::MaxUI,
        Index::MinS => Arith::MinSI,
        Index::MinU => Arith::MinUI,
        Index::Mul => Arith::MulI,
        Index::Or => Arith::OrI,
        Index::RemS => Arith::RemSI,
        Index::RemU => Arith::RemUI,
        Index::Shl => Arith::ShLI,
        Index::ShrS => Arith::ShRSI,
        Index::ShrU => Arith::ShRUI,
        Index::Sub => Arith::SubI,
        Index::XOr => Arith::XOrI,
        Index::BoolConstant | Index::Constant | Index::SizeOf => return None,
    })
}

/// The predicates of `arith.cmpi`, in the order that numbers them.
const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

/// Whether the predicate of a comparison holds for `a` and `b`.
pub(super) fn compare(ir: &Ir, op: Op, a: Int, b: Int) -> Option<bool> {
    let predicate = match ir.attribute(op, "predicate") {
        Some(number) => *PREDICATES.get(ir.as_bits(number)? as usize)?,
        None => ir.enum_cases(ir.attribute(op, "pred")?).next()?.rsplit(' ').next()?,
    };
    let order =
        if predicate.starts_with('s') { a.signed().cmp(&b.signed()) } else { a.bits.cmp(&b.bits) };
    Some(match predicate.trim_start_matches(['s', 'u']) {
        "eq" => order.is_eq(),
        "ne" => order.is_ne(),
        "lt" => order.is_lt(),
        "le" => order.is_le(),
        "gt" => order.is_gt(),
        "ge" => order.is_ge(),
        _ => return None,
    })
}

/// The results of `op` on operands of type `ty`. Bits above the results' width are arbitrary.
pub(super) fn evaluate(ir: &Ir, op: Op, inputs: &[u128], ty: Type) -> Option<Lanes> {
    let kind = as_arith(ir.kind(op))?;
    let a = Int::of(ty, *inputs.first()?)?;
    let Some(b) = inputs.get(1).map(|&bits| a.with(bits)) else {
        return cast(kind, a).map(|bits| Lanes::from_slice(&[bits]));
    };
    Some(match kind {
        Arith::AddUIExtended => {
            let sum = a.with(a.bits.wrapping_add(b.bits)).bits;
            [sum, (sum < a.bits).into()].into()
        }
        Arith::MulUIExtended => [a.bits.wrapping_mul(b.bits), unsigned_high_half(a, b)].into(),
        Arith::MulSIExtended => {
            // Reading a negative factor as unsigned adds the other factor to the high half.
            let excess = |x: Int, y: Int| if x.signed() < 0 { y.bits } else { 0 };
            let excess = excess(a, b).wrapping_add(excess(b, a));
            [a.bits.wrapping_mul(b.bits), unsigned_high_half(a, b).wrapping_sub(excess)].into()
        }
        Arith::CmpI => Lanes::from_slice(&[compare(ir, op, a, b)?.into()]),
        _ => Lanes::from_slice(&[binary(kind, a, b)?]),
    })
}

fn cast(kind: Arith, a: Int) -> Option<u128> {
    match kind {
        Arith::ExtSI | Arith::IndexCast => Some(a.signed() as u128),
        Arith::ExtUI | Arith::IndexCastUI | Arith::TruncI => Some(a.bits),
        _ => None,
    }
}

fn binary(kind: Arith, a: Int, b: Int) -> Option<u128> {
    let shift = || (b.bits < a.width.into()).then_some(b.bits as u32);
    Some(match kind {
        Arith::AddI => a.bits.wrapping_add(b.bits),
        Arith::SubI => a.bits.wrapping_sub(b.bits),
        Arith::MulI => a.bits.wrapping_mul(b.bits),
        Arith::AndI => a.bits & b.bits,
        Arith::OrI => a.bits | b.bits,
        Arith::XOrI => a.bits ^ b.bits,
        Arith::MaxUI => a.bits.max(b.bits),
        Arith::MinUI => a.bits.min(b.bits),
        Arith::MaxSI => a.signed().max(b.signed()) as u128,
        Arith::MinSI => a.signed().min(b.signed()) as u128,
        Arith::ShLI => a.bits << shift()?,
        Arith::ShRUI => a.bits >> shift()?,
        Arith::ShRSI => (a.signed() >> shift()?) as u128,
        Arith::DivUI => a.bits.checked_div(b.bits)?,
        Arith::RemUI => a.bits.checked_rem(b.bits)?,
        Arith::CeilDivUI if b.bits != 0 => a.bits.div_ceil(b.bits),
        _ => signed_division(kind, a, b)? as u128,
    })
}

fn signed_division(kind: Arith, a: Int, b: Int) -> Option<i128> {
    if b.bits == 0 || (a.is_most_negative() && b.is_all_ones()) {
        return None;
    }
    let (quotient, remainder) = (a.signed() / b.signed(), a.signed() % b.signed());
    let cut_off = (remainder.signum() * b.signed().signum()).cmp(&0);
    match kind {
        Arith::DivSI => Some(quotient),
        Arith::RemSI => Some(remainder),
        Arith::CeilDivSI => Some(quotient + i128::from(cut_off == Ordering::Greater)),
        Arith::FloorDivSI => Some(quotient - i128::from(cut_off == Ordering::Less)),
        _ => None,
    }
}

fn unsigned_high_half(a: Int, b: Int) -> u128 {
    let (low, high) = a.bits.carrying_mul(b.bits, 0);
    high << (128 - a.width) | low.checked_shr(a.width).unwrap_or(0)
}
