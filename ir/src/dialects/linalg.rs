//! The `linalg` dialect.

use super::AttrRule;
use super::prelude::*;
use crate::Type;

const MAPS: &AttrRule = &AttrRule::Map;

const fn structured(row: Row) -> Row {
    row.regions(&[OneBlock])
        .traits(T::RECURSIVE_EFFECTS.union(T::READS).union(T::WRITES))
        .ends_in(Kind::Linalg(Linalg::Yield))
        .verify(verify::linalg::structured)
}

/// An op whose name implies its body and its indexing maps.
const fn named(row: Row) -> Row {
    structured(row).segments().custom(&syntax::linalg::NAMED)
}

const NAMED: Row = named(row! { (inputs: Any[*], outputs: Shaped[*]) -> (results: Tensor[*]) });
const MATMUL: Row = named(row! {
    (inputs: Any[*], outputs: Shaped[*]) -> (results: Tensor[*])
    {indexing_maps: ArrayOf(MAPS)[?], cast: Enum(&LINALG_CAST)[?]}
});
const STRIDED: Row = named(row! {
    (inputs: Any[*], outputs: Shaped[*]) -> (results: Tensor[*])
    {strides: Elements(Some(Type::I64))[?], dilations: Elements(Some(Type::I64))[?]}
});

dialect! {
    Linalg = "linalg" {
        Add = "add": NAMED,
        BatchMatmul = "batch_matmul": MATMUL,
        Broadcast = "broadcast": structured(row! {
                (input: TensorOrMemRef, init: TensorOrMemRef) -> (results: Tensor[*])
                {dimensions: DenseArray(Type::I64)}
            })
            .custom(&syntax::linalg::REARRANGE),
        Conv1D = "conv_1d": NAMED,
        Conv1DNwcWcf = "conv_1d_nwc_wcf": STRIDED,
        Conv2D = "conv_2d": NAMED,
        Conv2DNhwcHwcf = "conv_2d_nhwc_hwcf": STRIDED,
        Conv3D = "conv_3d": NAMED,
        Conv3DNdhwcDhwcf = "conv_3d_ndhwc_dhwcf": STRIDED,
        Copy = "copy": named(row! {
                (inputs: Any[*], outputs: Shaped[*]) -> (results: Tensor[*]) {cast: Enum(&LINALG_CAST)[?]}
            }),
        Dot = "dot": NAMED,
        Fill = "fill": NAMED,
        Generic = "generic": structured(row! {
                (inputs: Any[*], outputs: Shaped[*]) -> (results: Tensor[*])
                {indexing_maps: ArrayOf(MAPS), iterator_types: ArrayOf(&AttrRule::Enum(&LINALG_ITERATOR)),
                 doc: Str[?], library_call: Str[?]}
            })
            .segments().custom(&syntax::linalg::GENERIC),
        Index = "index": row! { () -> (result: Index) {dim: Bounded(Type::I64, 0, i64::MAX)} }
            .traits(T::NO_EFFECT).format("$dim attrs : type($result)").verify(verify::linalg::index),
        Map = "map": structured(row! {
                (inputs: TensorOrMemRef[*], init: TensorOrMemRef) -> (results: Tensor[*])
            })
            .custom(&syntax::linalg::WITH_PAYLOAD),
        Matmul = "matmul": MATMUL,
        Matvec = "matvec": NAMED,
        Mul = "mul": NAMED,
        Reduce = "reduce": structured(row! {
                (inputs: TensorOrMemRef[*], inits: TensorOrMemRef[*]) -> (results: Tensor[*])
                {dimensions: DenseArray(Type::I64)}
            })
            .custom(&syntax::linalg::WITH_PAYLOAD),
        Sub = "sub": NAMED,
        Transpose = "transpose": structured(row! {
                (input: TensorOrMemRef, init: TensorOrMemRef) -> (results: Tensor[*])
                {permutation: DenseArray(Type::I64)}
            })
            .custom(&syntax::linalg::REARRANGE),
        Vecmat = "vecmat": NAMED,
        Yield = "yield": YIELD.format("{ $operands^ } attrs { : type($operands)^ }")
            .verify(verify::linalg::yields),
    }
}
