//! The `affine` dialect.

use super::AttrRule;
use super::prelude::*;
use crate::Type;

/// A map may divide by a symbol that is zero, so none of these may be speculated.
const MAPPED: Row = row! { (operands: Index[*]) -> (result: Index) {map: Map} }
    .traits(T::NO_EFFECT)
    .custom(&syntax::affine::APPLY)
    .verify(verify::affine::apply);
const LOOP: T = T::LOOP.union(T::RECURSIVE_EFFECTS).union(T::ALLOCATION_SCOPE);

const fn access(row: Row, traits: T) -> Row {
    row.traits(traits)
        .custom(&syntax::affine::ACCESS)
        .verify(verify::affine::access)
        .verify_in_place(verify::affine::subscripts)
}

const fn dma(row: Row) -> Row {
    row.traits(T::READS.union(T::WRITES))
        .without_properties()
        .custom(&syntax::affine::DMA)
        .verify(verify::affine::dma)
        .verify_in_place(verify::affine::subscripts)
}

dialect! {
    Affine = "affine" {
        Apply = "apply": MAPPED.verify_in_place(verify::affine::apply_operands),
        DelinearizeIndex = "delinearize_index": row! {
                (index: Index, basis: Index[*]) -> (indices: Index[*])
                {static_basis: DenseArray(Type::I64)}
            }
            .traits(T::NO_EFFECT)
            .format("$index into mixed_parens($basis,$static_basis) attrs : type($indices)")
            .verify(verify::affine::delinearize),
        DmaStart = "dma_start": dma(row! {
                (operands: Any[*]) -> () {src_map: Map, dst_map: Map, tag_map: Map}
            }),
        DmaWait = "dma_wait": dma(row! { (operands: Any[*]) -> () {tag_map: Map} }),
        For = "for": row! {
                (lower: Index[*], upper: Index[*], inits: Any[*]) -> (results: Any[*])
                {lowerBoundMap: Map, upperBoundMap: Map, step: Int(Type::INDEX)}
            }
            .segments().regions(&[OneBlock]).traits(LOOP).ends_in(Kind::Affine(Affine::Yield))
            .custom(&syntax::affine::FOR)
            .verify(verify::affine::for_loop).verify_in_place(verify::affine::bounds),
        If = "if": row! { (operands: Index[*]) -> (results: Any[*]) {condition: Set} }
            .regions(&[OneBlock, AtMostOneBlock])
            .traits(T::RECURSIVE_EFFECTS.union(T::NO_REGION_ARGUMENTS))
            .ends_in(Kind::Affine(Affine::Yield))
            .custom(&syntax::affine::IF)
            .verify(verify::affine::conditional).verify_in_place(verify::affine::bounds),
        LinearizeIndex = "linearize_index": row! {
                (indices: Index[*], basis: Index[*]) -> (index: Index)
                {static_basis: DenseArray(Type::I64), disjoint: Unit[?]}
            }
            .segments().traits(T::NO_EFFECT)
            .format("{ disjoint $disjoint^ } _ [ $indices ] by mixed_parens($basis,$static_basis)
                attrs : type($index)")
            .verify(verify::affine::linearize),
        Load = "load": access(row! {
                (memref: MemRef, indices: Index[*]) -> (result: Any = Element(memref)) {map: Map}
            }, T::READS.union(T::MEMREFS_NORMALIZABLE)),
        Max = "max": MAPPED,
        Min = "min": MAPPED,
        Parallel = "parallel": row! {
                (operands: Index[*]) -> (results: Any[*])
                {reductions: ArrayOf(&AttrRule::Cases(Type::I64, ATOMIC_KINDS)),
                 lowerBoundsMap: Map, lowerBoundsGroups: Elements(Some(Type::I32)),
                 upperBoundsMap: Map, upperBoundsGroups: Elements(Some(Type::I32)),
                 steps: ArrayOf(&AttrRule::Int(Type::I64))}
            }
            .regions(&[OneBlock]).traits(LOOP)
            .ends_in(Kind::Affine(Affine::Yield))
            .custom(&syntax::affine::PARALLEL)
            .verify(verify::affine::parallel).verify_in_place(verify::affine::bounds),
        Prefetch = "prefetch": access(row! {
                (memref: MemRef, indices: Index[*]) -> ()
                {isWrite: Bool, localityHint: Bounded(Type::I32, 0, 3), isDataCache: Bool, map: Map}
            }, T::MEMREFS_NORMALIZABLE),
        Store = "store": access(row! {
                (value: Any = Element(memref), memref: MemRef, indices: Index[*]) -> () {map: Map}
            }, T::WRITES.union(T::MEMREFS_NORMALIZABLE)),
        VectorLoad = "vector_load": access(row! {
                (memref: MemRef, indices: Index[*]) -> (result: Vector) {map: Map}
            }, T::READS),
        VectorStore = "vector_store": access(row! {
                (value: Vector, memref: MemRef, indices: Index[*]) -> () {map: Map}
            }, T::WRITES),
        Yield = "yield": YIELD.inside(&[
                Kind::Affine(Affine::For), Kind::Affine(Affine::If), Kind::Affine(Affine::Parallel),
            ]),
    }
}
