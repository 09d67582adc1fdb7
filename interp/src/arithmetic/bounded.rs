//! Float ops that have several allowed results, or whose operands do.
//!
//! The fast-math flags are read as LLVM's language reference defines them. A rewrite needs its
//! flag on every op that it involves, so a value remembers the flagged op that made it, and only
//! a flagged user sees the difference.

use std::rc::Rc;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::approximation::{self, Curve};
use super::reassociation::Expression;
use super::{Answer, FloatOp, Format, Function, Number, Operation, Range, float, signed};
use crate::machine::Machine;
use crate::value::Val;

/// What a bound costs on top of its op, so that fuel goes on standing for time.
const FUEL: u64 = 5;

bitflags::bitflags! {
    /// The freedoms of a float op.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct FastMath: u8 {
        const REASSOC = 1;
        const NNAN = 1 << 1;
        const NINF = 1 << 2;
        const NSZ = 1 << 3;
        const ARCP = 1 << 4;
        const CONTRACT = 1 << 5;
        const AFN = 1 << 6;
        const FAST = (1 << 7) - 1;
        /// Not a flag of MLIR's: the op is a step of a reduction whose order is open.
        const REDUCES = 1 << 7;
    }
}

/// A float of which only the range is known, or which a flagged user may see differently.
#[derive(Clone, Debug)]
pub(crate) struct Bounded {
    pub format: Format,
    pub range: Range,
    /// The value in one run that makes use of the fast-math flags.
    pub witness: f64,
    /// The witnesses of two factors, if a user may take their product without rounding it.
    factors: Option<[f64; 2]>,
    expression: Option<Expression>,
    /// The sum or product that made it and the witnesses of its operands, if it may be regrouped.
    grouping: Option<(FloatOp, [f64; 2])>,
}

impl Bounded {
    pub fn new(format: Format, range: Range, witness: f64) -> Self {
        Self { format, range, witness, factors: None, expression: None, grouping: None }
    }

    /// The bits of the value, if it is definite to an op without flags.
    pub fn definite(&self) -> Option<u128> {
        self.range.single().map(|value| self.format.encode(value))
    }

    fn as_term(&self) -> Expression {
        let is_rounded = |[a, b]: [f64; 2]| libm::fma(a, b, -self.witness) != 0.0;
        match self.expression {
            Some(expression) => expression,
            None if self.factors.is_some_and(is_rounded) => Expression::rounded(self.range),
            None => Expression::leaf(self.range),
        }
    }
}

impl From<Bounded> for Val {
    fn from(bounded: Bounded) -> Self {
        match bounded.definite() {
            Some(bits) if bounded.factors.is_none() && bounded.expression.is_none() => {
                Self::bits(bits)
            }
            _ => Self::Bounded(Rc::new(bounded)),
        }
    }
}

/// One application of an operation to floats. `None` from a method means that there is no bound.
struct Application<'a> {
    function: Function,
    flags: FastMath,
    /// The format of the operands.
    format: Format,
    inputs: SmallVec<[Bounded; 3]>,
    vals: &'a [&'a Val],
}

impl Machine<'_> {
    /// Applies `operation` to scalars, each of which is a number or is bounded.
    pub(super) fn apply_within_bounds(&self, operation: &Operation, vals: &[&Val]) -> Val {
        self.fuel.set(self.fuel.get().saturating_sub(FUEL));
        Application::new(operation, vals).and_then(Application::result).unwrap_or(Val::Unspecified)
    }
}

impl<'a> Application<'a> {
    fn new(operation: &Operation, vals: &'a [&'a Val]) -> Option<Self> {
        let (format, floats) = operation.function.float_operands()?;
        let input = |val: &&Val| match val {
            Val::Bounded(bounded) => Some(Bounded::clone(bounded)),
            _ => val
                .as_bits()
                .map(|bits| format.decode(bits))
                .map(|it| Bounded::new(format, Range::of(it), it)),
        };
        let inputs = vals.iter().take(floats).map(input).collect::<Option<_>>()?;
        let (function, flags) = (operation.function, operation.flags.fast_math);
        Some(Self { function, flags, format, inputs, vals })
    }

    fn op(&self) -> Option<FloatOp> {
        if let Function::Float(op, _) = self.function { Some(op) } else { None }
    }

    /// What `nnan` and `ninf` make of an op with this operand or result, if it breaks them or may.
    fn broken_promise(&self, range: Range) -> Option<Val> {
        let breaks = |value: f64| {
            self.flags.contains(FastMath::NNAN) && value.is_nan()
                || self.flags.contains(FastMath::NINF) && value.is_infinite()
        };
        let is_certain = range.single().is_some();
        range.ends().any(breaks).then_some(if is_certain { Val::Poison } else { Val::Unspecified })
    }

    fn result(self) -> Option<Val> {
        if let Some(broken) = self.inputs.iter().find_map(|it| self.broken_promise(it.range)) {
            return Some(broken);
        }
        let Some(format) = self.function.float_result() else { return self.agreed_answer() };
        let ranges = self.ranges(|input| input.range);
        let (range, expression) = if self.may_regroup() {
            self.regrouped(&ranges, format)?
        } else {
            (self.range_on(&ranges, format)?, None)
        };
        let mut result =
            Bounded { expression, ..Bounded::new(format, range, self.witness(format)) };
        let is_sum = matches!(self.op(), Some(FloatOp::Add));
        // A lowering may start a sum from +0.
        let may_start_from_zero = is_sum && self.flags.contains(FastMath::REDUCES);
        if self.flags.contains(FastMath::NSZ) || may_start_from_zero && range.contains(-0.0) {
            result.range = range.with_either_zero();
        }
        self.remember_operands(&mut result)?;
        Some(self.broken_promise(result.range).unwrap_or_else(|| result.into()))
    }

    fn ranges(&self, range: impl Fn(&Bounded) -> Range) -> SmallVec<[Range; 3]> {
        let ignores_signs = self.flags.contains(FastMath::NSZ);
        let ranges = self.inputs.iter().map(range);
        ranges.map(|it| if ignores_signs { it.with_either_zero() } else { it }).collect()
    }

    /// The answers at every point at which the function may have an extreme.
    fn answers(&self, function: Function, ranges: &[Range]) -> Option<Vec<Answer>> {
        let is_monotonic = !matches!(
            function,
            Function::Float(FloatOp::Rem | FloatOp::IsNormal | FloatOp::Class(_), _)
                | Function::Bitcast { .. }
        );
        let mut samples: [SmallVec<[u128; 6]>; 3] = [smallvec![0], smallvec![0], smallvec![0]];
        for (at, val) in self.vals.iter().enumerate() {
            samples[at] = match (ranges.get(at), val.as_bits()) {
                // The bits of a NaN say whether it signals.
                (None, Some(bits)) | (Some(Range { bounds: None, .. }), Some(bits)) => {
                    smallvec![bits]
                }
                (Some(range), _) => {
                    let (low, high) = range.bounds.unwrap_or_default();
                    let is_regular = is_monotonic && low.is_finite() && high.is_finite();
                    if low != high && !low.is_nan() && !is_regular {
                        return None;
                    }
                    let others = ranges.iter().flat_map(|it| it.ends());
                    range.samples(others).into_iter().map(|it| self.format.encode(it)).collect()
                }
                (None, None) => return None,
            };
        }
        let [a, b, c] = &samples;
        let operation = Operation::from(function);
        itertools::iproduct!(a, b, c)
            .map(|(&a, &b, &c)| operation.evaluate([a, b, c]).ok())
            .collect()
    }

    /// The result of a comparison, or of another function whose result is not a float.
    fn agreed_answer(&self) -> Option<Val> {
        let answers = self.answers(self.function, &self.ranges(|input| input.range))?;
        match answers.into_iter().all_equal_value().ok()? {
            Answer::Exact(bits) => Some(Val::bits(bits)),
            Answer::Poison if self.inputs.iter().all(|it| it.definite().is_some()) => {
                Some(Val::Poison)
            }
            _ => None,
        }
    }

    /// The results on operands in `ranges`, by every freedom but that of regrouping.
    fn range_on(&self, ranges: &[Range], format: Format) -> Option<Range> {
        let may_fuse = self.flags.intersects(FastMath::CONTRACT | FastMath::REASSOC);
        let function = match self.op() {
            Some(FloatOp::Approximate(function, curve)) => {
                let bound = approximation::bound(function, curve, ranges, format);
                // With `afn`, it need only be right where it is a number.
                return bound.filter(|it| it.is_finite() || !self.flags.contains(FastMath::AFN));
            }
            Some(FloatOp::PowerOfInt(width)) => {
                let exponent = Range::of(signed(self.vals.get(1)?.as_bits()?, width) as f64);
                return approximation::bound(
                    libm::pow,
                    Curve::Other,
                    &[ranges[0], exponent],
                    format,
                );
            }
            Some(FloatOp::Fma) if may_fuse => Function::Float(FloatOp::MultiplyAdd, format),
            _ => self.function,
        };
        let mut range = Range::default();
        for answer in self.answers(function, ranges)? {
            range = match answer {
                Answer::Exact(bits) => range.with(format.decode(bits)),
                Answer::Either(a, b) => {
                    range.with(format.decode(a.into())).with(format.decode(b.into()))
                }
                _ => return None,
            };
        }
        for position in 0..self.inputs.len() {
            let other = ranges.iter().rev().nth(position)?;
            for value in other.samples(std::iter::empty()) {
                range = self.fused(position, value, format).map_or(range, |it| range.with(it));
            }
        }
        if self.uses_reciprocal() {
            let [a, b] = [0, 1].map(|at| ranges[at].samples(std::iter::empty()));
            let products = itertools::iproduct!(&a, &b).map(|(&a, &b)| by_reciprocal(a, b, format));
            range = products.fold(range, Range::with);
        }
        let is_estimated = matches!(self.op(), Some(FloatOp::Div | FloatOp::Sqrt));
        if is_estimated && self.flags.contains(FastMath::AFN) {
            range = approximation::loosened(range, 0.0, format)?;
        }
        Some(range)
    }

    fn uses_reciprocal(&self) -> bool {
        self.flags.contains(FastMath::ARCP) && matches!(self.op(), Some(FloatOp::Div))
    }

    /// The result if the operand at `position` is not rounded first, and the other is `other`.
    fn fused(&self, position: usize, other: f64, format: Format) -> Option<f64> {
        let [a, b] =
            self.inputs[position].factors.filter(|_| self.flags.contains(FastMath::CONTRACT))?;
        let value = match (self.function, position) {
            (Function::Float(FloatOp::Add, _), _) => float::fused_multiply_add(format, a, b, other),
            (Function::Float(FloatOp::Sub, _), 0) => {
                float::fused_multiply_add(format, a, b, -other)
            }
            (Function::Float(FloatOp::Sub, _), _) => {
                float::fused_multiply_add(format, -a, b, other)
            }
            (Function::FloatToFloat { .. }, _) => a * b,
            _ => return None,
        };
        Some(format.nearest(value))
    }

    fn may_regroup(&self) -> bool {
        let is_flagged = self.flags.intersects(FastMath::REASSOC | FastMath::REDUCES);
        self.op().is_some() && is_flagged || self.uses_reciprocal()
    }

    fn regrouped(&self, ranges: &[Range], format: Format) -> Option<(Range, Option<Expression>)> {
        let op = self.op()?;
        let mut terms: SmallVec<[_; 3]> = self.inputs.iter().map(Bounded::as_term).collect();
        // Only a polynomial's error is counted from the values as written.
        let is_polynomial = matches!(op, FloatOp::Add | FloatOp::Sub | FloatOp::Mul | FloatOp::Neg);
        let as_written = if is_polynomial {
            self.range_on(&self.ranges(|input| input.as_term().as_written), format)?
        } else {
            terms.iter_mut().zip(ranges).for_each(|(term, &range)| term.as_written = range);
            self.range_on(ranges, format)?
        };
        let expression = Expression::combine(op, terms[0], *terms.last()?, as_written);
        let is_chained = self.inputs.iter().any(|input| input.expression.is_some());
        let is_reduction = !self.flags.intersects(FastMath::REASSOC | FastMath::ARCP);
        let has_nan = self.inputs.iter().any(|input| input.range.bounds.is_none());
        let range = match () {
            () if !is_chained || is_reduction && has_nan => as_written,
            () if is_reduction => expression.regrouped(format)?,
            // Factoring changes the sign of a zero.
            () => expression.regrouped(format)?.with_either_zero(),
        };
        Some((range, Some(expression)))
    }

    /// The result on the witnesses of the operands, in a run that uses a flag wherever it can.
    fn witness(&self, format: Format) -> f64 {
        let witnesses: SmallVec<[_; 3]> = self.inputs.iter().map(|it| it.witness).collect();
        let natural = |operands: &[f64]| {
            let mut bits = [0; 3];
            for (at, val) in self.vals.iter().enumerate() {
                let float = operands.get(at).map(|&value| self.format.encode(value));
                bits[at] = float.or(val.as_bits()).unwrap_or_default();
            }
            let answer = Operation::from(self.function).evaluate(bits).ok();
            answer.and_then(Answer::natural).map_or(f64::NAN, |bits| format.decode(bits))
        };
        let value = match (self.op(), &witnesses[..]) {
            (_, &[a, b]) if self.uses_reciprocal() => by_reciprocal(a, b, format),
            (Some(op), &[a, b]) => {
                let regroup = |(position, other): (usize, f64)| {
                    let (inner, [x, y]) = self.inputs[position].grouping?;
                    let is_same = std::mem::discriminant(&inner) == std::mem::discriminant(&op);
                    (is_same && self.flags.contains(FastMath::REASSOC))
                        .then(|| natural(&[x, natural(&[y, other])]))
                };
                let rewrite =
                    |side: (usize, f64)| self.fused(side.0, side.1, format).or(regroup(side));
                [(0, b), (1, a)]
                    .into_iter()
                    .find_map(rewrite)
                    .unwrap_or_else(|| natural(&witnesses))
            }
            _ => natural(&witnesses),
        };
        let is_estimated = matches!(self.op(), Some(FloatOp::Div | FloatOp::Sqrt));
        if is_estimated && self.flags.contains(FastMath::AFN) {
            return format.nearest(value * (1.0 + 2.0 * format.roundoff()));
        }
        if value == 0.0 && self.flags.contains(FastMath::NSZ) { -value } else { value }
    }

    /// Keeps what a flagged user needs in order to rewrite this op together with itself.
    fn remember_operands(&self, result: &mut Bounded) -> Option<()> {
        let [first, last] = [self.inputs.first()?, self.inputs.last()?];
        let operands = [first.witness, last.witness];
        if let Some(op @ (FloatOp::Add | FloatOp::Mul)) = self.op() {
            result.grouping = self.flags.contains(FastMath::REASSOC).then_some((op, operands));
        }
        let factors = match self.function {
            Function::Float(FloatOp::Neg, _) => first.factors.map(|[a, b]| [-a, b]),
            _ if !self.flags.contains(FastMath::CONTRACT) => None,
            Function::Float(FloatOp::Mul, _) => Some(operands),
            Function::FloatToFloat { from, to, .. } if to.width() < from.width() => {
                Some([first.witness, 1.0])
            }
            _ => None,
        };
        if self.inputs.iter().all(|input| input.range.ends().all_equal()) {
            result.factors = factors;
        } else if factors.is_some() {
            // Rounded outwards, the range holds every product that is not rounded.
            result.range = result.range.widened(0.0, result.format)?;
        }
        Some(())
    }
}

fn by_reciprocal(a: f64, b: f64, format: Format) -> f64 {
    format.nearest(a * format.nearest(b.recip()))
}

impl Function {
    /// The format of the leading operands that are floats, and at most how many they are.
    fn float_operands(self) -> Option<(Format, usize)> {
        match self {
            Self::Float(FloatOp::PowerOfInt(_), format) => Some((format, 1)),
            Self::Float(_, from)
            | Self::FloatToInt { from, .. }
            | Self::FloatToFloat { from, .. }
            | Self::Bitcast { from: Number::Float(from), .. } => Some((from, 3)),
            _ => None,
        }
    }

    fn float_result(self) -> Option<Format> {
        use FloatOp::{Class, Compare, IsNormal, Test};
        match self {
            Self::Float(Compare(_) | Test(_) | IsNormal | Class(_), _) => None,
            Self::Float(_, to) | Self::FloatToFloat { to, .. } => Some(to),
            _ => None,
        }
    }
}
