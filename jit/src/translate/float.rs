//! Floating-point arithmetic. The 16-bit formats are widened to `f64` for each op.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::{F32, F64, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use irsmith_ir::{Arith, FloatKind, Math};

use super::{Emitted, Translator};
use crate::repr::{INDEX, Repr};
use crate::runtime::numbers;

const DOUBLE: Repr = Repr::Float(FloatKind::F64);

pub(super) fn kind_of(repr: Repr) -> Emitted<FloatKind> {
    match repr {
        Repr::Float(kind) => Some(kind),
        _ => None,
    }
}

/// `asinh` or `acosh`, whose formulas in the standard library overflow where both are `ln(2x)`.
fn area(x: f64, function: fn(f64) -> f64) -> f64 {
    if x > 1e150 { x.ln() + std::f64::consts::LN_2 } else { function(x) }
}

impl Translator<'_, '_> {
    /// A value that the machine can compute with.
    fn unpack(&mut self, repr: Repr, value: Value) -> Emitted<Value> {
        if repr.clif().is_float() { Some(value) } else { self.convert_float(repr, DOUBLE, value) }
    }

    fn pack(&mut self, repr: Repr, value: Value) -> Emitted<Value> {
        if repr.clif().is_float() { Some(value) } else { self.convert_float(DOUBLE, repr, value) }
    }

    /// Calls a function of floats, each widened to `f64`, that gives the bits of its result.
    fn float_helper(
        &mut self,
        [from, to]: [Repr; 2],
        inputs: &[Value],
        function: impl Fn(FloatKind, [f64; 3]) -> u128 + Send + Sync + 'static,
    ) -> Emitted<Value> {
        let (input, output) = (kind_of(from)?, kind_of(to)?);
        Some(self.scalar_helper(to, inputs, move |_, words| {
            Ok(function(output, [(); 3].map(|()| numbers::widen(input, words.bits(from)))))
        }))
    }

    fn library(
        &mut self,
        repr: Repr,
        inputs: &[Value],
        function: fn(f64, f64) -> f64,
    ) -> Emitted<Value> {
        self.float_helper([repr; 2], inputs, move |kind, [x, y, _]| {
            numbers::narrow(kind, function(x, y))
        })
    }

    pub(super) fn convert_float(&mut self, from: Repr, to: Repr, value: Value) -> Emitted<Value> {
        match (from.clif(), to.clif()) {
            _ if from == to => Some(value),
            (F32, F64) => Some(self.ins().fpromote(F64, value)),
            (F64, F32) => Some(self.ins().fdemote(F32, value)),
            _ => self.float_helper([from, to], &[value], |kind, [x, ..]| numbers::narrow(kind, x)),
        }
    }

    pub(super) fn truncate_float(&mut self, from: Repr, to: Repr, value: Value) -> Emitted<Value> {
        match self.attribute("roundingmode").and_then(|mode| self.ir.as_bits(mode)) {
            None | Some(0) => self.convert_float(from, to, value),
            Some(mode) => self.float_helper([from, to], &[value], move |kind, [x, ..]| {
                numbers::narrow_directed(kind, x, mode)
            }),
        }
    }

    pub(super) fn integer_to_float(
        &mut self,
        is_signed: bool,
        from: Repr,
        to: Repr,
        value: Value,
    ) -> Emitted<Value> {
        if from.width() <= 64 && to.clif().is_float() {
            let value = self.resize(is_signed, from, INDEX, value);
            let ins = self.ins();
            return Some(if is_signed {
                ins.fcvt_from_sint(to.clif(), value)
            } else {
                ins.fcvt_from_uint(to.clif(), value)
            });
        }
        let kind = kind_of(to)?;
        Some(self.scalar_helper(to, &[value], move |_, words| {
            let bits = words.bits(from);
            let is_negative = is_signed && from.sign_extend(bits) < 0;
            let magnitude = if is_negative { from.sign_extend(bits).unsigned_abs() } else { bits };
            Ok(numbers::from_integer(kind, is_negative, magnitude))
        }))
    }

    pub(super) fn float_to_integer(
        &mut self,
        is_signed: bool,
        from: Repr,
        to: Repr,
        value: Value,
    ) -> Emitted<Value> {
        if to.width() <= 64 {
            let value = self.unpack(from, value)?;
            let ins = self.ins();
            let value = if is_signed {
                ins.fcvt_to_sint_sat(I64, value)
            } else {
                ins.fcvt_to_uint_sat(I64, value)
            };
            return Some(self.resize(false, INDEX, to, value));
        }
        let kind = kind_of(from)?;
        Some(self.scalar_helper(to, &[value], move |_, words| {
            let value = numbers::widen(kind, words.bits(from));
            Ok(if is_signed { value as i128 as u128 } else { value as u128 })
        }))
    }

    /// An op of `arith` with two float operands and one result of their type.
    pub(super) fn float_binary(
        &mut self,
        kind: Arith,
        repr: Repr,
        a: Value,
        b: Value,
    ) -> Emitted<Value> {
        if kind == Arith::RemF {
            return self.library(repr, &[a, b], libm::fmod);
        }
        let (mut a, mut b) = (self.unpack(repr, a)?, self.unpack(repr, b)?);
        if matches!(kind, Arith::MinNumF | Arith::MaxNumF) {
            let mut or_else = |value, other| {
                let is_nan = self.ins().fcmp(FloatCC::Unordered, value, value);
                self.ins().select(is_nan, other, value)
            };
            (a, b) = (or_else(a, b), or_else(b, a));
        }
        let value = match kind {
            Arith::AddF => self.ins().fadd(a, b),
            Arith::SubF => self.ins().fsub(a, b),
            Arith::MulF => self.ins().fmul(a, b),
            Arith::DivF => self.ins().fdiv(a, b),
            Arith::MinimumF | Arith::MinNumF => self.ins().fmin(a, b),
            Arith::MaximumF | Arith::MaxNumF => self.ins().fmax(a, b),
            _ => return None,
        };
        self.pack(repr, value)
    }

    /// `predicate` is numbered as in `arith.cmpf`.
    pub(super) fn compare_floats(
        &mut self,
        predicate: i64,
        repr: Repr,
        a: Value,
        b: Value,
    ) -> Emitted<Value> {
        // Not every back end has the other conditions, so each is a union or negation of these.
        let (conditions, is_negated): (&[_], _) = match predicate {
            0 | 15 => (&[], predicate == 15),
            1 | 13 => (&[FloatCC::Equal], predicate == 13),
            2 | 12 => (&[FloatCC::GreaterThan], predicate == 12),
            3 | 11 => (&[FloatCC::GreaterThanOrEqual], predicate == 11),
            4 | 10 => (&[FloatCC::LessThan], predicate == 10),
            5 | 9 => (&[FloatCC::LessThanOrEqual], predicate == 9),
            6 | 8 => (&[FloatCC::LessThan, FloatCC::GreaterThan], predicate == 8),
            _ => (&[FloatCC::Ordered], predicate == 14),
        };
        let (a, b) = (self.unpack(repr, a)?, self.unpack(repr, b)?);
        let start = self.constant(Repr::Int(1), is_negated.into());
        Some(conditions.iter().fold(start, |answer, &condition| {
            let holds = self.ins().fcmp(condition, a, b);
            self.ins().bxor(answer, holds)
        }))
    }

    pub(super) fn negate_float(&mut self, repr: Repr, value: Value) -> Emitted<Value> {
        let value = self.unpack(repr, value)?;
        let negated = self.ins().fneg(value);
        self.pack(repr, negated)
    }

    pub(super) fn fused_multiply_add(&mut self, repr: Repr, inputs: &[Value]) -> Emitted<Value> {
        match *inputs {
            [a, b, c] if repr.clif().is_float() => Some(self.ins().fma(a, b, c)),
            _ => self.float_helper([repr; 2], inputs, |kind, [x, y, z]| {
                numbers::fused_multiply_add(kind, x, y, z)
            }),
        }
    }

    /// An op of `math` that is one instruction.
    fn float_instruction(&mut self, kind: Math, repr: Repr, inputs: &[Value]) -> Emitted<Value> {
        let inputs: Vec<_> =
            inputs.iter().map(|&it| self.unpack(repr, it)).collect::<Emitted<_>>()?;
        let value = match (kind, &inputs[..]) {
            (Math::AbsF, &[x]) => self.ins().fabs(x),
            (Math::Ceil, &[x]) => self.ins().ceil(x),
            (Math::Floor, &[x]) => self.ins().floor(x),
            (Math::Trunc, &[x]) => self.ins().trunc(x),
            (Math::RoundEven, &[x]) => self.ins().nearest(x),
            (Math::Sqrt, &[x]) => self.ins().sqrt(x),
            (Math::CopySign, &[x, y]) => self.ins().fcopysign(x, y),
            (Math::ClampF, &[x, low, high]) => {
                let capped = self.ins().fmin(x, high);
                self.ins().fmax(capped, low)
            }
            _ => return None,
        };
        self.pack(repr, value)
    }

    /// Tells the classes of floats apart by where their magnitudes lie as integers.
    fn classify(&mut self, kind: Math, repr: Repr, value: Value) -> Emitted<Value> {
        let infinity = numbers::narrow(kind_of(repr)?, f64::INFINITY);
        let (low, high) = match kind {
            Math::IsFinite => (0, infinity),
            Math::IsInf => (infinity, infinity + 1),
            Math::IsNormal => (1 << infinity.trailing_zeros(), infinity),
            _ => (infinity + 1, 1 << (repr.width() - 1)),
        };
        let (integer, bits) =
            (Repr::Int(repr.width()), self.reinterpret(value, repr.clif().as_int()));
        let magnitude = self.wrap(Repr::Int(repr.width() - 1), bits);
        let (start, span) = (self.constant(integer, low), self.constant(integer, high - low));
        let distance = self.ins().isub(magnitude, start);
        Some(self.ins().icmp(
            cranelift_codegen::ir::condcodes::IntCC::UnsignedLessThan,
            distance,
            span,
        ))
    }

    pub(super) fn math(&mut self, kind: Math, inputs: &[Value]) -> Emitted<Vec<Value>> {
        let (repr, x) = (self.input(0)?, *inputs.first()?);
        let value = match kind {
            Math::AbsI => Some(self.absolute(repr, x)),
            Math::CountLeadingZeros => Some(self.leading_zeros(repr, x)),
            Math::CountTrailingZeros => Some(self.trailing_zeros(repr, x)),
            Math::CtPop => Some(self.ins().popcnt(x)),
            Math::IPowI => self.integer_power(repr, x, *inputs.get(1)?),
            Math::AbsF
            | Math::Ceil
            | Math::Floor
            | Math::Trunc
            | Math::RoundEven
            | Math::Sqrt
            | Math::CopySign
            | Math::ClampF => self.float_instruction(kind, repr, inputs),
            Math::IsFinite | Math::IsInf | Math::IsNaN | Math::IsNormal => {
                self.classify(kind, repr, x)
            }
            Math::Fma => self.fused_multiply_add(repr, inputs),
            Math::FPowI => {
                let (base, exponent) = (
                    self.convert_float(repr, DOUBLE, x)?,
                    self.integer_to_float(true, self.input(1)?, DOUBLE, *inputs.get(1)?)?,
                );
                self.float_helper([DOUBLE, repr], &[base, exponent], |kind, [x, y, _]| {
                    numbers::narrow(kind, x.powf(y))
                })
            }
            Math::Sincos => {
                return Some(
                    [self.math(Math::Sin, inputs)?, self.math(Math::Cos, inputs)?].concat(),
                );
            }
            Math::Round => self.library(repr, inputs, |x, _| libm::round(x)),
            Math::Acos => self.library(repr, inputs, |x, _| x.acos()),
            Math::Acosh => self.library(repr, inputs, |x, _| area(x, f64::acosh)),
            Math::Asin => self.library(repr, inputs, |x, _| x.asin()),
            Math::Asinh => self.library(repr, inputs, |x, _| area(x.abs(), f64::asinh).copysign(x)),
            Math::Atan => self.library(repr, inputs, |x, _| x.atan()),
            Math::Atan2 => self.library(repr, inputs, f64::atan2),
            Math::Atanh => self.library(repr, inputs, |x, _| x.atanh()),
            Math::Cbrt => self.library(repr, inputs, |x, _| x.cbrt()),
            Math::Cos => self.library(repr, inputs, |x, _| x.cos()),
            Math::Cosh => self.library(repr, inputs, |x, _| x.cosh()),
            Math::Erf => self.library(repr, inputs, |x, _| libm::erf(x)),
            Math::Erfc => self.library(repr, inputs, |x, _| libm::erfc(x)),
            Math::Exp => self.library(repr, inputs, |x, _| x.exp()),
            Math::Exp2 => self.library(repr, inputs, |x, _| x.exp2()),
            Math::ExpM1 => self.library(repr, inputs, |x, _| x.exp_m1()),
            Math::Log => self.library(repr, inputs, |x, _| x.ln()),
            Math::Log10 => self.library(repr, inputs, |x, _| x.log10()),
            Math::Log1p => self.library(repr, inputs, |x, _| x.ln_1p()),
            Math::Log2 => self.library(repr, inputs, |x, _| x.log2()),
            Math::PowF => self.library(repr, inputs, f64::powf),
            Math::Rsqrt => self.library(repr, inputs, |x, _| 1.0 / x.sqrt()),
            Math::Sin => self.library(repr, inputs, |x, _| x.sin()),
            Math::Sinh => self.library(repr, inputs, |x, _| x.sinh()),
            Math::Tan => self.library(repr, inputs, |x, _| x.tan()),
            Math::Tanh => self.library(repr, inputs, |x, _| x.tanh()),
        };
        Some(vec![value?])
    }
}
