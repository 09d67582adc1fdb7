//! The `complex` dialect. A complex number is an aggregate of its two parts.

use crate::arithmetic::{
    Bounded, FastMath, Flags, FloatOp, Format, Function, Operation, Range, fast_math_of, tolerance,
};
use crate::machine::Machine;
use crate::stop::{Halt, Step};
use crate::value::Val;

type Complex = num_complex::Complex64;

#[derive(Clone, Copy, Debug)]
pub(crate) enum ComplexOp {
    Constant,
    Create,
    Part(usize),
    Bitcast,
    /// The same op on each part.
    Partwise(FloatOp),
    Conjugate,
    Multiply,
    Equal(bool),
    /// A function that libraries only approximate, and whether it has a cut along the negative
    /// real axis.
    Approximate(fn(Complex, Complex) -> Complex, bool),
}

impl ComplexOp {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "constant" => Self::Constant,
            "create" => Self::Create,
            "re" => Self::Part(0),
            "im" => Self::Part(1),
            "bitcast" => Self::Bitcast,
            "add" => Self::Partwise(FloatOp::Add),
            "sub" => Self::Partwise(FloatOp::Sub),
            "neg" => Self::Partwise(FloatOp::Neg),
            "conj" => Self::Conjugate,
            "mul" => Self::Multiply,
            "eq" => Self::Equal(true),
            "neq" => Self::Equal(false),
            "div" => Self::Approximate(|a, b| a / b, false),
            "abs" => Self::Approximate(|a, _| a.norm().into(), false),
            "angle" => Self::Approximate(|a, _| a.arg().into(), true),
            "sign" => Self::Approximate(|a, _| a / a.norm(), false),
            "exp" => Self::Approximate(|a, _| a.exp(), false),
            "expm1" => Self::Approximate(|a, _| a.exp() - 1.0, false),
            "log" => Self::Approximate(|a, _| a.ln(), true),
            "log1p" => Self::Approximate(|a, _| (a + 1.0).ln(), true),
            "sqrt" => Self::Approximate(|a, _| a.sqrt(), true),
            "rsqrt" => Self::Approximate(|a, _| a.sqrt().inv(), true),
            "pow" | "powi" => Self::Approximate(|a, b| a.powc(b), true),
            "sin" => Self::Approximate(|a, _| a.sin(), false),
            "cos" => Self::Approximate(|a, _| a.cos(), false),
            "tan" => Self::Approximate(|a, _| a.tan(), false),
            "tanh" => Self::Approximate(|a, _| a.tanh(), false),
            // Which branch it takes is not documented.
            "atan2" => Self::Approximate(|_, _| f64::NAN.into(), true),
            _ => return None,
        })
    }
}

impl Machine<'_> {
    pub(crate) fn complex(&mut self, op: ComplexOp) -> Step {
        let result = match op {
            ComplexOp::Constant => {
                let parts =
                    self.array("value")?.iter().map(|&it| self.ir.as_bits(it).map(Val::bits));
                Val::aggregate(parts.collect::<Option<_>>().ok_or(Halt::Unsupported)?)
            }
            ComplexOp::Create => Val::aggregate(self.get_all(self.operands()).into_vec()),
            ComplexOp::Part(part) => self.parts(0)?[part].clone(),
            ComplexOp::Bitcast => return self.reinterpret_bytes(),
            ComplexOp::Partwise(op) => {
                let operands = (0..self.operands().len()).map(|at| self.parts(at));
                let operands: Vec<_> = operands.collect::<Step<_>>()?;
                let part = |at: usize| {
                    let inputs: Vec<_> = operands.iter().map(|parts| &parts[at]).collect();
                    self.on_parts(op, FastMath::empty(), &inputs)
                };
                Val::aggregate(vec![part(0)?, part(1)?])
            }
            ComplexOp::Conjugate => {
                let [real, imaginary] = self.parts(0)?;
                Val::aggregate(vec![
                    real,
                    self.on_parts(FloatOp::Neg, FastMath::empty(), &[&imaginary])?,
                ])
            }
            ComplexOp::Multiply => self.complex_product()?,
            ComplexOp::Equal(is_equal) => {
                const ORDERED_AND_EQUAL: u8 = 1;
                let ([a, b], [c, d]) = (self.parts(0)?, self.parts(1)?);
                let equal = |x, y| {
                    self.on_parts(FloatOp::Compare(ORDERED_AND_EQUAL), FastMath::empty(), &[x, y])
                };
                match (equal(&a, &c)?, equal(&b, &d)?) {
                    (Val::Bits(x), Val::Bits(y)) => Val::bool((x.0 & y.0 == 1) == is_equal),
                    (Val::Bits(_), unknown) | (unknown, _) => unknown,
                }
            }
            ComplexOp::Approximate(function, has_cut) => {
                self.approximate_complex(function, has_cut)?
            }
        };
        self.define(result)
    }

    fn parts(&self, position: usize) -> Step<[Val; 2]> {
        match self.operand(position)? {
            Val::Aggregate(parts) if parts.len() == 2 => Ok([parts[0].clone(), parts[1].clone()]),
            unknown if unknown.is_unknown() => Ok([unknown.clone(), unknown.clone()]),
            _ => Err(Halt::Unsupported),
        }
    }

    fn part_format(&self) -> Step<Format> {
        let number = crate::arithmetic::Number::of_parts(self.ir, self.operand_type(0)?);
        number.and_then(|it| it.format()).ok_or(Halt::Unsupported)
    }

    fn on_parts(&self, op: FloatOp, freedoms: FastMath, inputs: &[&Val]) -> Step<Val> {
        let flags =
            Flags { fast_math: fast_math_of(self.ir, self.current) | freedoms, ..Flags::default() };
        self.apply(&Operation { function: Function::Float(op, self.part_format()?), flags }, inputs)
    }

    /// The textbook formula, fused or not. Lowerings differ on infinities and NaNs.
    fn complex_product(&self) -> Step<Val> {
        let ([a, b], [c, d], format) = (self.parts(0)?, self.parts(1)?, self.part_format()?);
        let step = |op, x: &Val, y: &Val| self.on_parts(op, FastMath::CONTRACT, &[x, y]);
        let product = |x, y| step(FloatOp::Mul, x, y);
        let parts = vec![
            step(FloatOp::Sub, &product(&a, &c)?, &product(&b, &d)?)?,
            step(FloatOp::Add, &product(&b, &c)?, &product(&a, &d)?)?,
        ];
        let is_finite = |part: &Val| part.as_range(format).is_none_or(Range::is_finite);
        if parts.iter().all(is_finite) {
            return Ok(Val::aggregate(parts));
        }
        Ok(Val::aggregate(parts.into_iter().map(|part| self.unspecified(part)).collect()))
    }

    /// Each part is bounded relative to the modulus, where no formula overflows on the way.
    fn approximate_complex(
        &self,
        function: fn(Complex, Complex) -> Complex,
        has_cut: bool,
    ) -> Step<Val> {
        let (format, mut inputs) = (self.part_format()?, [Complex::ONE; 2]);
        let is_real = self.result_type()?.is_float();
        let whole =
            |parts: [Val; 2]| if is_real { parts[0].clone() } else { Val::aggregate(parts.into()) };
        for (position, input) in inputs.iter_mut().enumerate().take(self.operands().len()) {
            let parts =
                match (self.operand(position)?, self.ir.bit_width(self.operand_type(position)?)) {
                    (Val::Bits(exponent), Some(width @ 1..=128)) => {
                        *input = (crate::arithmetic::signed(exponent.0, width) as f64).into();
                        continue;
                    }
                    _ => self.parts(position)?,
                };
            let numbers =
                parts.each_ref().map(|part| part.as_range(format).and_then(Range::single));
            let [Some(real), Some(imaginary)] = numbers else {
                let unknown = parts.into_iter().find(Val::is_poison).unwrap_or(Val::Unspecified);
                return Ok(whole([unknown.clone(), unknown]));
            };
            *input = Complex::new(real, imaginary);
        }
        let [a, b] = inputs;
        let (exact, moderate) = (function(a, b), format.largest().powf(0.25));
        let is_moderate =
            [a, b, exact].iter().all(|it| (moderate.recip()..moderate).contains(&it.norm()));
        let is_on_cut = has_cut && a.re < 0.0 && a.im == 0.0;
        // An argument of an exponential or an angle is rounded at its own size.
        let error = tolerance(format)
            + 16.0 * format.roundoff() * (a.norm() + b.norm()) * exact.norm().max(1.0);
        let part =
            |value: f64| match Range::of(value).widened(error * exact.norm().max(1.0), format) {
                _ if self.limits.concrete => Val::bits(format.encode(value)),
                Some(range) if is_moderate && !is_on_cut && error < 0.5 => {
                    Bounded::new(format, range, format.nearest(value)).into()
                }
                _ => Val::Unspecified,
            };
        Ok(whole([part(exact.re), part(exact.im)]))
    }
}
