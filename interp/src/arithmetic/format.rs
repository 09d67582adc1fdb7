//! The binary floating-point formats. Every value of each is exactly an `f64`.

use irsmith_ir::FloatKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    F16,
    BF16,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    NearestEven,
    Down,
    Up,
    TowardZero,
    NearestAway,
}

/// A finite, non-zero `value` as an odd number and the power of two that scales it.
pub(crate) fn decompose(value: f64) -> (u64, i32) {
    let (field, fraction) = (value.to_bits() >> 52 & 0x7ff, value.to_bits() & ((1 << 52) - 1));
    let significand = if field == 0 { fraction } else { fraction | 1 << 52 };
    let zeros = significand.trailing_zeros();
    (significand >> zeros, field.max(1) as i32 - 1075 + zeros as i32)
}

impl Format {
    pub fn of(kind: FloatKind) -> Option<Self> {
        match kind {
            FloatKind::F16 => Some(Self::F16),
            FloatKind::BF16 => Some(Self::BF16),
            FloatKind::F32 => Some(Self::F32),
            FloatKind::F64 => Some(Self::F64),
            _ => None,
        }
    }

    pub fn width(self) -> u32 {
        match self {
            Self::F16 | Self::BF16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
        }
    }

    /// The bits of the significand, the implicit one included.
    pub fn precision(self) -> u32 {
        match self {
            Self::F16 => 11,
            Self::BF16 => 8,
            Self::F32 => 24,
            Self::F64 => 53,
        }
    }

    /// The exponent of the largest finite values, which is also the bias.
    pub fn max_exponent(self) -> i32 {
        (1 << (self.width() - self.precision() - 1)) - 1
    }

    pub fn sign_bit(self) -> u128 {
        1 << (self.width() - 1)
    }

    fn infinity(self) -> u128 {
        self.sign_bit() - (1 << (self.precision() - 1))
    }

    pub fn is_nan(self, bits: u128) -> bool {
        bits & !self.sign_bit() > self.infinity()
    }

    pub fn is_signalling(self, bits: u128) -> bool {
        self.is_nan(bits) && bits >> (self.precision() - 2) & 1 == 0
    }

    /// The greatest relative error of rounding to nearest.
    pub fn roundoff(self) -> f64 {
        libm::scalbn(1.0, -(self.precision() as i32))
    }

    /// The greatest finite value.
    pub fn largest(self) -> f64 {
        self.decode(self.infinity() - 1)
    }

    /// The least positive value.
    pub fn smallest(self) -> f64 {
        self.decode(1)
    }

    /// `value`, rounded.
    pub fn nearest(self, value: f64) -> f64 {
        self.decode(self.encode(value))
    }

    pub fn is_normal(self, bits: u128) -> bool {
        (1 << (self.precision() - 1)..self.infinity()).contains(&(bits & !self.sign_bit()))
    }

    #[inline]
    pub fn decode(self, bits: u128) -> f64 {
        match self {
            Self::F16 => half::f16::from_bits(bits as u16).to_f64(),
            Self::BF16 => f32::from_bits((bits as u32) << 16).into(),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits as u64),
        }
    }

    /// The nearest value, ties to even.
    #[inline]
    pub fn encode(self, value: f64) -> u128 {
        match self {
            Self::F64 => value.to_bits().into(),
            Self::F32 => (value as f32).to_bits().into(),
            // `half` rounds an `f64` in two steps, which is sometimes off by one.
            Self::F16 | Self::BF16 => self.encode_rounding(value, Rounding::NearestEven),
        }
    }

    pub fn encode_rounding(self, value: f64, rounding: Rounding) -> u128 {
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        if value.is_nan() {
            sign | self.infinity() | 1 << (self.precision() - 2)
        } else if value.is_infinite() {
            sign | self.infinity()
        } else if value == 0.0 {
            sign
        } else {
            let (significand, scale) = decompose(value);
            self.round(sign != 0, significand.into(), scale, rounding)
        }
    }

    /// Rounds `magnitude * 2^scale`, once.
    pub fn round(self, negative: bool, magnitude: u128, scale: i32, rounding: Rounding) -> u128 {
        let sign = if negative { self.sign_bit() } else { 0 };
        let Some(top_bit) = magnitude.checked_ilog2() else { return sign };
        let (fraction_bits, min_exponent) = (self.precision() - 1, 1 - self.max_exponent());
        let exponent = (top_bit as i32 + scale).max(min_exponent);
        let dropped = exponent - fraction_bits as i32 - scale;
        let (kept, half, rest) = match u32::try_from(dropped - 1) {
            Err(_) => (magnitude << -dropped, false, false),
            Ok(below) => {
                let with_half = magnitude.unbounded_shr(below);
                (with_half >> 1, with_half & 1 == 1, magnitude.trailing_zeros() < below)
            }
        };
        let outward = rounding == if negative { Rounding::Down } else { Rounding::Up };
        let (round_up, may_overflow) = match rounding {
            Rounding::NearestEven => (half && (rest || kept & 1 == 1), true),
            Rounding::NearestAway => (half, true),
            _ => (outward && (half || rest), outward),
        };
        // The implicit bit and any carry out of the significand add themselves to the exponent.
        let field = ((exponent - min_exponent) as u128) << fraction_bits;
        sign | (field + kept + u128::from(round_up))
            .min(self.infinity() - u128::from(!may_overflow))
    }
}
