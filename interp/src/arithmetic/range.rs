//! Sets of floats, for results that the semantics only bound.

use smallvec::SmallVec;

use super::{Format, Rounding};

/// The floats between two bounds, in the order that has `-0.0` below `0.0`, and perhaps NaN.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Range {
    pub bounds: Option<(f64, f64)>,
    pub may_be_nan: bool,
}

impl Range {
    pub fn of(value: f64) -> Self {
        Self::default().with(value)
    }

    /// The least range that also has `value`.
    pub fn with(self, value: f64) -> Self {
        if value.is_nan() {
            return Self { may_be_nan: true, ..self };
        }
        let (low, high) = self.bounds.unwrap_or((value, value));
        let low = std::cmp::min_by(low, value, f64::total_cmp);
        Self { bounds: Some((low, std::cmp::max_by(high, value, f64::total_cmp))), ..self }
    }

    /// The only value, if there is just one.
    pub fn single(self) -> Option<f64> {
        match self.bounds {
            None => Some(f64::NAN),
            Some((low, high)) => {
                (!self.may_be_nan && low.to_bits() == high.to_bits()).then_some(low)
            }
        }
    }

    pub fn contains(self, value: f64) -> bool {
        match self.bounds {
            _ if value.is_nan() => self.may_be_nan,
            Some((low, high)) => low.total_cmp(&value).is_le() && value.total_cmp(&high).is_le(),
            None => false,
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        other.ends().any(|end| self.contains(end)) || self.ends().any(|end| other.contains(end))
    }

    /// The bounds, and NaN if that is in the set.
    pub fn ends(self) -> impl Iterator<Item = f64> {
        let bounds = self.bounds.into_iter().flat_map(|(low, high)| [low, high]);
        bounds.chain(self.may_be_nan.then_some(f64::NAN))
    }

    pub fn is_finite(self) -> bool {
        self.ends().all(f64::is_finite)
    }

    pub fn has_zero(self) -> bool {
        self.contains(0.0) || self.contains(-0.0)
    }

    /// With both zeros, if it has one.
    pub fn with_either_zero(self) -> Self {
        if self.has_zero() { self.with(0.0).with(-0.0) } else { self }
    }

    /// The greatest absolute value.
    pub fn magnitude(self) -> f64 {
        self.ends().map(f64::abs).fold(0.0, f64::max)
    }

    /// With all values of `format` that are within `error` of it, unless that reaches infinity.
    pub fn widened(self, error: f64, format: Format) -> Option<Self> {
        let (low, high) = self.bounds?;
        let round = |value, rounding| format.decode(format.encode_rounding(value, rounding));
        let low = round((low - error).next_down(), Rounding::Down);
        let high = round((high + error).next_up(), Rounding::Up);
        (low.is_finite() && high.is_finite()).then(|| self.with(low).with(high))
    }

    /// The points at which an op that is monotonic on each side of zero, and on each side of
    /// `others`, has its extremes.
    pub fn samples(self, others: impl Iterator<Item = f64>) -> SmallVec<[f64; 6]> {
        let inner = [-0.0, 0.0].into_iter().chain(others).filter(|&value| self.contains(value));
        let mut samples = SmallVec::<[f64; 6]>::new();
        for value in self.ends().chain(inner) {
            if !samples.iter().any(|known| known.to_bits() == value.to_bits()) {
                samples.push(value);
            }
        }
        samples
    }
}
