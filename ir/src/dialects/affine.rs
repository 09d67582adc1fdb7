//! The `affine` dialect.

super::dialect! {
    Affine = "affine" {
        Apply = "apply",
        DelinearizeIndex = "delinearize_index",
        DmaStart = "dma_start",
        DmaWait = "dma_wait",
        For = "for",
        If = "if",
        LinearizeIndex = "linearize_index",
        Load = "load",
        Max = "max",
        Min = "min",
        Parallel = "parallel",
        Prefetch = "prefetch",
        Store = "store",
        VectorLoad = "vector_load",
        VectorStore = "vector_store",
        Yield = "yield",
    }
}
