//! Bounds on the functions that libraries only approximate.
//!
//! MLIR promises no accuracy for them, and its own expansions lose many digits near a zero of the
//! function. So the bound is loose, and there is none at infinities.

use super::{Format, Range};

/// How a function varies with its first argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Curve {
    /// Monotonic on each side of zero.
    Monotonic,
    /// Periodic, with a slope of at most 1.
    Wave,
    /// Periodic, with poles.
    Tangent,
    /// Nothing is known, so only definite arguments give a bound.
    Other,
}

/// The error that is allowed, relative to the result or to 1, whichever is greater.
pub(crate) fn tolerance(format: Format) -> f64 {
    match format {
        Format::BF16 => 1.0 / 8.0,
        Format::F16 => 1.0 / 32.0,
        Format::F32 | Format::F64 => 1.0 / 256.0,
    }
}

/// `exact` with the tolerance, and with a further error of `extra` on the same scale.
pub(crate) fn loosened(exact: Range, extra: f64, format: Format) -> Option<Range> {
    let error = tolerance(format) + extra;
    if !exact.is_finite() || error >= 0.5 || exact.magnitude() > format.largest() / 4.0 {
        return None;
    }
    exact.widened(error * exact.magnitude().max(1.0), format)
}

/// What an approximation of `function` may give on `inputs`.
pub(super) fn bound(
    function: impl Fn(f64, f64) -> f64,
    curve: Curve,
    inputs: &[Range],
    format: Format,
) -> Option<Range> {
    let (&first, second) = (inputs.first()?, inputs.get(1).map_or(Some(0.0), |it| it.single())?);
    let (low, high) = first.bounds.filter(|_| first.is_finite() && second.is_finite())?;
    let samples = first.samples(std::iter::empty()).into_iter();
    let exact = samples.fold(Range::default(), |range, x| range.with(function(x, second)));
    // No approximation makes a number of what is far outside the domain, or of an overflow.
    match first.single().and(exact.single()) {
        Some(value) if value.is_nan() => return Some(exact),
        Some(value) if value.abs() > format.largest() * 4.0 || value.is_infinite() => {
            return Some(Range::of(f64::INFINITY.copysign(value)));
        }
        _ => {}
    }
    // Reducing an argument to one period costs about as much as rounding it a few times.
    let reduction = 8.0 * format.roundoff() * first.magnitude();
    let extra = match curve {
        Curve::Monotonic => 0.0,
        Curve::Wave => high - low + reduction,
        Curve::Tangent => first.single().map(|_| 2.0 * reduction * exact.magnitude().max(1.0))?,
        // A power is a product of as many factors, or the exponential of such a multiple.
        Curve::Other => first.single().map(|_| 8.0 * format.roundoff() * second.abs())?,
    };
    loosened(exact, extra, format)
}
