//! Float literals to bits and back. As in MLIR, a decimal literal is first read as an `f64`.

use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

use crate::FloatKind;

/// Which bit patterns of a narrow format are not finite numbers.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    Ieee,
    AllOnesIsNan,
    NegativeZeroIsNan,
    None,
}

/// A format of at most 32 bits.
struct Narrow {
    mantissa: i32,
    bias: i32,
    specials: Specials,
    sign: u128,
}

impl Narrow {
    fn of(kind: FloatKind) -> Option<Self> {
        use FloatKind::*;
        let (mantissa, bias, specials) = match kind {
            F16 => (10, 15, Specials::Ieee),
            BF16 => (7, 127, Specials::Ieee),
            TF32 => (10, 127, Specials::Ieee),
            F32 => (23, 127, Specials::Ieee),
            F8E5M2 => (2, 15, Specials::Ieee),
            F8E4M3 => (3, 7, Specials::Ieee),
            F8E3M4 => (4, 3, Specials::Ieee),
            F8E4M3FN => (3, 7, Specials::AllOnesIsNan),
            F8E5M2FNUZ => (2, 16, Specials::NegativeZeroIsNan),
            F8E4M3FNUZ => (3, 8, Specials::NegativeZeroIsNan),
            F8E4M3B11FNUZ => (3, 11, Specials::NegativeZeroIsNan),
            F4E2M1FN => (1, 1, Specials::None),
            F6E2M3FN => (3, 1, Specials::None),
            F6E3M2FN => (2, 3, Specials::None),
            F64 | F80 | F128 | F8E8M0FNU => return None,
        };
        Some(Self { mantissa, bias, specials, sign: 1 << (kind.width() - 1) })
    }

    fn largest(&self) -> u128 {
        match self.specials {
            Specials::Ieee => self.sign - 1 - (1 << self.mantissa),
            Specials::AllOnesIsNan => self.sign - 2,
            Specials::NegativeZeroIsNan | Specials::None => self.sign - 1,
        }
    }

    fn encode(&self, value: f64) -> u128 {
        let exponent = exponent_of(value).clamp(1 - self.bias, 2 * self.bias + 2);
        let digits = (value.abs() * 2f64.powi(self.mantissa - exponent)).round_ties_even();
        let mut magnitude =
            (((exponent + self.bias - 1) as u128) << self.mantissa).saturating_add(digits as u128);
        if magnitude > self.largest() {
            magnitude = self.largest() + u128::from(self.specials != Specials::None);
        }
        let has_sign = magnitude != 0 || self.specials != Specials::NegativeZeroIsNan;
        if value.is_sign_negative() && has_sign { magnitude | self.sign } else { magnitude }
    }

    fn decode(&self, bits: u128) -> Option<f64> {
        let magnitude = bits & (self.sign - 1);
        let is_nan = self.specials == Specials::NegativeZeroIsNan && bits == self.sign;
        if is_nan || magnitude > self.largest() {
            return None;
        }
        let exponent = (magnitude >> self.mantissa).max(1);
        let digits = magnitude - ((exponent - 1) << self.mantissa);
        let value = digits as f64 * 2f64.powi(exponent as i32 - self.bias - self.mantissa);
        Some(if bits & self.sign == 0 { value } else { -value })
    }
}

fn exponent_of(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7ff) as i32 - 1023
}

fn convert<From: FloatConvert<To>, To: Float>(bits: u128) -> u128 {
    From::from_bits(bits).convert(&mut false).value.to_bits()
}

/// The bits of the number of this format that is nearest to `value`.
pub(crate) fn encode(kind: FloatKind, value: f64) -> u128 {
    let bits = value.to_bits().into();
    match kind {
        FloatKind::F80 => convert::<Double, X87DoubleExtended>(bits),
        FloatKind::F128 => convert::<Double, Quad>(bits),
        FloatKind::F8E8M0FNU => (exponent_of(value * (4.0 / 3.0)) + 127).clamp(0, 255) as u128,
        _ => Narrow::of(kind).map_or(bits, |format| format.encode(value)),
    }
}

fn decode(kind: FloatKind, bits: u128) -> Option<f64> {
    let double = |bits: u128| Some(f64::from_bits(bits as u64));
    match kind {
        FloatKind::F64 => double(bits),
        FloatKind::F80 => double(convert::<X87DoubleExtended, Double>(bits)),
        FloatKind::F128 => double(convert::<Quad, Double>(bits)),
        FloatKind::F8E8M0FNU => (bits < 255).then(|| 2f64.powi(bits as i32 - 127)),
        _ => Narrow::of(kind)?.decode(bits),
    }
    .filter(|value| value.is_finite())
}

/// A decimal literal that reads back as exactly these bits, if there is one.
pub(crate) fn decimal(kind: FloatKind, bits: u128) -> Option<String> {
    let value = decode(kind, bits)?;
    let is_exact = |text: &String| text.parse().is_ok_and(|read| encode(kind, read) == bits);
    let scientific = |digits: usize| {
        let text = format!("{value:.digits$e}");
        let (mantissa, exponent) = text.split_once('e')?;
        Some(format!("{mantissa}e{:+03}", exponent.parse::<i32>().ok()?))
    };
    let shortest = || {
        let text = match kind {
            FloatKind::F32 => format!("{:?}", value as f32),
            _ => format!("{value:?}"),
        };
        Some(text).filter(|text| text.contains('.') && is_exact(text))
    };
    scientific(6).filter(is_exact).or_else(shortest).or_else(|| scientific(16).filter(is_exact))
}
