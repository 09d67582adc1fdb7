// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: sizes or strides do not fit in tensor.expand_shape
// pass: linalg-fold-unit-extent-dims
// pattern: DimOfReifyRankedShapedTypeOpInterface<mlir::tensor::DimOp>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(linalg-fold-unit-extent-dims)
// entry: f
// input: [[[[0], [0]]], [[[0], [0]]], [[[0], [0]]]]
// input: [[0, 0, 0]]
// input: [[[[0], [0], [0]], [[0], [0], [0]]]]
// expected: defined behaviour
// actual: new undefined behaviour: sizes or strides do not fit in tensor.expand_shape
// signature: sizes or strides do not fit
// involves: linalg.generic
// seen-with: linalg-fold-unit-extent-dims linalg.generic
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(linalg-fold-unit-extent-dims)'

#map = affine_map<(d0, d1, d2, d3) -> (d2, d1, d3, d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d3, d2, d1)>
func.func @f(%arg0: tensor<3x1x2x1xi32>, %arg1: tensor<1x3xi32>, %arg2: tensor<?x2x3x1xi32>) -> tensor<?x2x3x1xi32> {
  %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0, %arg1 : tensor<3x1x2x1xi32>, tensor<1x3xi32>) outs(%arg2 : tensor<?x2x3x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %in_0 : i32
  } -> tensor<?x2x3x1xi32>
  return %0 : tensor<?x2x3x1xi32>
}
func.func @main() -> tensor<?x2x3x1xi32> {
  %cst = arith.constant dense<0> : tensor<3x1x2x1xi32>
  %cst_0 = arith.constant dense<0> : tensor<1x3xi32>
  %cst_1 = arith.constant dense<0> : tensor<1x2x3x1xi32>
  %cast = tensor.cast %cst_1 : tensor<1x2x3x1xi32> to tensor<?x2x3x1xi32>
  %0 = call @f(%cst, %cst_0, %cast) : (tensor<3x1x2x1xi32>, tensor<1x3xi32>, tensor<?x2x3x1xi32>) -> tensor<?x2x3x1xi32>
  return %0 : tensor<?x2x3x1xi32>
}
//
// output| #map = affine_map<(d0, d1) -> (d0, d1)>
// output| #map1 = affine_map<(d0, d1) -> (d0)>
// output| #map2 = affine_map<(d0, d1) -> (0, d1, d0)>
// output| module {
// output|   func.func @f(%arg0: tensor<3x1x2x1xi32>, %arg1: tensor<1x3xi32>, %arg2: tensor<?x2x3x1xi32>) -> tensor<?x2x3x1xi32> {
// output|     %c0 = arith.constant 0 : index
// output|     %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2, 3]] : tensor<3x1x2x1xi32> into tensor<3x2xi32>
// output|     %collapsed_0 = tensor.collapse_shape %arg1 [[0, 1]] : tensor<1x3xi32> into tensor<3xi32>
// output|     %collapsed_1 = tensor.collapse_shape %arg2 [[0], [1], [2, 3]] : tensor<?x2x3x1xi32> into tensor<?x2x3xi32>
// output|     %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel"]} ins(%collapsed, %collapsed_0 : tensor<3x2xi32>, tensor<3xi32>) outs(%collapsed_1 : tensor<?x2x3xi32>) {
// output|     ^bb0(%in: i32, %in_2: i32, %out: i32):
// output|       linalg.yield %in_2 : i32
// output|     } -> tensor<?x2x3xi32>
// output|     %expanded = tensor.expand_shape %0 [[0], [1], [2, 3]] output_shape [%c0, 2, 3, 1] : tensor<?x2x3xi32> into tensor<?x2x3x1xi32>
// output|     return %expanded : tensor<?x2x3x1xi32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,12 +1,17 @@
// detail| -#map = affine_map<(d0, d1, d2, d3) -> (d2, d1, d3, d0)>
// detail| -#map1 = affine_map<(d0, d1, d2, d3) -> (d1, d2)>
// detail| -#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d3, d2, d1)>
// detail| +#map = affine_map<(d0, d1) -> (d0, d1)>
// detail| +#map1 = affine_map<(d0, d1) -> (d0)>
// detail| +#map2 = affine_map<(d0, d1) -> (0, d1, d0)>
// detail|  module {
// detail|    func.func @f(%arg0: tensor<3x1x2x1xi32>, %arg1: tensor<1x3xi32>, %arg2: tensor<?x2x3x1xi32>) -> tensor<?x2x3x1xi32> {
// detail| -    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0, %arg1 : tensor<3x1x2x1xi32>, tensor<1x3xi32>) outs(%arg2 : tensor<?x2x3x1xi32>) {
// detail| -    ^bb0(%in: i32, %in_0: i32, %out: i32):
// detail| -      linalg.yield %in_0 : i32
// detail| -    } -> tensor<?x2x3x1xi32>
// detail| -    return %0 : tensor<?x2x3x1xi32>
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2, 3]] : tensor<3x1x2x1xi32> into tensor<3x2xi32>
// detail| +    %collapsed_0 = tensor.collapse_shape %arg1 [[0, 1]] : tensor<1x3xi32> into tensor<3xi32>
// detail| +    %collapsed_1 = tensor.collapse_shape %arg2 [[0], [1], [2, 3]] : tensor<?x2x3x1xi32> into tensor<?x2x3xi32>
// detail| +    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel"]} ins(%collapsed, %collapsed_0 : tensor<3x2xi32>, tensor<3xi32>) outs(%collapsed_1 : tensor<?x2x3xi32>) {
// detail| +    ^bb0(%in: i32, %in_2: i32, %out: i32):
// detail| +      linalg.yield %in_2 : i32
// detail| +    } -> tensor<?x2x3xi32>
// detail| +    %expanded = tensor.expand_shape %0 [[0], [1], [2, 3]] output_shape [%c0, 2, 3, 1] : tensor<?x2x3xi32> into tensor<?x2x3x1xi32>
// detail| +    return %expanded : tensor<?x2x3x1xi32>
// detail|    }
// detail|  }
