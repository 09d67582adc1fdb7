//! The `tensor` dialect.

use super::memref::{COLLAPSE_FORMAT, EXPAND_FORMAT, GROUP, RESHAPE_FORMAT, SLICE_FORMAT};
use super::prelude::*;
use crate::{Scf, Type};

const CONVERT: Row = row! { (source: AnyTensor) -> (result: AnyTensor) }
    .traits(T::NO_EFFECT)
    .format(CAST)
    .verify(verify::tensor::cast);
const INSERT_SLICE_FORMAT: &str = "$source into $dest ~ mixed($offsets,$static_offsets)
    mixed($sizes,$static_sizes) mixed($strides,$static_strides)
    attrs : type($source) into type($dest)";

dialect! {
    Tensor = "tensor" {
        Bitcast = "bitcast": CONVERT,
        Cast = "cast": CONVERT,
        CollapseShape = "collapse_shape": row! {
                (source: Tensor) -> (result: Tensor) {reassociation: ArrayOf(GROUP)}
            }
            .traits(T::PURE).format(COLLAPSE_FORMAT).verify(verify::reshape::collapse),
        Concat = "concat": row! { (inputs: Tensor[*]) -> (result: Tensor) {dim: Int(Type::I64)} }
            .traits(T::NO_EFFECT).format("dim ( $dim ) $inputs attrs : signature")
            .verify(verify::tensor::concat),
        Dim = "dim": row! { (source: AnyTensor, index: Index) -> (result: Index) }
            .traits(T::NO_EFFECT).format("attrs $source , $index : type($source)")
            .verify(verify::memref::dim),
        Empty = "empty": row! { (sizes: Index[*]) -> (result: Tensor) }
            .traits(T::NO_EFFECT).format("( $sizes ) attrs : type($result)")
            .verify(verify::tensor::dynamic_sizes),
        ExpandShape = "expand_shape": row! {
                (source: Tensor, output_shape: Index[*]) -> (result: Tensor)
                {reassociation: ArrayOf(GROUP), static_output_shape: DenseArray(Type::I64)}
            }
            .traits(T::NO_EFFECT).format(EXPAND_FORMAT).verify(verify::reshape::expand),
        Extract = "extract": row! { (tensor: Tensor, indices: Index[*]) -> (result: Any = Element(tensor)) }
            .traits(T::NO_EFFECT).format("$tensor [ $indices ] attrs : type($tensor)")
            .verify(verify::memref::indexed),
        ExtractSlice = "extract_slice": row! {
                (source: Tensor, offsets: Index[*], sizes: Index[*], strides: Index[*])
                -> (result: Tensor)
                {static_offsets: DenseArray(Type::I64), static_sizes: DenseArray(Type::I64),
                 static_strides: DenseArray(Type::I64)}
            }
            .segments().traits(T::NO_EFFECT).format(SLICE_FORMAT).verify(verify::reshape::slice),
        FromElements = "from_elements": row! {
                (elements: Any[*] = Element(result)) -> (result: StaticTensor)
            }
            .traits(T::PURE).format("$elements attrs : type($result)")
            .verify(verify::tensor::from_elements),
        Gather = "gather": row! {
                (source: Tensor, indices: IndexTensor) -> (result: Tensor)
                {gather_dims: DenseArray(Type::I64), unique: Unit[?]}
            }
            .traits(T::NO_EFFECT)
            .format("$source [ $indices ] gather_dims ( $gather_dims ) { unique $unique^ } attrs
                : signature")
            .verify(verify::tensor::gather_or_scatter),
        Generate = "generate": row! { (sizes: Index[*]) -> (result: Tensor) }
            .regions(&[OneBlock]).traits(T::RECURSIVE_EFFECTS).ends_in(Kind::Tensor(Tensor::Yield))
            .format("$sizes region attrs : type($result)").verify(verify::tensor::generate),
        Insert = "insert": row! {
                (scalar: Any = Element(dest), dest: Tensor, indices: Index[*])
                -> (result: Tensor = Same(dest))
            }
            .traits(T::NO_EFFECT).format("$scalar into $dest [ $indices ] attrs : type($dest)")
            .verify(verify::memref::indexed),
        InsertSlice = "insert_slice": row! {
                (source: Tensor, dest: Tensor, offsets: Index[*], sizes: Index[*], strides: Index[*])
                -> (result: Tensor = Same(dest))
                {static_offsets: DenseArray(Type::I64), static_sizes: DenseArray(Type::I64),
                 static_strides: DenseArray(Type::I64)}
            }
            .segments().traits(T::NO_EFFECT).format(INSERT_SLICE_FORMAT)
            .verify(verify::reshape::slice),
        Pad = "pad": row! {
                (source: Tensor, low: Index[*], high: Index[*]) -> (result: Tensor)
                {static_low: DenseArray(Type::I64), static_high: DenseArray(Type::I64), nofold: Unit[?]}
            }
            .segments().regions(&[OneBlock]).traits(T::RECURSIVE_EFFECTS)
            .ends_in(Kind::Tensor(Tensor::Yield))
            .format("$source { nofold $nofold^ } low ~ mixed($low,$static_low)
                high ~ mixed($high,$static_high) region attrs : type($source) to type($result)")
            .verify(verify::tensor::pad),
        ParallelInsertSlice = "parallel_insert_slice": row! {
                (source: Tensor, dest: Tensor, offsets: Index[*], sizes: Index[*], strides: Index[*])
                -> ()
                {static_offsets: DenseArray(Type::I64), static_sizes: DenseArray(Type::I64),
                 static_strides: DenseArray(Type::I64)}
            }
            .segments().inside(&[Kind::Scf(Scf::InParallel)]).format(INSERT_SLICE_FORMAT)
            .verify(verify::reshape::slice),
        Rank = "rank": row! { (tensor: AnyTensor) -> (result: Index) }
            .traits(T::PURE).format("$tensor attrs : type($tensor)"),
        Reshape = "reshape": row! { (source: AnyTensor, shape: IndexTensor) -> (result: AnyTensor) }
            .traits(T::NO_EFFECT).format(RESHAPE_FORMAT).verify(verify::reshape::reshape),
        Scatter = "scatter": row! {
                (source: Tensor, dest: Tensor, indices: IndexTensor) -> (result: Tensor)
                {scatter_dims: DenseArray(Type::I64), unique: Unit[?]}
            }
            .traits(T::NO_EFFECT)
            .format("$source into $dest [ $indices ] scatter_dims ( $scatter_dims )
                { unique $unique^ } attrs : signature")
            .verify(verify::tensor::gather_or_scatter),
        Splat = "splat": row! { (input: Any = Element(result), sizes: Index[*]) -> (result: Tensor) }
            .traits(T::NO_EFFECT).format("$input { [ $sizes^ ] } attrs : type($result)")
            .verify(verify::tensor::dynamic_sizes),
        Yield = "yield": row! { (value: Any) -> () }
            .traits(YIELD.traits).inside(&[Kind::Tensor(Tensor::Generate), Kind::Tensor(Tensor::Pad)])
            .format("$value attrs : type($value)"),
    }
}
