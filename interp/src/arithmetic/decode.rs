//! From the ops of `arith`, `index` and `math` to the functions that they compute.

use irsmith_ir::{Arith, AttrKind, Index, Ir, Math, Op};

use super::{
    Curve, Division, FastMath, Flags, FloatOp, Function, IntOp, Number, Operation, Rounding,
};
use crate::program::Code;

/// An op with the types of its first operand and its first result.
pub(crate) struct Typed<'m> {
    ir: &'m Ir,
    op: Op,
    pub input: Number,
    output: Number,
}

impl<'m> Typed<'m> {
    pub fn new(ir: &'m Ir, op: Op) -> Option<Self> {
        let number = |values: &[_]| Number::of(ir, ir.type_of(*values.first()?));
        Some(Self { ir, op, input: number(ir.operands(op))?, output: number(ir.results(op))? })
    }

    fn operation(&self, function: Function) -> Operation {
        let (ir, mut flags) = (self.ir, Flags::default());
        let properties = match ir.properties(self.op).map(|it| ir.attr_kind(it)) {
            Some(AttrKind::Dictionary(fields)) => fields.entries(),
            _ => &[],
        };
        for &(name, attr) in ir.attributes(self.op).entries().iter().chain(properties) {
            match ir.text(name) {
                // The LLVM dialect has come to write these as a number.
                "overflowFlags" => {
                    let has = |case, bit| {
                        ir.as_bits(attr).map_or_else(
                            || ir.enum_cases(attr).any(|it| it == case),
                            |it| it & bit != 0,
                        )
                    };
                    (flags.no_signed_wrap, flags.no_unsigned_wrap) = (has("nsw", 1), has("nuw", 2));
                }
                "fastmath" | "fastmathFlags" => flags.fast_math = fast_math_of(ir, self.op),
                "isExact" | "isDisjoint" | "nonNeg" | "is_int_min_poison" | "is_zero_poison" => {
                    flags.exact |= ir.as_bits(attr) != Some(0);
                }
                _ => {}
            }
        }
        Operation { function, flags }
    }

    pub fn code(&self, function: Function) -> Option<Code> {
        Some(Code::Elementwise(self.operation(function)))
    }

    pub fn int(&self, op: IntOp) -> Option<Code> {
        self.code(Function::Int(op, self.input.width()))
    }

    fn extended(&self, low: IntOp, high: IntOp) -> Option<Code> {
        let operations = [low, high].map(|op| Function::Int(op, self.input.width()).into());
        Some(Code::Pair(Box::new(operations)))
    }

    fn divide(&self, kind: Division, is_signed: bool) -> Option<Code> {
        self.code(Function::Divide { kind, is_signed, width: self.input.width() })
    }

    fn resize(&self, is_signed: bool) -> Option<Code> {
        self.code(Function::Resize { is_signed, from: self.input.width(), to: self.output.width() })
    }

    pub fn float(&self, op: FloatOp) -> Option<Code> {
        self.code(Function::Float(op, self.input.format()?))
    }

    pub fn approximate(&self, curve: Curve, function: fn(f64, f64) -> f64) -> Option<Code> {
        self.float(FloatOp::Approximate(function, curve))
    }

    fn enumerant(&self, name: &str) -> Option<u8> {
        self.ir.as_bits(self.ir.inherent(self.op, name)?)?.try_into().ok()
    }

    fn rounding(&self) -> Rounding {
        match self.enumerant("roundingmode") {
            Some(1) => Rounding::Down,
            Some(2) => Rounding::Up,
            Some(3) => Rounding::TowardZero,
            Some(4) => Rounding::NearestAway,
            _ => Rounding::NearestEven,
        }
    }
}

/// The fast-math flags of `op`, in any dialect.
pub(crate) fn fast_math_of(ir: &Ir, op: Op) -> FastMath {
    let attr = ir.inherent(op, "fastmath").or_else(|| ir.inherent(op, "fastmathFlags"));
    let cases = attr.into_iter().flat_map(|attr| ir.enum_cases(attr));
    cases.filter_map(|case| FastMath::from_name(&case.to_uppercase())).collect()
}

fn constant(ir: &Ir, op: Op) -> Option<Code> {
    let value = ir.attribute(op, "value")?;
    Some(ir.as_bits(value).map_or(Code::Elements(value), Code::constant))
}

pub(crate) fn decode_arith(ir: &Ir, op: Op, kind: Arith) -> Option<Code> {
    let typed = Typed::new(ir, op);
    let it = typed.as_ref();
    match kind {
        Arith::Constant => constant(ir, op),
        Arith::Select => Some(Code::Elementwise(Function::Select.into())),
        Arith::AddI => it?.int(IntOp::Add),
        Arith::SubI => it?.int(IntOp::Sub),
        Arith::MulI => it?.int(IntOp::Mul),
        Arith::AndI => it?.int(IntOp::And),
        Arith::OrI => it?.int(IntOp::Or),
        Arith::XOrI => it?.int(IntOp::Xor),
        Arith::ShLI => it?.int(IntOp::ShiftLeft),
        Arith::ShRSI => it?.int(IntOp::ShiftRightSigned),
        Arith::ShRUI => it?.int(IntOp::ShiftRightUnsigned),
        Arith::MinSI => it?.int(IntOp::MinSigned),
        Arith::MinUI => it?.int(IntOp::MinUnsigned),
        Arith::MaxSI => it?.int(IntOp::MaxSigned),
        Arith::MaxUI => it?.int(IntOp::MaxUnsigned),
        Arith::AddUIExtended => it?.extended(IntOp::Add, IntOp::Carry),
        Arith::MulSIExtended => it?.extended(IntOp::Mul, IntOp::MulHighSigned),
        Arith::MulUIExtended => it?.extended(IntOp::Mul, IntOp::MulHighUnsigned),
        Arith::DivSI => it?.divide(Division::Truncated, true),
        Arith::DivUI => it?.divide(Division::Truncated, false),
        Arith::CeilDivSI => it?.divide(Division::Ceiling, true),
        Arith::CeilDivUI => it?.divide(Division::Ceiling, false),
        Arith::FloorDivSI => it?.divide(Division::Floor, true),
        Arith::RemSI => it?.divide(Division::Remainder, true),
        Arith::RemUI => it?.divide(Division::Remainder, false),
        Arith::CmpI => {
            let predicate = it?.enumerant("predicate")?;
            it?.code(Function::CompareInts { predicate, width: it?.input.width() })
        }
        Arith::ExtSI | Arith::IndexCast => it?.resize(true),
        Arith::ExtUI | Arith::IndexCastUI | Arith::TruncI => it?.resize(false),
        Arith::AddF => it?.float(FloatOp::Add),
        Arith::SubF => it?.float(FloatOp::Sub),
        Arith::MulF => it?.float(FloatOp::Mul),
        Arith::DivF => it?.float(FloatOp::Div),
        Arith::RemF => it?.float(FloatOp::Rem),
        Arith::NegF => it?.float(FloatOp::Neg),
        Arith::MinimumF => it?.float(FloatOp::Minimum),
        Arith::MaximumF => it?.float(FloatOp::Maximum),
        Arith::MinNumF => it?.float(FloatOp::MinNum),
        Arith::MaxNumF => it?.float(FloatOp::MaxNum),
        Arith::CmpF => it?.float(FloatOp::Compare(it?.enumerant("predicate")?)),
        Arith::ExtF | Arith::TruncF => {
            let (from, to) = (it?.input.format()?, it?.output.format()?);
            it?.code(Function::FloatToFloat { from, to, rounding: it?.rounding() })
        }
        Arith::SIToFP | Arith::UIToFP => {
            let (from, to) = (it?.input.width(), it?.output.format()?);
            it?.code(Function::IntToFloat { is_signed: kind == Arith::SIToFP, from, to })
        }
        Arith::FPToSI | Arith::FPToUI => {
            let (from, to) = (it?.input.format()?, it?.output.width());
            it?.code(Function::FloatToInt { is_signed: kind == Arith::FPToSI, from, to })
        }
        Arith::Bitcast => it?.code(Function::Bitcast { from: it?.input, to: it?.output }),
        Arith::ScalingExtF | Arith::ScalingTruncF => None,
    }
}

pub(crate) fn decode_index(ir: &Ir, op: Op, kind: Index) -> Option<Code> {
    const PREDICATES: [&str; 10] =
        ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
    let typed = Typed::new(ir, op);
    let it = typed.as_ref();
    match kind {
        Index::Constant | Index::BoolConstant => constant(ir, op),
        Index::SizeOf => Some(Code::constant(64)),
        Index::Add => it?.int(IntOp::Add),
        Index::Sub => it?.int(IntOp::Sub),
        Index::Mul => it?.int(IntOp::Mul),
        Index::And => it?.int(IntOp::And),
        Index::Or => it?.int(IntOp::Or),
        Index::XOr => it?.int(IntOp::Xor),
        Index::Shl => it?.int(IntOp::ShiftLeft),
        Index::ShrS => it?.int(IntOp::ShiftRightSigned),
        Index::ShrU => it?.int(IntOp::ShiftRightUnsigned),
        Index::MinS => it?.int(IntOp::MinSigned),
        Index::MinU => it?.int(IntOp::MinUnsigned),
        Index::MaxS => it?.int(IntOp::MaxSigned),
        Index::MaxU => it?.int(IntOp::MaxUnsigned),
        Index::DivS => it?.divide(Division::Truncated, true),
        Index::DivU => it?.divide(Division::Truncated, false),
        Index::CeilDivS => it?.divide(Division::Ceiling, true),
        Index::CeilDivU => it?.divide(Division::Ceiling, false),
        Index::FloorDivS => it?.divide(Division::Floor, true),
        Index::RemS => it?.divide(Division::Remainder, true),
        Index::RemU => it?.divide(Division::Remainder, false),
        Index::CastS => it?.resize(true),
        Index::CastU => it?.resize(false),
        Index::Cmp => {
            let name = crate::machine::keyword(ir, ir.attribute(op, "pred")?)?;
            let predicate = PREDICATES.iter().position(|&known| known == name)? as u8;
            it?.code(Function::CompareInts { predicate, width: 64 })
        }
    }
}

pub(crate) fn decode_math(ir: &Ir, op: Op, kind: Math) -> Option<Code> {
    decode_math_on(ir, op, kind, Typed::new(ir, op)?.input)
}

/// What `op` computes if it is taken for an op of `kind` on numbers of type `input`.
pub(crate) fn decode_math_on(ir: &Ir, op: Op, kind: Math, input: Number) -> Option<Code> {
    let it = Typed { ir, op, input, output: input };
    match kind {
        Math::AbsI => it.int(IntOp::Abs),
        Math::CountLeadingZeros => it.int(IntOp::LeadingZeros),
        Math::CountTrailingZeros => it.int(IntOp::TrailingZeros),
        Math::CtPop => it.int(IntOp::CountOnes),
        Math::IPowI => it.int(IntOp::Power),
        Math::AbsF => it.float(FloatOp::Abs),
        Math::CopySign => it.float(FloatOp::CopySign),
        Math::ClampF => it.float(FloatOp::Clamp),
        Math::Fma => it.float(FloatOp::Fma),
        Math::Ceil => it.float(FloatOp::Exact(f64::ceil)),
        Math::Floor => it.float(FloatOp::Exact(f64::floor)),
        Math::Round => it.float(FloatOp::Exact(f64::round)),
        Math::RoundEven => it.float(FloatOp::Exact(f64::round_ties_even)),
        Math::Trunc => it.float(FloatOp::Exact(f64::trunc)),
        Math::Sqrt => it.float(FloatOp::Sqrt),
        Math::IsFinite => it.float(FloatOp::Test(f64::is_finite)),
        Math::IsInf => it.float(FloatOp::Test(f64::is_infinite)),
        Math::IsNaN => it.float(FloatOp::Test(f64::is_nan)),
        Math::IsNormal => it.float(FloatOp::IsNormal),
        Math::FPowI => {
            let exponent = Number::of(ir, ir.type_of(*ir.operands(op).get(1)?))?;
            it.float(FloatOp::PowerOfInt(exponent.width()))
        }
        Math::Acos => it.approximate(Curve::Monotonic, |x, _| libm::acos(x)),
        // `libm` does not notice that a large negative number is outside the domain.
        Math::Acosh => it.approximate(Curve::Monotonic, |x, _| libm::acosh(x.max(0.0))),
        Math::Asin => it.approximate(Curve::Monotonic, |x, _| libm::asin(x)),
        Math::Asinh => it.approximate(Curve::Monotonic, |x, _| libm::asinh(x)),
        Math::Atan => it.approximate(Curve::Monotonic, |x, _| libm::atan(x)),
        Math::Atan2 => it.approximate(Curve::Other, libm::atan2),
        Math::Atanh => it.approximate(Curve::Monotonic, |x, _| libm::atanh(x)),
        Math::Cbrt => it.approximate(Curve::Monotonic, |x, _| libm::cbrt(x)),
        Math::Cos => it.approximate(Curve::Wave, |x, _| libm::cos(x)),
        Math::Cosh => it.approximate(Curve::Monotonic, |x, _| libm::cosh(x)),
        Math::Erf => it.approximate(Curve::Monotonic, |x, _| libm::erf(x)),
        Math::Erfc => it.approximate(Curve::Monotonic, |x, _| libm::erfc(x)),
        Math::Exp => it.approximate(Curve::Monotonic, |x, _| libm::exp(x)),
        Math::Exp2 => it.approximate(Curve::Monotonic, |x, _| libm::exp2(x)),
        Math::ExpM1 => it.approximate(Curve::Monotonic, |x, _| libm::expm1(x)),
        Math::Log => it.approximate(Curve::Monotonic, |x, _| libm::log(x)),
        Math::Log10 => it.approximate(Curve::Monotonic, |x, _| libm::log10(x)),
        Math::Log1p => it.approximate(Curve::Monotonic, |x, _| libm::log1p(x)),
        Math::Log2 => it.approximate(Curve::Monotonic, |x, _| libm::log2(x)),
        Math::PowF => it.approximate(Curve::Other, libm::pow),
        Math::Rsqrt => it.approximate(Curve::Monotonic, |x, _| x.sqrt().recip()),
        Math::Sin => it.approximate(Curve::Wave, |x, _| libm::sin(x)),
        Math::Sinh => it.approximate(Curve::Monotonic, |x, _| libm::sinh(x)),
        Math::Tan => it.approximate(Curve::Tangent, |x, _| libm::tan(x)),
        Math::Tanh => it.approximate(Curve::Monotonic, |x, _| libm::tanh(x)),
        Math::Sincos => {
            let format = it.input.format()?;
            let both = [|x, _| libm::sin(x), |x, _| libm::cos(x)]
                .map(|it| FloatOp::Approximate(it, Curve::Wave));
            Some(Code::Pair(Box::new(both.map(|op| it.operation(Function::Float(op, format))))))
        }
    }
}
