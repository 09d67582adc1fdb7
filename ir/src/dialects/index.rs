//! The `index` dialect.

use super::prelude::*;
use crate::Type;

const BINARY: Row = row! { (lhs: Index, rhs: Index) -> (result: Index) }
    .traits(T::PURE)
    .format("$lhs , $rhs attrs");
const CONVERT: Row = row! { (source: IntegerOrIndex) -> (result: IntegerOrIndex) }
    .traits(T::PURE)
    .format(CAST)
    .verify(verify::arith::cast);

dialect! {
    Index = "index" {
        Add = "add": BINARY.and(T::COMMUTATIVE),
        And = "and": BINARY.and(T::COMMUTATIVE),
        BoolConstant = "bool.constant": row! { () -> (result: I1) {value: Bool} }
            .traits(T::PURE.union(T::CONSTANT)).format("attrs $value"),
        CastS = "casts": CONVERT,
        CastU = "castu": CONVERT,
        CeilDivS = "ceildivs": BINARY.traits(T::NO_EFFECT),
        CeilDivU = "ceildivu": BINARY.traits(T::NO_EFFECT),
        Cmp = "cmp": row! { (lhs: Index, rhs: Index) -> (result: I1) {pred: Enum(&INDEX_PREDICATE)} }
            .traits(T::PURE).format("$pred ( $lhs , $rhs ) attrs"),
        Constant = "constant": row! { () -> (result: Index) {value: Int(Type::INDEX)} }
            .traits(T::PURE.union(T::CONSTANT)).format("attrs $value"),
        DivS = "divs": BINARY.traits(T::NO_EFFECT),
        DivU = "divu": BINARY.traits(T::NO_EFFECT),
        FloorDivS = "floordivs": BINARY.traits(T::NO_EFFECT),
        MaxS = "maxs": BINARY.and(T::COMMUTATIVE),
        MaxU = "maxu": BINARY.and(T::COMMUTATIVE),
        MinS = "mins": BINARY.and(T::COMMUTATIVE),
        MinU = "minu": BINARY.and(T::COMMUTATIVE),
        Mul = "mul": BINARY.and(T::COMMUTATIVE),
        Or = "or": BINARY.and(T::COMMUTATIVE),
        RemS = "rems": BINARY.traits(T::NO_EFFECT),
        RemU = "remu": BINARY.traits(T::NO_EFFECT),
        Shl = "shl": BINARY,
        ShrS = "shrs": BINARY,
        ShrU = "shru": BINARY,
        SizeOf = "sizeof": row! { () -> (result: Index) }.traits(T::PURE).format("attrs"),
        Sub = "sub": BINARY,
        XOr = "xor": BINARY.and(T::COMMUTATIVE),
    }
}
