//! Arithmetic on numbers, and how poison and unspecified values pass through it.

mod approximation;
mod bounded;
mod decode;
mod float;
mod format;
mod integer;
mod range;
mod reassociation;
mod reduction;

pub(crate) use approximation::{Curve, tolerance};
pub(crate) use bounded::{Bounded, FastMath};
pub(crate) use decode::{
    Typed, decode_arith, decode_index, decode_math, decode_math_on, fast_math_of,
};
pub(crate) use float::FloatOp;
pub(crate) use format::{Format, Rounding};
pub(crate) use integer::{Division, IntOp, fits_signed, signed, truncate};
use irsmith_ir::{Context, Scalar, Type, TypeKind};
pub(crate) use range::Range;
pub(crate) use reduction::Combiner;

use crate::llvm::is_llvm;
use crate::machine::Machine;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::Val;

/// A scalar type that has arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Int(u32),
    Float(Format),
}

impl Number {
    /// The scalars that `ty` is made of, however deeply.
    pub fn of(context: &Context, mut ty: Type) -> Option<Self> {
        while ty.scalar().is_none() && context.element_type(ty) != ty {
            ty = context.element_type(ty);
        }
        match ty.scalar() {
            Some(Scalar::Float(kind)) => Format::of(kind).map(Self::Float),
            Some(scalar) => Some(Self::Int(scalar.width())),
            None => context.bit_width(ty).filter(|width| (1..=128).contains(width)).map(Self::Int),
        }
    }

    /// Like [`of`](Self::of), but a complex number is made of its parts.
    pub fn of_parts(context: &Context, ty: Type) -> Option<Self> {
        match *context.type_kind(context.element_type(ty)) {
            TypeKind::Complex(part) => Self::of(context, part),
            _ => Self::of(context, ty),
        }
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Float(format) => format.width(),
        }
    }

    pub fn format(self) -> Option<Format> {
        match self {
            Self::Int(_) => None,
            Self::Float(format) => Some(format),
        }
    }

    pub fn is_nan(self, bits: u128) -> bool {
        self.format().is_some_and(|format| format.is_nan(bits))
    }
}

/// A function of up to three scalars.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Function {
    Int(IntOp, u32),
    Divide { kind: Division, is_signed: bool, width: u32 },
    CompareInts { predicate: u8, width: u32 },
    Resize { is_signed: bool, from: u32, to: u32 },
    Float(FloatOp, Format),
    IntToFloat { is_signed: bool, from: u32, to: Format },
    FloatToInt { is_signed: bool, from: Format, to: u32 },
    FloatToFloat { from: Format, to: Format, rounding: Rounding },
    Bitcast { from: Number, to: Number },
    FunnelShift { is_left: bool, width: u32 },
    Select,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags {
    pub no_signed_wrap: bool,
    pub no_unsigned_wrap: bool,
    /// The op's own promise: `exact`, `disjoint`, `nneg`, or that it is not given its one odd input.
    pub exact: bool,
    pub fast_math: FastMath,
}

/// What an elementwise op does for one of its results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operation {
    pub function: Function,
    pub flags: Flags,
}

impl From<Function> for Operation {
    fn from(function: Function) -> Self {
        Self { function, flags: Flags::default() }
    }
}

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)] // Or the tag would be 128 bits wide, and slow to test.
enum Answer {
    Exact(u128),
    Poison,
    /// One of several allowed results.
    Open(u128),
    /// Either of two floats, the first of which is the natural one.
    Either(u64, u64),
    /// A float that is near this one.
    Near(u128),
    /// Not documented. This, or else poison, is what the usual lowering gives.
    Doubtful(Option<u128>, &'static str),
}

impl Answer {
    fn open_if(is_open: bool, bits: u128) -> Self {
        if is_open { Self::Open(bits) } else { Self::Exact(bits) }
    }

    fn either(natural: u128, other: u128) -> Self {
        if natural == other {
            Self::Exact(natural)
        } else {
            Self::Either(natural as u64, other as u64)
        }
    }

    /// What a machine would give, unless that is poison.
    fn natural(self) -> Option<u128> {
        match self {
            Self::Exact(bits) | Self::Open(bits) | Self::Near(bits) => Some(bits),
            Self::Either(bits, _) => Some(bits.into()),
            Self::Poison => None,
            Self::Doubtful(bits, _) => bits,
        }
    }
}

impl Operation {
    /// Whether it gives no poison of its own, whatever the operands.
    pub fn is_total(&self) -> bool {
        use IntOp::{Add, And, Mul, Or, Sub, Xor};
        self.flags == Flags::default()
            && matches!(
                self.function,
                Function::Int(Add | And | Mul | Or | Sub | Xor, _)
                    | Function::CompareInts { .. }
                    | Function::Resize { .. }
                    | Function::Select
            )
    }

    /// The result, if there is just one and nothing is in doubt.
    #[inline]
    pub fn exactly(&self, inputs: [u128; 3]) -> Option<u128> {
        match self.evaluate(inputs) {
            Ok(Answer::Exact(bits)) if self.flags.fast_math.is_empty() => Some(bits),
            _ => None,
        }
    }

    #[inline(always)]
    fn evaluate(&self, inputs: [u128; 3]) -> Step<Answer> {
        let ([a, b, c], flags) = (inputs, self.flags);
        Ok(match self.function {
            Function::Int(op, width) => integer::evaluate(op, width, flags, a, b),
            Function::Divide { kind, is_signed: true, width } => {
                return integer::divide_signed(kind, width, flags, a, b);
            }
            Function::Divide { kind, .. } => return integer::divide_unsigned(kind, flags, a, b),
            Function::CompareInts { predicate, width } => {
                Answer::Exact(integer::compare(predicate, width, a, b).into())
            }
            Function::Resize { from, .. } | Function::IntToFloat { from, .. }
                if flags.exact && signed(a, from) < 0 =>
            {
                Answer::Poison
            }
            Function::FunnelShift { is_left, width } => {
                Answer::Exact(integer::funnel_shift(is_left, width, inputs))
            }
            Function::Resize { is_signed, from, to } => {
                integer::resize(is_signed, from, to, flags, a)
            }
            Function::Float(op, format) => float::evaluate(op, format, inputs),
            Function::IntToFloat { is_signed, from, to } => {
                float::from_integer(is_signed, from, to, a)
            }
            Function::FloatToInt { is_signed, from, to } => {
                float::to_integer(is_signed, from.decode(a), to)
            }
            Function::FloatToFloat { from, to, rounding } => {
                Answer::Exact(to.encode_rounding(from.decode(a), rounding))
            }
            Function::Bitcast { from, to } => Answer::open_if(from != to && from.is_nan(a), a),
            Function::Select => Answer::Exact(if a == 1 { b } else { c }),
        })
    }
}

impl Machine<'_> {
    /// Applies `operation` to scalars, or to each element of vectors or tensors.
    #[inline]
    pub(crate) fn apply(&self, operation: &Operation, inputs: &[&Val]) -> Step<Val> {
        let mut bits = [0; 3];
        for (bits, input) in bits.iter_mut().zip(inputs) {
            match input.as_bits() {
                Some(known) => *bits = known,
                None => return self.apply_to_non_numbers(operation, inputs),
            }
        }
        Ok(match operation.evaluate(bits)? {
            Answer::Exact(bits) if operation.flags.fast_math.is_empty() => Val::bits(bits),
            Answer::Poison => Val::Poison,
            Answer::Open(bits) => self.unspecified(Val::bits(bits)),
            // LLVM's reference settles what MLIR's documentation leaves open.
            Answer::Doubtful(..) if is_llvm(self.ir, self.current) => {
                return Err(Reason::DivisionOverflow.into());
            }
            Answer::Doubtful(bits, why) => {
                self.doubt(why);
                bits.map_or(Val::Poison, Val::bits)
            }
            answer if self.limits.concrete => answer.natural().map_or(Val::Poison, Val::bits),
            _ => self.apply_within_bounds(operation, inputs),
        })
    }

    fn apply_to_non_numbers(&self, operation: &Operation, inputs: &[&Val]) -> Step<Val> {
        if let (Function::Select, [Val::Bits(condition), yes, no]) = (operation.function, inputs) {
            // As an elementwise op it needs equal shapes, yet `scf.if` is canonicalized to it.
            if let (Ok(yes), Ok(no)) = (yes.as_shaped(), no.as_shaped())
                && yes.shape != no.shape
            {
                self.doubt("a select chooses between tensors of different shapes");
            }
            return Ok(Val::clone(if { condition.0 } == 1 { yes } else { no }));
        }
        if let Some(shaped) = inputs.iter().find_map(|input| input.as_shaped().ok()) {
            return self.apply_to_elements(operation, inputs, &shaped.shape);
        }
        match (operation.function, inputs) {
            // Whatever unwritten bits are taken for, these come to the same.
            (Function::Select, [Val::Uninitialized(_), yes, no])
                if yes.as_bits().is_some() && yes.as_bits() == no.as_bits() =>
            {
                return Ok(Val::clone(yes));
            }
            (
                Function::Int(IntOp::And | IntOp::Mul, _),
                [Val::Uninitialized(_), other] | [other, Val::Uninitialized(_)],
            ) if other.as_bits() == Some(0) => return Ok(Val::bits(0)),
            (Function::Select, [condition, chosen, _]) => {
                if matches!(chosen, Val::MemRef(_)) {
                    self.doubt("poison chooses between buffers");
                }
                return Ok(if condition.is_poison() {
                    Val::clone(condition)
                } else {
                    Val::Unspecified
                });
            }
            (Function::Divide { is_signed, width, .. }, [_, divisor]) => {
                let divisor = divisor.definite(Reason::DivisionByZero)?;
                require(divisor != 0, Reason::DivisionByZero)?;
                if is_signed && signed(divisor, width) == -1 {
                    self.doubt("a value that may be the minimum is divided by -1");
                }
            }
            _ => {}
        }
        let mut result = Val::Unspecified;
        for &input in inputs {
            match input {
                Val::Bits(_) | Val::Unspecified | Val::Bounded(_) | Val::Address(_) => {}
                // Masking can make something definite of unwritten bits, though not of poison.
                Val::Uninitialized(_)
                    if !self.limits.concrete
                        && matches!(
                            operation.function,
                            Function::Int(IntOp::And | IntOp::Or, _)
                        ) => {}
                Val::Poison => result = Val::Poison,
                Val::Uninitialized(_) => result = input.read_by(self.current),
                _ => return Err(Halt::Unsupported),
            }
        }
        match inputs.iter().find(|input| input.as_bits().is_none()) {
            _ if inputs.iter().any(|input| input.is_unknown()) => Ok(result),
            Some(Val::Address(_)) => self.apply_to_addresses(operation, inputs),
            _ => Ok(self.apply_within_bounds(operation, inputs)),
        }
    }

    fn apply_to_elements(
        &self,
        operation: &Operation,
        inputs: &[&Val],
        shape: &[i64],
    ) -> Step<Val> {
        let same_shape = |input: &&Val| input.as_shaped().map_or(true, |it| *it.shape == *shape);
        require(inputs.iter().all(same_shape), Reason::ShapeMismatch)?;
        let elements = (0..self.reserve(shape)?).map(|at| {
            let mut lanes = [&Val::Poison; 3];
            for (lane, &input) in lanes.iter_mut().zip(inputs) {
                *lane = input.lanes().get(at).unwrap_or(input);
            }
            self.apply(operation, &lanes[..inputs.len()])
        });
        Ok(Val::shaped(shape, elements.collect::<Step<_>>()?))
    }
}
