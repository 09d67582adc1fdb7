//! The `vector` dialect.

use super::AttrRule;
use super::prelude::*;
use crate::Type;

const INTS: &AttrRule = &AttrRule::Int(Type::I64);
const CONVERT: Row =
    row! { (source: AnyVector) -> (result: AnyVector) }.traits(T::PURE).format(CAST);
const MASKED_LOAD: Row = row! {
    (base: MemRef, indices: Index[*], mask: Mask, pass_thru: Vector = Same(result))
    -> (result: Vector) {alignment: Alignment[?]}
}
.traits(T::READS)
.format(
    "$base [ $indices ] , $mask , $pass_thru attrs
    : type($base) , type($mask) , type($pass_thru) into type($result)",
)
.verify(verify::transfer::masked_access);
const MASKED_STORE: Row = row! {
    (base: MemRef, indices: Index[*], mask: Mask, value: Vector) -> () {alignment: Alignment[?]}
}
.traits(T::WRITES)
.format("$base [ $indices ] , $mask , $value attrs : type($base) , type($mask) , type($value)")
.verify(verify::transfer::masked_access);

dialect! {
    Vector = "vector" {
        BitCast = "bitcast": CONVERT.verify(verify::vector::bitcast),
        Broadcast = "broadcast": row! { (source: Any) -> (result: AnyVector) }
            .traits(T::PURE).format(CAST).verify(verify::vector::broadcast),
        CompressStore = "compressstore": MASKED_STORE,
        ConstantMask = "constant_mask": row! {
                () -> (result: AnyMask) {mask_dim_sizes: DenseArray(Type::I64)}
            }
            .traits(T::PURE).format("$mask_dim_sizes attrs : type($result)")
            .verify(verify::vector::constant_mask),
        Contraction = "contract": row! {
                (lhs: Vector, rhs: Vector, acc: Any = Same(result)) -> (result: Any)
                {indexing_maps: ArrayOf(&AttrRule::Map), kind: Enum(&COMBINING_KIND)[=],
                 iterator_types: ArrayOf(&AttrRule::Enum(&VECTOR_ITERATOR))}
            }
            .traits(T::PURE).custom(&syntax::vector::CONTRACT).verify(verify::vector::contract),
        CreateMask = "create_mask": row! { (sizes: Index[*]) -> (result: AnyMask) }
            .traits(T::PURE).format("$sizes attrs : type($result)")
            .verify(verify::vector::create_mask),
        Deinterleave = "deinterleave": row! {
                (source: Vector) -> (even: Vector, odd: Vector = Same(even))
            }
            .traits(T::PURE).format("$source attrs : type($source) -> type($even)")
            .verify(verify::vector::interleave),
        ExpandLoad = "expandload": MASKED_LOAD,
        Extract = "extract": row! {
                (source: AnyVector, position: Index[*]) -> (result: Any)
                {static_position: DenseArray(Type::I64)}
            }
            .traits(T::PURE).custom(&syntax::vector::EXTRACT).verify(verify::vector::position),
        ExtractStridedSlice = "extract_strided_slice": row! {
                (source: Vector) -> (result: Vector)
                {offsets: ArrayOf(INTS), sizes: ArrayOf(INTS), strides: ArrayOf(INTS)}
            }
            .traits(T::PURE).format(CAST).verify(verify::vector::extract_slice),
        FMA = "fma": row! {
                (lhs: FloatVector, rhs: FloatVector = Same(lhs), acc: FloatVector = Same(lhs))
                -> (result: FloatVector = Same(lhs))
            }
            .traits(T::PURE.union(T::ELEMENTWISE)).format("$lhs , $rhs , $acc attrs : type($lhs)"),
        FromElements = "from_elements": row! {
                (elements: Any[*] = Element(result)) -> (result: FixedVector)
            }
            .traits(T::PURE).format("$elements attrs : type($result)")
            .verify(verify::tensor::from_elements),
        Gather = "gather": row! {
                (base: TensorOrMemRef, indices: Index[*], offsets: IndexVector, mask: Mask,
                 pass_thru: Vector = Same(result)) -> (result: Vector) {alignment: Alignment[?]}
            }
            .traits(T::READS)
            .format("$base [ $indices ] [ $offsets ] , $mask , $pass_thru attrs
                : type($base) , type($offsets) , type($mask) , type($pass_thru) into type($result)")
            .verify(verify::transfer::masked_access),
        Insert = "insert": row! {
                (value: Any, dest: AnyVector, position: Index[*]) -> (result: AnyVector = Same(dest))
                {static_position: DenseArray(Type::I64)}
            }
            .traits(T::PURE)
            .format("$value , $dest mixed($position,$static_position) attrs
                : type($value) into type($dest)")
            .verify(verify::vector::position),
        InsertStridedSlice = "insert_strided_slice": row! {
                (value: Vector, dest: Vector) -> (result: Vector = Same(dest))
                {offsets: ArrayOf(INTS), strides: ArrayOf(INTS)}
            }
            .traits(T::PURE).format("$value , $dest attrs : type($value) into type($dest)")
            .verify(verify::vector::insert_slice),
        Interleave = "interleave": row! {
                (lhs: AnyVector, rhs: AnyVector = Same(lhs)) -> (result: Vector)
            }
            .traits(T::PURE).format("$lhs , $rhs attrs : type($lhs) -> type($result)")
            .verify(verify::vector::interleave),
        Load = "load": row! {
                (base: MemRef, indices: Index[*]) -> (result: AnyVector)
                {nontemporal: Bool[=], alignment: Alignment[?]}
            }
            .traits(T::READS).format("$base [ $indices ] attrs : type($base) , type($result)")
            .verify(verify::transfer::access),
        Mask = "mask": row! { (mask: Mask, pass_thru: Any[?]) -> (results: Any[*]) }
            .regions(&[OneBlock]).traits(T::RECURSIVE_EFFECTS.union(T::NO_REGION_ARGUMENTS))
            .ends_in(Kind::Vector(Vector::Yield))
            .custom(&syntax::vector::MASK).verify(verify::transfer::mask),
        MaskedLoad = "maskedload": MASKED_LOAD,
        MaskedStore = "maskedstore": MASKED_STORE,
        MultiDimReduction = "multi_reduction": row! {
                (source: Vector, acc: Any = Same(result)) -> (result: Any)
                {kind: Enum(&COMBINING_KIND), reduction_dims: DenseArray(Type::I64)}
            }
            .traits(T::PURE)
            .format("$kind , $source , $acc attrs $reduction_dims : type($source) to type($result)")
            .verify(verify::vector::multi_reduction),
        OuterProduct = "outerproduct": row! {
                (lhs: Vector, rhs: Any, acc: Vector[?] = Same(result)) -> (result: Vector)
                {kind: Enum(&COMBINING_KIND)[=]}
            }
            .traits(T::PURE)
            .custom(&syntax::vector::OUTER_PRODUCT).verify(verify::vector::outer_product),
        Print = "print": row! {
                (source: Any[?]) -> () {punctuation: Enum(&PUNCTUATION)[=], stringLiteral: Str[?]}
            }
            .traits(T::WRITES)
            .format("{ $source^ : type($source) } { str $stringLiteral^ }
                { punctuation $punctuation^ } attrs")
            .verify(verify::vector::print),
        Reduction = "reduction": row! {
                (source: AnyVector, acc: Any[?] = Same(result)) -> (result: Any = Element(source))
                {kind: Enum(&COMBINING_KIND), fastmath: Enum(&FASTMATH)[=]}
            }
            .traits(T::PURE)
            .format("$kind , $source { , $acc^ } { fastmath ~ $fastmath^ } attrs
                : type($source) into type($result)")
            .verify(verify::vector::reduction),
        Scan = "scan": row! {
                (source: Vector, initial: AnyVector)
                -> (result: Vector = Same(source), last: AnyVector = Same(initial))
                {kind: Enum(&COMBINING_KIND), reduction_dim: Int(Type::I64), inclusive: Bool}
            }
            .traits(T::PURE).format("$kind , $source , $initial attrs : type($source) , type($initial)")
            .verify(verify::vector::scan),
        Scatter = "scatter": row! {
                (base: TensorOrMemRef, indices: Index[*], offsets: IndexVector, mask: Mask, value: Vector)
                -> (result: Tensor[?]) {alignment: Alignment[?]}
            }
            .traits(T::WRITES)
            .format("$base [ $indices ] [ $offsets ] , $mask , $value attrs
                : type($base) , type($offsets) , type($mask) , type($value) { -> type($result)^ }")
            .verify(verify::transfer::masked_access),
        ShapeCast = "shape_cast": CONVERT.verify(verify::vector::shape_cast),
        Shuffle = "shuffle": row! {
                (first: FixedVector, second: FixedVector) -> (result: Vector)
                {mask: DenseArray(Type::I64)}
            }
            .traits(T::PURE).custom(&syntax::vector::SHUFFLE).verify(verify::vector::shuffle),
        Step = "step": row! { () -> (result: Vector) }
            .traits(T::PURE).format("attrs : type($result)").verify(verify::vector::step),
        Store = "store": row! {
                (value: AnyVector, base: MemRef, indices: Index[*]) -> ()
                {nontemporal: Bool[=], alignment: Alignment[?]}
            }
            .traits(T::WRITES).format("$value , $base [ $indices ] attrs : type($base) , type($value)")
            .verify(verify::transfer::access),
        ToElements = "to_elements": row! {
                (source: AnyVector) -> (elements: Any[*] = Element(source))
            }
            .traits(T::PURE).custom(&syntax::vector::TO_ELEMENTS).verify(verify::vector::to_elements),
        TransferRead = "transfer_read": row! {
                (base: TensorOrMemRef, indices: Index[*], padding: Any = Element(base), mask: Mask[?])
                -> (result: AnyVector) {permutation_map: Map, in_bounds: ArrayOf(&AttrRule::Bool)}
            }
            .segments().traits(T::READS)
            .custom(&syntax::vector::TRANSFER).verify(verify::transfer::transfer),
        TransferWrite = "transfer_write": row! {
                (value: AnyVector, base: TensorOrMemRef, indices: Index[*], mask: Mask[?])
                -> (result: Tensor[?]) {permutation_map: Map, in_bounds: ArrayOf(&AttrRule::Bool)}
            }
            .segments().traits(T::WRITES)
            .custom(&syntax::vector::TRANSFER).verify(verify::transfer::transfer),
        Transpose = "transpose": row! {
                (source: AnyVector) -> (result: AnyVector) {permutation: DenseArray(Type::I64)}
            }
            .traits(T::PURE).format("$source , $permutation attrs : type($source) to type($result)")
            .verify(verify::vector::transpose),
        TypeCast = "type_cast": row! { (source: StaticMemRef) -> (result: MemRef) }
            .traits(T::PURE).format(CAST).verify(verify::transfer::type_cast),
        Yield = "yield": YIELD,
    }
}
