//! The `math` dialect.

use super::arith::{DIVIDES, FLOAT_BINARY, FLOAT_UNARY, INT_BINARY, MAPPED};
use super::prelude::*;

const INT_UNARY: Row = row! { (operand: IntLike = Same(result)) -> (result: IntLike) }
    .traits(MAPPED)
    .format("$operand attrs : type($result)");
const CLASSIFY: Row = row! {
    (operand: FloatLike) -> (result: BoolLike = Bool(operand)) {fastmath: Enum(&FASTMATH)[=]}
}
.traits(MAPPED)
.format("$operand attrs : type($operand)");
const TERNARY: Row = row! {
    (a: FloatLike = Same(result), b: FloatLike = Same(result), c: FloatLike = Same(result))
    -> (result: FloatLike) {fastmath: Enum(&FASTMATH)[=]}
}
.traits(MAPPED);

dialect! {
    Math = "math" {
        AbsF = "absf": FLOAT_UNARY,
        AbsI = "absi": INT_UNARY,
        Acos = "acos": FLOAT_UNARY,
        Acosh = "acosh": FLOAT_UNARY,
        Asin = "asin": FLOAT_UNARY,
        Asinh = "asinh": FLOAT_UNARY,
        Atan = "atan": FLOAT_UNARY,
        Atan2 = "atan2": FLOAT_BINARY,
        Atanh = "atanh": FLOAT_UNARY,
        Cbrt = "cbrt": FLOAT_UNARY,
        Ceil = "ceil": FLOAT_UNARY,
        ClampF = "clampf": TERNARY
            .format("$a to _ [ $b , $c ] { fastmath ~ $fastmath^ } attrs : type($result)"),
        CopySign = "copysign": FLOAT_BINARY,
        Cos = "cos": FLOAT_UNARY,
        Cosh = "cosh": FLOAT_UNARY,
        CountLeadingZeros = "ctlz": INT_UNARY,
        CtPop = "ctpop": INT_UNARY,
        CountTrailingZeros = "cttz": INT_UNARY,
        Erf = "erf": FLOAT_UNARY,
        Erfc = "erfc": FLOAT_UNARY,
        Exp = "exp": FLOAT_UNARY,
        Exp2 = "exp2": FLOAT_UNARY,
        ExpM1 = "expm1": FLOAT_UNARY,
        Floor = "floor": FLOAT_UNARY,
        Fma = "fma": TERNARY
            .format("$a , $b , $c { fastmath ~ $fastmath^ } attrs : type($result)"),
        FPowI = "fpowi": row! {
                (lhs: FloatLike, rhs: IntLike) -> (result: FloatLike = Same(lhs))
                {fastmath: Enum(&FASTMATH)[=]}
            }
            .traits(MAPPED)
            .format("$lhs , $rhs { fastmath ~ $fastmath^ } attrs : type($lhs) , type($rhs)"),
        IPowI = "ipowi": INT_BINARY.traits(DIVIDES),
        IsFinite = "isfinite": CLASSIFY,
        IsInf = "isinf": CLASSIFY,
        IsNaN = "isnan": CLASSIFY,
        IsNormal = "isnormal": CLASSIFY,
        Log = "log": FLOAT_UNARY,
        Log10 = "log10": FLOAT_UNARY,
        Log1p = "log1p": FLOAT_UNARY,
        Log2 = "log2": FLOAT_UNARY,
        PowF = "powf": FLOAT_BINARY,
        Round = "round": FLOAT_UNARY,
        RoundEven = "roundeven": FLOAT_UNARY,
        Rsqrt = "rsqrt": FLOAT_UNARY,
        Sin = "sin": FLOAT_UNARY,
        Sincos = "sincos": row! {
                (operand: FloatLike) -> (sin: FloatLike = Same(operand), cos: FloatLike = Same(operand))
                {fastmath: Enum(&FASTMATH)[=]}
            }
            .traits(MAPPED).format("$operand { fastmath ~ $fastmath^ } attrs : type($operand)"),
        Sinh = "sinh": FLOAT_UNARY,
        Sqrt = "sqrt": FLOAT_UNARY,
        Tan = "tan": FLOAT_UNARY,
        Tanh = "tanh": FLOAT_UNARY,
        Trunc = "trunc": FLOAT_UNARY,
    }
}
