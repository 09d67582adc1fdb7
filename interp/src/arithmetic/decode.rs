//! From the ops of `arith`, `index` and `math` to the functions that they compute.

use irsmith_ir::{Arith, Index, Ir, Math, Op};

use super::{Division, Flags, FloatOp, Function, IntOp, Number, Operation, Rounding};
use crate::program::Code;

/// An op with the types of its first operand and its first result.
struct Typed<'m> {
    ir: &'m Ir,
    op: Op,
    input: Number,
    output: Number,
}

impl<'m> Typed<'m> {
    fn new(ir: &'m Ir, op: Op) -> Option<Self> {
        let number = |values: &[_]| Number::of(ir, ir.type_of(*values.first()?));
        Some(Self { ir, op, input: number(ir.operands(op))?, output: number(ir.results(op))? })
    }

    fn operation(&self, function: Function) -> Operation {
        let mut flags = Flags::default();
        for &(name, attr) in self.ir.attributes(self.op).entries() {
            let mut cases = self.ir.enum_cases(attr);
            match self.ir.text(name) {
                "overflowFlags" => cases.for_each(|case| {
                    flags.no_signed_wrap |= case == "nsw";
                    flags.no_unsigned_wrap |= case == "nuw";
                }),
                "fastmath" => flags.fast_math = cases.next().is_some(),
                "isExact" => flags.exact = true,
                _ => {}
            }
        }
        Operation { function, flags }
    }

    fn code(&self, function: Function) -> Option<Code> {
        Some(Code::Elementwise(self.operation(function)))
    }

    fn int(&self, op: IntOp) -> Option<Code> {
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

    fn float(&self, op: FloatOp) -> Option<Code> {
        self.code(Function::Float(op, self.input.format()?))
    }

    fn approximate(&self, function: fn(f64, f64) -> f64) -> Option<Code> {
        self.float(FloatOp::Approximate(function))
    }

    fn enumerant(&self, name: &str) -> Option<u8> {
        self.ir.as_bits(self.ir.attribute(self.op, name)?)?.try_into().ok()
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
    let it = Typed::new(ir, op)?;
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
        Math::Sqrt => it.float(FloatOp::Exact(f64::sqrt)),
        Math::IsFinite => it.float(FloatOp::Test(f64::is_finite)),
        Math::IsInf => it.float(FloatOp::Test(f64::is_infinite)),
        Math::IsNaN => it.float(FloatOp::Test(f64::is_nan)),
        Math::IsNormal => it.float(FloatOp::IsNormal),
        Math::FPowI => {
            let exponent = Number::of(ir, ir.type_of(*ir.operands(op).get(1)?))?;
            it.float(FloatOp::PowerOfInt(exponent.width()))
        }
        Math::Acos => it.approximate(|x, _| libm::acos(x)),
        Math::Acosh => it.approximate(|x, _| libm::acosh(x)),
        Math::Asin => it.approximate(|x, _| libm::asin(x)),
        Math::Asinh => it.approximate(|x, _| libm::asinh(x)),
        Math::Atan => it.approximate(|x, _| libm::atan(x)),
        Math::Atan2 => it.approximate(libm::atan2),
        Math::Atanh => it.approximate(|x, _| libm::atanh(x)),
        Math::Cbrt => it.approximate(|x, _| libm::cbrt(x)),
        Math::Cos => it.approximate(|x, _| libm::cos(x)),
        Math::Cosh => it.approximate(|x, _| libm::cosh(x)),
        Math::Erf => it.approximate(|x, _| libm::erf(x)),
        Math::Erfc => it.approximate(|x, _| libm::erfc(x)),
        Math::Exp => it.approximate(|x, _| libm::exp(x)),
        Math::Exp2 => it.approximate(|x, _| libm::exp2(x)),
        Math::ExpM1 => it.approximate(|x, _| libm::expm1(x)),
        Math::Log => it.approximate(|x, _| libm::log(x)),
        Math::Log10 => it.approximate(|x, _| libm::log10(x)),
        Math::Log1p => it.approximate(|x, _| libm::log1p(x)),
        Math::Log2 => it.approximate(|x, _| libm::log2(x)),
        Math::PowF => it.approximate(libm::pow),
        Math::Rsqrt => it.approximate(|x, _| x.sqrt().recip()),
        Math::Sin => it.approximate(|x, _| libm::sin(x)),
        Math::Sinh => it.approximate(|x, _| libm::sinh(x)),
        Math::Tan => it.approximate(|x, _| libm::tan(x)),
        Math::Tanh => it.approximate(|x, _| libm::tanh(x)),
        Math::Sincos => {
            let format = it.input.format()?;
            let both = [|x, _| libm::sin(x), |x, _| libm::cos(x)].map(FloatOp::Approximate);
            Some(Code::Pair(Box::new(both.map(|op| Function::Float(op, format).into()))))
        }
    }
}
