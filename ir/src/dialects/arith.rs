//! The `arith` dialect.

use super::prelude::*;
use crate::Type;

pub(super) const MAPPED: T = T::PURE.union(T::ELEMENTWISE);
/// Dividing by zero is undefined behaviour.
pub(super) const DIVIDES: T = T::NO_EFFECT.union(T::ELEMENTWISE);

pub(super) const INT_BINARY: Row =
    row! { (lhs: IntLike = Same(result), rhs: IntLike = Same(result)) -> (result: IntLike) }
        .traits(MAPPED)
        .format("$lhs , $rhs attrs : type($result)");
const WRAPPING: Row = row! {
    (lhs: IntLike = Same(result), rhs: IntLike = Same(result)) -> (result: IntLike)
    {overflowFlags: Enum(&OVERFLOW)[=]}
}
.traits(MAPPED)
.format("$lhs , $rhs { overflow ~ $overflowFlags^ } attrs : type($result)");
const EXACT: Row = row! {
    (lhs: IntLike = Same(result), rhs: IntLike = Same(result)) -> (result: IntLike)
    {isExact: Unit[?]}
}
.traits(MAPPED)
.format("$lhs , $rhs { exact $isExact^ } attrs : type($result)");
const EXTENDED_PRODUCT: Row = row! {
    (lhs: IntLike, rhs: IntLike = Same(lhs)) -> (low: IntLike = Same(lhs), high: IntLike = Same(lhs))
}
.traits(MAPPED.union(T::COMMUTATIVE))
.format("$lhs , $rhs attrs : type($lhs)");

pub(super) const FLOAT_UNARY: Row = row! {
    (operand: FloatLike = Same(result)) -> (result: FloatLike) {fastmath: Enum(&FASTMATH)[=]}
}
.traits(MAPPED)
.format("$operand { fastmath ~ $fastmath^ } attrs : type($result)");
pub(super) const FLOAT_BINARY: Row = row! {
    (lhs: FloatLike = Same(result), rhs: FloatLike = Same(result)) -> (result: FloatLike)
    {fastmath: Enum(&FASTMATH)[=]}
}
.traits(MAPPED)
.format("$lhs , $rhs { fastmath ~ $fastmath^ } attrs : type($result)");

const fn cast(row: Row) -> Row {
    row.traits(MAPPED).format(CAST).verify(verify::arith::cast)
}
const EXTEND: Row = cast(row! { (source: FixedIntLike) -> (result: FixedIntLike) });
const TO_INT: Row = cast(row! { (source: FloatLike) -> (result: FixedIntLike) });
const TO_FLOAT: Row = cast(row! { (source: FixedIntLike) -> (result: FloatLike) });
const INDEX_CAST: Row = cast(row! { (source: IntOrShaped) -> (result: IntOrShaped) });

dialect! {
    Arith = "arith" {
        AddF = "addf": FLOAT_BINARY.and(T::COMMUTATIVE),
        AddI = "addi": WRAPPING.and(T::COMMUTATIVE),
        AddUIExtended = "addui_extended": row! {
                (lhs: IntLike = Same(sum), rhs: IntLike = Same(sum)) -> (sum: IntLike, overflow: BoolLike)
            }
            .traits(MAPPED.union(T::COMMUTATIVE))
            .format("$lhs , $rhs attrs : type($sum) , type($overflow)"),
        AndI = "andi": INT_BINARY.and(T::COMMUTATIVE),
        Bitcast = "bitcast": cast(row! { (source: NumberOrShaped) -> (result: NumberOrShaped) }),
        CeilDivSI = "ceildivsi": INT_BINARY.traits(DIVIDES),
        CeilDivUI = "ceildivui": INT_BINARY.traits(DIVIDES),
        CmpF = "cmpf": row! {
                (lhs: FloatLike, rhs: FloatLike = Same(lhs)) -> (result: BoolLike = Bool(lhs))
                {predicate: Cases(Type::I64, FLOAT_PREDICATES), fastmath: Enum(&FASTMATH)[=]}
            }
            .traits(MAPPED)
            .format("$predicate , $lhs , $rhs { fastmath ~ $fastmath^ } attrs : type($lhs)"),
        CmpI = "cmpi": row! {
                (lhs: IntLike, rhs: IntLike = Same(lhs)) -> (result: BoolLike = Bool(lhs))
                {predicate: Cases(Type::I64, INT_PREDICATES)}
            }
            .traits(MAPPED).format("$predicate , $lhs , $rhs attrs : type($lhs)"),
        Constant = "constant": row! { () -> (result: Any) {value: Typed} }
            .traits(T::PURE.union(T::CONSTANT))
            .custom(&syntax::arith::CONSTANT).verify(verify::arith::constant),
        DivF = "divf": FLOAT_BINARY,
        DivSI = "divsi": EXACT.traits(DIVIDES),
        DivUI = "divui": EXACT.traits(DIVIDES),
        ExtF = "extf": cast(row! {
                (source: FloatLike) -> (result: FloatLike) {fastmath: Enum(&FASTMATH)[?]}
            })
            .format("$source { fastmath ~ $fastmath^ } attrs : type($source) to type($result)"),
        ExtSI = "extsi": EXTEND,
        ExtUI = "extui": EXTEND,
        FloorDivSI = "floordivsi": INT_BINARY.traits(DIVIDES),
        FPToSI = "fptosi": TO_INT,
        FPToUI = "fptoui": TO_INT,
        IndexCast = "index_cast": INDEX_CAST,
        IndexCastUI = "index_castui": INDEX_CAST,
        MaximumF = "maximumf": FLOAT_BINARY.and(T::COMMUTATIVE),
        MaxNumF = "maxnumf": FLOAT_BINARY.and(T::COMMUTATIVE),
        MaxSI = "maxsi": INT_BINARY.and(T::COMMUTATIVE),
        MaxUI = "maxui": INT_BINARY.and(T::COMMUTATIVE),
        MinimumF = "minimumf": FLOAT_BINARY.and(T::COMMUTATIVE),
        MinNumF = "minnumf": FLOAT_BINARY.and(T::COMMUTATIVE),
        MinSI = "minsi": INT_BINARY.and(T::COMMUTATIVE),
        MinUI = "minui": INT_BINARY.and(T::COMMUTATIVE),
        MulF = "mulf": FLOAT_BINARY.and(T::COMMUTATIVE),
        MulI = "muli": WRAPPING.and(T::COMMUTATIVE),
        MulSIExtended = "mulsi_extended": EXTENDED_PRODUCT,
        MulUIExtended = "mului_extended": EXTENDED_PRODUCT,
        NegF = "negf": FLOAT_UNARY,
        OrI = "ori": INT_BINARY.and(T::COMMUTATIVE),
        RemF = "remf": FLOAT_BINARY,
        RemSI = "remsi": INT_BINARY.traits(DIVIDES),
        RemUI = "remui": INT_BINARY.traits(DIVIDES),
        ScalingExtF = "scaling_extf": cast(row! {
                (source: FloatLike, scale: FloatLike) -> (result: FloatLike)
                {fastmath: Enum(&FASTMATH)[?]}
            })
            .format("$source , $scale { fastmath ~ $fastmath^ } attrs
                : type($source) , type($scale) to type($result)"),
        ScalingTruncF = "scaling_truncf": cast(row! {
                (source: FloatLike, scale: FloatLike) -> (result: FloatLike)
                {roundingmode: Cases(Type::I32, ROUNDING_MODES)[?], fastmath: Enum(&FASTMATH)[?]}
            })
            .format("$source , $scale { $roundingmode^ } { fastmath ~ $fastmath^ } attrs
                : type($source) , type($scale) to type($result)"),
        Select = "select": row! {
                (condition: BoolLike, true_value: Any = Same(result), false_value: Any = Same(result))
                -> (result: Any)
            }
            .traits(MAPPED).custom(&syntax::arith::SELECT).verify(verify::arith::select),
        ShLI = "shli": WRAPPING,
        ShRSI = "shrsi": EXACT,
        ShRUI = "shrui": EXACT,
        SIToFP = "sitofp": TO_FLOAT,
        SubF = "subf": FLOAT_BINARY,
        SubI = "subi": WRAPPING,
        TruncF = "truncf": cast(row! {
                (source: FloatLike) -> (result: FloatLike)
                {roundingmode: Cases(Type::I32, ROUNDING_MODES)[?], fastmath: Enum(&FASTMATH)[?]}
            })
            .format("$source { $roundingmode^ } { fastmath ~ $fastmath^ } attrs
                : type($source) to type($result)"),
        TruncI = "trunci": cast(row! {
                (source: FixedIntLike) -> (result: FixedIntLike) {overflowFlags: Enum(&OVERFLOW)[=]}
            })
            .format("$source { overflow ~ $overflowFlags^ } attrs : type($source) to type($result)"),
        UIToFP = "uitofp": TO_FLOAT,
        XOrI = "xori": INT_BINARY.and(T::COMMUTATIVE),
    }
}
