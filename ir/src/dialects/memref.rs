//! The `memref` dialect.

use super::prelude::*;
use super::{AttrRule, TypeRule};
use crate::Type;

pub(super) const GROUP: &AttrRule = &AttrRule::ArrayOf(&AttrRule::Int(Type::I64));
pub(super) const COLLAPSE_FORMAT: &str =
    "$source $reassociation attrs : type($source) into type($result)";
pub(super) const EXPAND_FORMAT: &str = "$source $reassociation output_shape
    mixed($output_shape,$static_output_shape) attrs : type($source) into type($result)";
pub(super) const SLICE_FORMAT: &str = "$source ~ mixed($offsets,$static_offsets)
    mixed($sizes,$static_sizes) mixed($strides,$static_strides)
    attrs : type($source) to type($result)";
pub(super) const RESHAPE_FORMAT: &str = "$source ( $shape ) attrs : signature";

const ALLOCATE: Row =
    row! { (sizes: Index[*], symbols: Index[*]) -> (result: MemRef) {alignment: Alignment[?]} }
        .segments()
        .traits(T::ALLOCATES.union(T::MEMREFS_NORMALIZABLE))
        .format("( $sizes ) { ~ [ $symbols^ ] } attrs : type($result)")
        .verify(verify::memref::allocation);
const CONVERT: Row = row! { (source: AnyMemRef) -> (result: AnyMemRef) }
    .traits(T::NO_EFFECT.union(T::MEMREFS_NORMALIZABLE))
    .format(CAST);
const METADATA_FORMAT: &str = "$source : type($source) -> type(results) attrs";

dialect! {
    MemRef = "memref" {
        Alloc = "alloc": ALLOCATE,
        Alloca = "alloca": ALLOCATE.verify_in_place(verify::memref::stack_allocation),
        AllocaScope = "alloca_scope": row! { () -> (results: Any[*]) }
            .regions(&[OneBlock])
            .traits(T::ALLOCATION_SCOPE.union(T::RECURSIVE_EFFECTS).union(T::NO_REGION_ARGUMENTS))
            .ends_in(Kind::MemRef(MemRef::AllocaScopeReturn))
            .format("{ -> _ ( type($results)^ ) } region attrs")
            .custom(&syntax::control::EXECUTE_REGION).verify(verify::control::yields_results),
        AllocaScopeReturn = "alloca_scope.return": YIELD.inside(&[Kind::MemRef(MemRef::AllocaScope)]),
        AssumeAlignment = "assume_alignment": row! {
                (memref: MemRef) -> (result: MemRef = Same(memref))
                {alignment: Bounded(Type::I32, 1, i32::MAX as i64)}
            }
            .traits(T::NO_EFFECT.union(T::MEMREFS_NORMALIZABLE))
            .format("$memref , $alignment attrs : type($memref)")
            .verify(verify::memref::assume_alignment),
        AtomicRMW = "atomic_rmw": row! {
                (value: Number = Element(memref), memref: NumberMemRef, indices: Index[*])
                -> (result: Number = Same(value)) {kind: Cases(Type::I64, ATOMIC_KINDS)}
            }
            .traits(T::READS.union(T::WRITES).union(T::MEMREFS_NORMALIZABLE))
            .format("$kind $value , $memref [ $indices ] attrs
                : ( type($value) , type($memref) ) -> type($result)")
            .verify(verify::memref::atomic),
        AtomicYield = "atomic_yield": row! { (value: Any) -> () }
            .traits(YIELD.traits).inside(&[Kind::MemRef(MemRef::GenericAtomicRMW)])
            .format("$value attrs : type($value)"),
        Cast = "cast": CONVERT.verify(verify::memref::cast),
        CollapseShape = "collapse_shape": row! {
                (source: StridedMemRef) -> (result: StridedMemRef) {reassociation: ArrayOf(GROUP)}
            }
            .traits(T::NO_EFFECT).format(COLLAPSE_FORMAT).verify(verify::reshape::collapse),
        Copy = "copy": row! { (source: AnyMemRef, target: AnyMemRef) -> () }
            .traits(T::READS.union(T::WRITES).union(T::MEMREFS_NORMALIZABLE))
            .format("$source , $target attrs : type($source) to type($target)")
            .verify(verify::memref::same_shape_and_element),
        Dealloc = "dealloc": row! { (memref: AnyMemRef) -> () }
            .traits(T::FREES.union(T::MEMREFS_NORMALIZABLE)).format("$memref attrs : type($memref)"),
        Dim = "dim": row! { (source: AnyMemRef, index: Index) -> (result: Index) }
            .traits(T::NO_EFFECT)
            .format("attrs $source , $index : type($source)").verify(verify::memref::dim),
        DistinctObjects = "distinct_objects": row! { (operands: MemRef[*]) -> (results: MemRef[*] = Same(operands)) }
            .traits(T::NO_EFFECT).format("$operands attrs : type($operands)")
            .verify(verify::memref::distinct_objects),
        DmaStart = "dma_start": row! { (operands: Any[*]) -> () }
            .traits(T::READS.union(T::WRITES))
            .custom(&syntax::memref::DMA_START).verify(verify::memref::dma_start),
        DmaWait = "dma_wait": row! { (tag: MemRef, indices: Index[*], count: Index) -> () }
            .traits(T::READS.union(T::WRITES))
            .format("$tag [ $indices ] , $count attrs : type($tag)").verify(verify::memref::indexed),
        ExpandShape = "expand_shape": row! {
                (source: StridedMemRef, output_shape: Index[*]) -> (result: StridedMemRef)
                {reassociation: ArrayOf(GROUP), static_output_shape: DenseArray(Type::I64)}
            }
            .traits(T::NO_EFFECT).format(EXPAND_FORMAT).verify(verify::reshape::expand),
        ExtractAlignedPointerAsIndex = "extract_aligned_pointer_as_index": row! {
                (source: AnyMemRef) -> (pointer: Index)
            }
            .traits(T::PURE).format(METADATA_FORMAT),
        ExtractStridedMetadata = "extract_strided_metadata": row! {
                (source: StridedMemRef)
                -> (base: StridedMemRef, offset: Index, sizes: Index[*], strides: Index[*])
            }
            .traits(T::PURE).format(METADATA_FORMAT).verify(verify::memref::strided_metadata),
        GenericAtomicRMW = "generic_atomic_rmw": row! {
                (memref: NumberMemRef, indices: Index[*]) -> (result: Number = Element(memref))
            }
            .regions(&[AtMostOneBlock])
            .traits(T::READS.union(T::WRITES).union(T::MEMREFS_NORMALIZABLE))
            .ends_in(Kind::MemRef(MemRef::AtomicYield))
            .format("$memref [ $indices ] : type($memref) region attrs")
            .verify(verify::memref::generic_atomic),
        GetGlobal = "get_global": row! { () -> (result: StaticMemRef) {name: FlatSymbol} }
            .traits(T::PURE).format("$name : type($result) attrs")
            .verify_in_place(verify::memref::get_global),
        Global = "global": row! {
                () -> ()
                {sym_name: SymbolName, sym_visibility: Str[?], type: TypeOf(TypeRule::StaticMemRef),
                 initial_value: Any[?], constant: Unit[?], alignment: Alignment[?]}
            }
            .traits(T::SYMBOL).custom(&syntax::memref::GLOBAL).verify(verify::memref::global),
        Load = "load": row! {
                (memref: MemRef, indices: Index[*]) -> (result: Any = Element(memref))
                {nontemporal: Bool[=], alignment: Alignment[?]}
            }
            .traits(T::READS.union(T::MEMREFS_NORMALIZABLE))
            .format("$memref [ $indices ] attrs : type($memref)").verify(verify::memref::indexed),
        MemorySpaceCast = "memory_space_cast": CONVERT.verify(verify::memref::space_cast),
        Prefetch = "prefetch": row! {
                (memref: MemRef, indices: Index[*]) -> ()
                {isWrite: Bool, localityHint: Bounded(Type::I32, 0, 3), isDataCache: Bool}
            }
            .traits(T::MEMREFS_NORMALIZABLE)
            .custom(&syntax::memref::PREFETCH).verify(verify::memref::indexed),
        Rank = "rank": row! { (memref: AnyMemRef) -> (result: Index) }
            .traits(T::PURE).format("$memref attrs : type($memref)"),
        Realloc = "realloc": row! {
                (source: MemRef1D, size: Index[?]) -> (result: MemRef1D) {alignment: Alignment[?]}
            }
            .traits(T::READS.union(T::WRITES).union(T::ALLOCATES).union(T::FREES))
            .format("$source { ( $size^ ) } attrs : type($source) to type($result)")
            .verify(verify::memref::realloc),
        ReinterpretCast = "reinterpret_cast": row! {
                (source: AnyMemRef, offsets: Index[*], sizes: Index[*], strides: Index[*])
                -> (result: StridedMemRef)
                {static_offsets: DenseArray(Type::I64), static_sizes: DenseArray(Type::I64),
                 static_strides: DenseArray(Type::I64)}
            }
            .segments().traits(T::NO_EFFECT)
            .format("$source to offset ~ : mixed($offsets,$static_offsets)
                , sizes ~ : mixed($sizes,$static_sizes) , strides ~ : mixed($strides,$static_strides)
                attrs : type($source) to type($result)")
            .verify(verify::reshape::reinterpret_cast),
        Reshape = "reshape": row! { (source: AnyMemRef, shape: MemRef1D) -> (result: AnyMemRef) }
            .traits(T::READS).format(RESHAPE_FORMAT).verify(verify::reshape::reshape),
        Store = "store": row! {
                (value: Any = Element(memref), memref: MemRef, indices: Index[*]) -> ()
                {nontemporal: Bool[=], alignment: Alignment[?]}
            }
            .traits(T::WRITES.union(T::MEMREFS_NORMALIZABLE))
            .format("$value , $memref [ $indices ] attrs : type($memref)")
            .verify(verify::memref::indexed),
        SubView = "subview": row! {
                (source: StridedMemRef, offsets: Index[*], sizes: Index[*], strides: Index[*])
                -> (result: StridedMemRef)
                {static_offsets: DenseArray(Type::I64), static_sizes: DenseArray(Type::I64),
                 static_strides: DenseArray(Type::I64)}
            }
            .segments().traits(T::NO_EFFECT).format(SLICE_FORMAT).verify(verify::reshape::subview),
        Transpose = "transpose": row! {
                (source: StridedMemRef) -> (result: StridedMemRef) {permutation: Map}
            }
            .traits(T::PURE).custom(&syntax::memref::TRANSPOSE).verify(verify::reshape::transpose),
        View = "view": row! { (source: MemRef1D, shift: Index, sizes: Index[*]) -> (result: MemRef) }
            .traits(T::NO_EFFECT)
            .format("$source [ $shift ] ~ [ $sizes ] attrs : type($source) to type($result)")
            .verify(verify::memref::view),
    }
}
