//! How far regrouping a float expression can move its value.
//!
//! However sums and products are regrouped or distributed, the result is within
//! `((1 + u)^n - 1) * m` of the real value, where `u` is the unit roundoff, `n` counts the
//! roundings, and `m` is the expression's value with every leaf made positive. That holds unless
//! something overflows, and underflow adds a term of its own.

use super::format::decompose;
use super::{FloatOp, Format, Range};

/// What a value remembers of the ops that made it, all of which may be regrouped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expression {
    /// The results of the grouping that was written.
    pub as_written: Range,
    magnitude: f64,
    /// A bound on every intermediate value, which is at least 1.
    peak: f64,
    /// A power of two of which every term is a multiple, if nothing is known to be rounded.
    grain: Option<i32>,
    roundings: f64,
}

/// The grain of zero, which is coarser than any other and can still be added to.
const ANY_GRAIN: i32 = 1 << 20;

impl Expression {
    pub fn leaf(range: Range) -> Self {
        let magnitude = if range.is_finite() { range.magnitude() } else { f64::INFINITY };
        let grain = match range.single() {
            _ if magnitude == 0.0 => Some(ANY_GRAIN),
            Some(value) if value.is_finite() => Some(decompose(value).1),
            _ => None,
        };
        Self { as_written: range, magnitude, peak: magnitude.max(1.0), grain, roundings: 0.0 }
    }

    /// A leaf whose own rounding may be left out.
    pub fn rounded(range: Range) -> Self {
        Self { grain: None, roundings: 1.0, ..Self::leaf(range) }
    }

    /// `op` on `left` and `right`, which gives `as_written`.
    pub fn combine(op: FloatOp, left: Self, right: Self, as_written: Range) -> Self {
        let grains = left.grain.zip(right.grain);
        let multiplied = (left.roundings + 1.0) * (right.roundings + 1.0);
        match op {
            FloatOp::Add | FloatOp::Sub => Self {
                as_written,
                magnitude: left.magnitude + right.magnitude,
                peak: left.peak + right.peak,
                grain: grains.map(|(a, b)| a.min(b)),
                roundings: left.roundings + right.roundings + 1.0,
            },
            FloatOp::Mul => Self {
                as_written,
                magnitude: left.magnitude * right.magnitude,
                peak: left.peak * right.peak,
                grain: grains.map(|(a, b)| (a + b).clamp(-ANY_GRAIN, ANY_GRAIN)),
                roundings: multiplied,
            },
            FloatOp::Div => {
                let ends = right.as_written.ends().map(f64::abs);
                let least =
                    if right.as_written.has_zero() { 0.0 } else { ends.fold(f64::MAX, f64::min) };
                Self {
                    as_written,
                    magnitude: left.magnitude / least,
                    peak: left.peak * right.peak * least.recip().max(1.0),
                    grain: None,
                    roundings: multiplied + 1.0,
                }
            }
            FloatOp::Neg => Self { as_written, ..left },
            _ => Self::rounded(as_written),
        }
    }

    /// The results of every grouping, unless one may overflow.
    pub fn regrouped(self, format: Format) -> Option<Range> {
        let growth = (self.roundings * format.roundoff()).exp_m1();
        if !(self.as_written.is_finite() && self.peak * (1.0 + growth) < format.largest()) {
            return None;
        }
        let is_exact = self.grain.is_some_and(|grain| {
            self.magnitude < libm::scalbn(1.0, grain + format.precision() as i32)
                && libm::scalbn(1.0, grain) >= format.smallest() * self.peak
        });
        if is_exact {
            return Some(self.as_written);
        }
        let underflow = self.roundings * (self.peak * format.smallest()) * self.peak;
        // The grouping that was written is as far from the real value as any other.
        self.as_written.widened(2.0 * growth * self.magnitude + underflow, format)
    }
}
