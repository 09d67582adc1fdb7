//! From the names of the LLVM dialect's ops, and of C's math functions, to what they do.

use irsmith_ir::{Arith, Ir, Math, Op, Symbols};

use super::{Lanes, LlvmOp};
use crate::arithmetic::{
    Curve, FloatOp, Function, IntOp, Number, Typed, decode_arith, decode_math, fast_math_of,
};
use crate::dialects::ScalableOp;
use crate::memory::Rights;
use crate::outside::has_only;
use crate::program::Code;

/// The properties that are read where they matter, or that say nothing about what an op computes.
#[rustfmt::skip]
const PROPERTIES: &[&str] = &[
    "CConv", "TailCallKind", "access_groups", "addr_space", "alias_scopes", "alignment",
    "always_inline", "arg_attrs", "bin_op", "bit", "branch_weights", "cache", "callee",
    "case_operand_segments", "case_values", "comdat", "constant", "convergent", "dbg_exprs",
    "dso_local", "elem_type", "failureKind", "failure_ordering", "fastmathFlags", "frame_pointer",
    "function_entry_count", "function_type", "global_name", "global_type", "hint", "inbounds",
    "inline_hint", "invariant", "invariantGroup", "isDisjoint", "isExact", "isVolatile",
    "is_int_min_poison", "is_zero_poison", "len", "linkage", "loop_annotation", "mask", "memory",
    "memory_effects", "noWrapFlags", "no_inline", "no_unwind", "noalias_scopes", "nonNeg",
    "nontemporal", "op_bundle_sizes", "op_bundle_tags", "operandSegmentSizes", "optimize_none",
    "ordering", "overflowFlags", "pos", "position", "predicate", "prob", "rawConstantIndices",
    "res_attrs", "rw", "scope", "section", "size", "success_ordering", "sym_name",
    "sym_visibility", "syncscope", "target_cpu", "target_features", "tbaa", "thread_local_",
    "tune_cpu", "unnamed_addr", "uwtable_kind", "value", "var_callee_type", "visibility_",
    "volatile_", "weak", "will_return",
];

/// What the op `llvm.NAME` does. A function or a global gets a code if it is understood.
pub(crate) fn decode<'m>(
    ir: &'m Ir,
    op: Op,
    name: &str,
    symbols: &mut Symbols<'m>,
) -> Option<Code> {
    if name.starts_with("intr.dbg.") {
        return Some(Code::Llvm(LlvmOp::Nothing));
    }
    has_only(ir, op, PROPERTIES).then_some(())?;
    let mut symbol = |name| symbols.lookup(ir, op, ir.as_symbol(ir.inherent(op, name)?)?);
    let has_flags = !fast_math_of(ir, op).is_empty();
    let other = match name {
        "call" if ir.inherent(op, "callee").is_some() => {
            let callee = symbol("callee")?;
            let call = (!has_flags).then_some(Code::Llvm(LlvmOp::Call(Some(callee))));
            return decode_libm(ir, op, callee).or(call);
        }
        "call" | "select" if has_flags => return None,
        "call" => LlvmOp::Call(None),
        "mlir.addressof" => LlvmOp::AddressOf(symbol("global_name")?),
        "mlir.constant" => {
            return Some(scalar_constant(ir, op).unwrap_or(Code::Llvm(LlvmOp::Constant)));
        }
        "icmp" => return arithmetic(ir, op, name).or(Some(Code::Llvm(LlvmOp::ComparePointers))),
        _ => match name.strip_prefix("intr.") {
            Some(name) => {
                let name = name.strip_prefix("experimental.").unwrap_or(name);
                return intrinsic(name)
                    .map(Code::Llvm)
                    .or_else(|| arithmetic_intrinsic(ir, op, name));
            }
            None => return instruction(name).map(Code::Llvm).or_else(|| arithmetic(ir, op, name)),
        },
    };
    Some(Code::Llvm(other))
}

fn scalar_constant(ir: &Ir, op: Op) -> Option<Code> {
    let ty = ir.type_of(*ir.results(op).first()?);
    let number = ty.scalar().and(Number::of(ir, ty))?;
    super::values::number_in(ir, ir.inherent(op, "value")?, number).map(Code::constant)
}

fn instruction(name: &str) -> Option<LlvmOp> {
    Some(match name {
        "func" | "mlir.global" | "fence" => LlvmOp::Nothing,
        "mlir.zero" | "mlir.null" => LlvmOp::Zero,
        "mlir.poison" => LlvmOp::Poison,
        "mlir.undef" => LlvmOp::Undef,
        "freeze" => LlvmOp::Freeze,
        "addrspacecast" => LlvmOp::Identity,
        "bitcast" => LlvmOp::Bitcast,
        "ptrtoint" => LlvmOp::PtrToInt,
        "inttoptr" => LlvmOp::IntToPtr,
        "extractvalue" => LlvmOp::ExtractValue,
        "insertvalue" => LlvmOp::InsertValue,
        "extractelement" => LlvmOp::ExtractElement,
        "insertelement" => LlvmOp::InsertElement,
        "shufflevector" => LlvmOp::Shuffle,
        "alloca" => LlvmOp::Alloca,
        "getelementptr" => LlvmOp::Gep,
        "load" => LlvmOp::Load,
        "store" => LlvmOp::Store,
        "atomicrmw" => LlvmOp::AtomicRmw,
        "cmpxchg" => LlvmOp::CmpXchg,
        "br" => LlvmOp::Br,
        "cond_br" => LlvmOp::CondBr,
        "switch" => LlvmOp::Switch,
        "return" => LlvmOp::Return,
        "unreachable" => LlvmOp::Unreachable,
        _ => return None,
    })
}

fn intrinsic(name: &str) -> Option<LlvmOp> {
    let with_overflow = |op, is_signed| LlvmOp::WithOverflow { op, is_signed };
    Some(match name {
        "prefetch" | "noalias.scope.decl" => LlvmOp::Nothing,
        "expect" | "expect.with.probability" | "ssa.copy" | "threadlocal.address" => {
            LlvmOp::Identity
        }
        "assume" => LlvmOp::Assume,
        "trap" | "ubsantrap" => LlvmOp::Trap,
        "sadd.with.overflow" => with_overflow(IntOp::Add, true),
        "uadd.with.overflow" => with_overflow(IntOp::Add, false),
        "ssub.with.overflow" => with_overflow(IntOp::Sub, true),
        "usub.with.overflow" => with_overflow(IntOp::Sub, false),
        "smul.with.overflow" => with_overflow(IntOp::Mul, true),
        "umul.with.overflow" => with_overflow(IntOp::Mul, false),
        "sincos" => LlvmOp::SinCos,
        "memcpy" | "memcpy.inline" => LlvmOp::Copy { may_overlap: false },
        "memmove" => LlvmOp::Copy { may_overlap: true },
        "memset" | "memset.inline" => LlvmOp::Fill,
        "stacksave" => LlvmOp::StackSave,
        "stackrestore" => LlvmOp::StackRestore,
        "lifetime.start" => LlvmOp::Lifetime(Rights::ALL),
        "lifetime.end" => LlvmOp::Lifetime(Rights::READ),
        "masked.load" => LlvmOp::MaskedLoad(Lanes::Contiguous),
        "masked.expandload" => LlvmOp::MaskedLoad(Lanes::Packed),
        "masked.gather" => LlvmOp::MaskedLoad(Lanes::Scattered),
        "masked.store" => LlvmOp::MaskedStore(Lanes::Contiguous),
        "masked.compressstore" => LlvmOp::MaskedStore(Lanes::Packed),
        "masked.scatter" => LlvmOp::MaskedStore(Lanes::Scattered),
        "stepvector" => LlvmOp::StepVector,
        "get.active.lane.mask" => LlvmOp::ActiveLaneMask,
        "vector.interleave2" => LlvmOp::Interleave,
        "vector.deinterleave2" => LlvmOp::Deinterleave,
        "vscale" => LlvmOp::Scalable(ScalableOp::Scale),
        "vector.extract" => LlvmOp::Scalable(ScalableOp::Extract),
        "vector.insert" => LlvmOp::Scalable(ScalableOp::Insert(1)),
        _ => LlvmOp::Reduce(match name.strip_prefix("vector.reduce.")? {
            "add" | "fadd" => "add",
            "mul" | "fmul" => "mul",
            "and" => "and",
            "or" => "or",
            "xor" => "xor",
            "smin" => "minsi",
            "smax" => "maxsi",
            "umin" => "minui",
            "umax" => "maxui",
            "fmin" => "minnumf",
            "fmax" => "maxnumf",
            "fminimum" => "minimumf",
            "fmaximum" => "maximumf",
            _ => return None,
        }),
    })
}

/// The instructions that mean what an op of `arith` does. Their predicates have the same numbers.
fn arithmetic(ir: &Ir, op: Op, name: &str) -> Option<Code> {
    let kind = match name {
        "add" => Arith::AddI,
        "sub" => Arith::SubI,
        "mul" => Arith::MulI,
        "sdiv" => Arith::DivSI,
        "udiv" => Arith::DivUI,
        "srem" => Arith::RemSI,
        "urem" => Arith::RemUI,
        "and" => Arith::AndI,
        "or" => Arith::OrI,
        "xor" => Arith::XOrI,
        "shl" => Arith::ShLI,
        "ashr" => Arith::ShRSI,
        "lshr" => Arith::ShRUI,
        "icmp" => Arith::CmpI,
        "select" => Arith::Select,
        "sext" => Arith::ExtSI,
        "zext" => Arith::ExtUI,
        "trunc" => Arith::TruncI,
        "fadd" => Arith::AddF,
        "fsub" => Arith::SubF,
        "fmul" => Arith::MulF,
        "fdiv" => Arith::DivF,
        "frem" => Arith::RemF,
        "fneg" => Arith::NegF,
        "fcmp" => Arith::CmpF,
        "fpext" => Arith::ExtF,
        "fptrunc" => Arith::TruncF,
        "sitofp" => Arith::SIToFP,
        "uitofp" => Arith::UIToFP,
        "fptosi" => Arith::FPToSI,
        "fptoui" => Arith::FPToUI,
        _ => return None,
    };
    decode_arith(ir, op, kind)
}

fn arithmetic_intrinsic(ir: &Ir, op: Op, name: &str) -> Option<Code> {
    let it = Typed::new(ir, op)?;
    // Release 16 has as operands what later ones have as properties.
    let is_plain = |count| ir.operands(op).len() == count;
    match name {
        "smin" => it.int(IntOp::MinSigned),
        "smax" => it.int(IntOp::MaxSigned),
        "umin" => it.int(IntOp::MinUnsigned),
        "umax" => it.int(IntOp::MaxUnsigned),
        "abs" if is_plain(1) => it.int(IntOp::Abs),
        "ctlz" if is_plain(1) => it.int(IntOp::LeadingZeros),
        "cttz" if is_plain(1) => it.int(IntOp::TrailingZeros),
        "ctpop" => it.int(IntOp::CountOnes),
        "bswap" => it.int(IntOp::SwapBytes),
        "bitreverse" => it.int(IntOp::ReverseBits),
        "sadd.sat" => it.int(IntOp::AddSaturatingSigned),
        "uadd.sat" => it.int(IntOp::AddSaturatingUnsigned),
        "ssub.sat" => it.int(IntOp::SubSaturatingSigned),
        "usub.sat" => it.int(IntOp::SubSaturatingUnsigned),
        "fshl" | "fshr" => {
            it.code(Function::FunnelShift { is_left: name == "fshl", width: it.input.width() })
        }
        "minnum" => it.float(FloatOp::MinNum),
        "maxnum" => it.float(FloatOp::MaxNum),
        "minimum" => it.float(FloatOp::Minimum),
        "maximum" => it.float(FloatOp::Maximum),
        "fmuladd" => it.float(FloatOp::MultiplyAdd),
        "is.fpclass" => it.float(FloatOp::Class(ir.as_bits(ir.inherent(op, "bit")?)? as u16)),
        "exp10" => it.approximate(Curve::Monotonic, |x, _| libm::exp10(x)),
        "powi" => decode_math(ir, op, Math::FPowI),
        _ => decode_math(ir, op, math_function(name)?),
    }
}

/// The op of `math` that C's function of this name, or the intrinsic, corresponds to.
fn math_function(name: &str) -> Option<Math> {
    const SAME_NAME: &[Math] = {
        use Math::*;
        &[
            Acos, Acosh, Asin, Asinh, Atan, Atan2, Atanh, Cbrt, Ceil, CopySign, Cos, Cosh, Erf,
            Erfc, Exp, Exp2, ExpM1, Floor, Fma, Log, Log10, Log1p, Log2, Round, RoundEven, Rsqrt,
            Sin, Sinh, Sqrt, Tan, Tanh, Trunc,
        ]
    };
    match name {
        "fabs" => Some(Math::AbsF),
        "pow" => Some(Math::PowF),
        "rint" | "nearbyint" => Some(Math::RoundEven),
        _ => SAME_NAME.iter().copied().find(|kind| kind.name().strip_prefix("math.") == Some(name)),
    }
}

/// What `call` computes, if `callee` is the declaration of one of C's math functions.
pub(crate) fn decode_libm(ir: &Ir, call: Op, callee: Op) -> Option<Code> {
    let name = ir.symbol_name(callee).filter(|_| ir.entry_block(callee, 0).is_none())?;
    let (&[result], operands) = (ir.results(call), ir.operands(call)) else { return None };
    let kind = match ir.type_of(result) {
        irsmith_ir::Type::F32 => math_function(name.strip_suffix('f')?)?,
        irsmith_ir::Type::F64 => math_function(name)?,
        _ => return None,
    };
    let fits = operands.len() == kind.row().operands.len()
        && operands.iter().all(|&operand| ir.type_of(operand) == ir.type_of(result));
    decode_math(ir, call, kind).filter(|_| fits)
}
