//! The `tensor` dialect.

super::dialect! {
    Tensor = "tensor" {
        Bitcast = "bitcast",
        Cast = "cast",
        CollapseShape = "collapse_shape",
        Concat = "concat",
        Dim = "dim",
        Empty = "empty",
        ExpandShape = "expand_shape",
        Extract = "extract",
        ExtractSlice = "extract_slice",
        FromElements = "from_elements",
        Gather = "gather",
        Generate = "generate",
        Insert = "insert",
        InsertSlice = "insert_slice",
        Pad = "pad",
        ParallelInsertSlice = "parallel_insert_slice",
        Rank = "rank",
        Reshape = "reshape",
        Scatter = "scatter",
        Splat = "splat",
        Yield = "yield",
    }
}
