//! The `bufferization` dialect.

super::dialect! {
    Bufferization = "bufferization" {
        AllocTensor = "alloc_tensor",
        Clone = "clone",
        Dealloc = "dealloc",
        DeallocTensor = "dealloc_tensor",
        MaterializeInDestination = "materialize_in_destination",
        ToBuffer = "to_buffer",
        ToTensor = "to_tensor",
    }
}
