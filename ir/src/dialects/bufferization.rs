//! The `bufferization` dialect.

use super::prelude::*;

dialect! {
    Bufferization = "bufferization" {
        AllocTensor = "alloc_tensor": row! {
                (sizes: Index[*], copy: AnyTensor[?] = Same(result), size_hint: Index[?])
                -> (result: AnyTensor) {memory_space: Any[?]}
            }
            .segments().traits(T::ALLOCATES)
            .format("( $sizes ) { copy ( $copy^ ) } { size_hint ~ = ~ $size_hint^ } attrs
                : type($result)")
            .verify(verify::tensor::alloc_tensor),
        Clone = "clone": row! { (source: AnyMemRef) -> (result: AnyMemRef) }
            .traits(T::READS.union(T::ALLOCATES).union(T::MEMREFS_NORMALIZABLE)).format(CAST),
        Dealloc = "dealloc": row! {
                (memrefs: AnyMemRef[*], conditions: I1[*], retained: AnyMemRef[*]) -> (updated: I1[*])
            }
            .segments().traits(T::FREES)
            .custom(&syntax::memref::DEALLOC).verify(verify::tensor::dealloc),
        DeallocTensor = "dealloc_tensor": row! { (tensor: AnyTensor) -> () }
            .traits(T::FREES).format("$tensor attrs : type($tensor)"),
        MaterializeInDestination = "materialize_in_destination": row! {
                (source: AnyTensor, dest: Shaped) -> (result: AnyTensor[?])
                {restrict: Unit[?], writable: Unit[?]}
            }
            .traits(T::READS.union(T::WRITES))
            .format("$source in { restrict $restrict^ } { writable $writable^ } $dest attrs
                : signature")
            .verify(verify::tensor::materialize),
        ToBuffer = "to_buffer": row! { (tensor: TensorLike) -> (buffer: BufferLike) {read_only: Unit[?]} }
            .traits(T::NO_EFFECT)
            .custom(&syntax::memref::BOUNDARY).verify(verify::tensor::boundary),
        ToTensor = "to_tensor": row! {
                (buffer: BufferLike) -> (tensor: TensorLike) {restrict: Unit[?], writable: Unit[?]}
            }
            .traits(T::READS)
            .custom(&syntax::memref::BOUNDARY).verify(verify::tensor::boundary),
    }
}
