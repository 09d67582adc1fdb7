//! The `linalg` dialect.

super::dialect! {
    Linalg = "linalg" {
        Add = "add",
        BatchMatmul = "batch_matmul",
        Broadcast = "broadcast",
        Conv1D = "conv_1d",
        Conv1DNwcWcf = "conv_1d_nwc_wcf",
        Conv2D = "conv_2d",
        Conv2DNhwcHwcf = "conv_2d_nhwc_hwcf",
        Conv3D = "conv_3d",
        Conv3DNdhwcDhwcf = "conv_3d_ndhwc_dhwcf",
        Copy = "copy",
        Dot = "dot",
        Fill = "fill",
        Generic = "generic",
        Index = "index",
        Map = "map",
        Matmul = "matmul",
        Matvec = "matvec",
        Mul = "mul",
        Reduce = "reduce",
        Sub = "sub",
        Transpose = "transpose",
        Vecmat = "vecmat",
        Yield = "yield",
    }
}
