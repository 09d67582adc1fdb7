// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected [2, 2, 0, 0, 0], got [2, 3, 0, 0, 0]
// pass: one-shot-bufferize
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(one-shot-bufferize)
// entry: f
// input: [0, 0, 0]
// input: [1]
// input: [0]
// input: 0
// expected: [2, 2, 0, 0, 0]
// actual: [2, 3, 0, 0, 0]
// signature: value
// involves: linalg.dot linalg.generic tensor.pad
// seen-with: arith.addi arith.muli linalg.dot linalg.generic one-shot-bufferize tensor.extract tensor.pad
// ops: 11
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(one-shot-bufferize)'

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @f(%arg0: tensor<?xi32>, %arg1: tensor<1xi32>, %arg2: tensor<i32>, %arg3: index) -> tensor<?xi32> {
  %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%arg1 : tensor<1xi32>) outs(%arg2 : tensor<i32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<i32>
  %padded = tensor.pad %arg0 low[2] high[%arg3] {
  ^bb0(%arg4: index):
    %1 = linalg.dot ins(%arg1, %arg1 : tensor<1xi32>, tensor<1xi32>) outs(%0 : tensor<i32>) -> tensor<i32>
    %extracted = tensor.extract %1[] : tensor<i32>
    tensor.yield %extracted : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %padded : tensor<?xi32>
}
func.func @main() -> tensor<?xi32> {
  %cst = arith.constant dense<0> : tensor<3xi32>
  %cast = tensor.cast %cst : tensor<3xi32> to tensor<?xi32>
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %cst_1 = arith.constant dense<0> : tensor<i32>
  %c0 = arith.constant 0 : index
  %0 = call @f(%cast, %cst_0, %cst_1, %c0) : (tensor<?xi32>, tensor<1xi32>, tensor<i32>, index) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
//
// output| #map = affine_map<(d0) -> (d0)>
// output| #map1 = affine_map<(d0) -> ()>
// output| #map2 = affine_map<()[s0, s1, s2] -> (s0 + s1 + s2)>
// output| #map3 = affine_map<()[s0, s1] -> (s0 + s1 + 2)>
// output| module {
// output|   func.func @f(%arg0: tensor<?xi32>, %arg1: tensor<1xi32>, %arg2: tensor<i32>, %arg3: index) -> tensor<?xi32> {
// output|     %0 = bufferization.to_buffer %arg0 : tensor<?xi32> to memref<?xi32, strided<[?], offset: ?>>
// output|     %1 = bufferization.to_buffer %arg0 : tensor<?xi32> to memref<?xi32, strided<[?], offset: ?>>
// output|     %2 = bufferization.to_buffer %arg0 : tensor<?xi32> to memref<?xi32, strided<[?], offset: ?>>
// output|     %3 = bufferization.to_buffer %arg0 : tensor<?xi32> to memref<?xi32, strided<[?], offset: ?>>
// output|     %4 = bufferization.to_buffer %arg1 : tensor<1xi32> to memref<1xi32, strided<[?], offset: ?>>
// output|     %5 = bufferization.to_buffer %arg1 : tensor<1xi32> to memref<1xi32, strided<[?], offset: ?>>
// output|     %6 = bufferization.to_buffer %arg1 : tensor<1xi32> to memref<1xi32, strided<[?], offset: ?>>
// output|     %alloc = memref.alloc() {alignment = 64 : i64} : memref<i32>
// output|     linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%6 : memref<1xi32, strided<[?], offset: ?>>) outs(%alloc : memref<i32>) {
// output|     ^bb0(%in: i32, %out: i32):
// output|       linalg.yield %in : i32
// output|     }
// output|     %c0 = arith.constant 0 : index
// output|     %dim = memref.dim %3, %c0 : memref<?xi32, strided<[?], offset: ?>>
// output|     %c2 = arith.constant 2 : index
// output|     %7 = affine.apply #map2()[%dim, %c2, %arg3]
// output|     %c0_0 = arith.constant 0 : index
// output|     %dim_1 = memref.dim %2, %c0_0 : memref<?xi32, strided<[?], offset: ?>>
// output|     %8 = affine.apply #map3()[%dim_1, %arg3]
// output|     %alloc_2 = memref.alloc(%8) {alignment = 64 : i64} : memref<?xi32>
// output|     linalg.map outs(%alloc_2 : memref<?xi32>) (%init: i32) {
// output|       %10 = linalg.index 0 : index
// output|       linalg.dot ins(%5, %4 : memref<1xi32, strided<[?], offset: ?>>, memref<1xi32, strided<[?], offset: ?>>) outs(%alloc : memref<i32>)
// output|       %11 = memref.load %alloc[] : memref<i32>
// output|       linalg.yield %11 : i32
// output|     }
// output|     %c0_3 = arith.constant 0 : index
// output|     %dim_4 = memref.dim %1, %c0_3 : memref<?xi32, strided<[?], offset: ?>>
// output|     %subview = memref.subview %alloc_2[2] [%dim_4] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: 2>>
// output|     memref.copy %0, %subview : memref<?xi32, strided<[?], offset: ?>> to memref<?xi32, strided<[1], offset: 2>>
// output|     %9 = bufferization.to_tensor %alloc_2 : memref<?xi32> to tensor<?xi32>
// output|     return %9 : tensor<?xi32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,17 +1,40 @@
// detail|  #map = affine_map<(d0) -> (d0)>
// detail|  #map1 = affine_map<(d0) -> ()>
// detail| +#map2 = affine_map<()[s0, s1, s2] -> (s0 + s1 + s2)>
// detail| +#map3 = affine_map<()[s0, s1] -> (s0 + s1 + 2)>
// detail|  module {
// detail|    func.func @f(%arg0: tensor<?xi32>, %arg1: tensor<1xi32>, %arg2: tensor<i32>, %arg3: index) -> tensor<?xi32> {
// detail| -    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%arg1 : tensor<1xi32>) outs(%arg2 : tensor<i32>) {
// detail| +    %0 = bufferization.to_buffer %arg0 : tensor<?xi32> to memref<?xi32, strided<[?], offset: ?>>
// detail| +    %1 = bufferization.to_buffer %arg0 : tensor<?xi32> to memref<?xi32, strided<[?], offset: ?>>
// detail| +    %2 = bufferization.to_buffer %arg0 : tensor<?xi32> to memref<?xi32, strided<[?], offset: ?>>
// detail| +    %3 = bufferization.to_buffer %arg0 : tensor<?xi32> to memref<?xi32, strided<[?], offset: ?>>
// detail| +    %4 = bufferization.to_buffer %arg1 : tensor<1xi32> to memref<1xi32, strided<[?], offset: ?>>
// detail| +    %5 = bufferization.to_buffer %arg1 : tensor<1xi32> to memref<1xi32, strided<[?], offset: ?>>
// detail| +    %6 = bufferization.to_buffer %arg1 : tensor<1xi32> to memref<1xi32, strided<[?], offset: ?>>
// detail| +    %alloc = memref.alloc() {alignment = 64 : i64} : memref<i32>
// detail| +    linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%6 : memref<1xi32, strided<[?], offset: ?>>) outs(%alloc : memref<i32>) {
// detail|      ^bb0(%in: i32, %out: i32):
// detail|        linalg.yield %in : i32
// detail| -    } -> tensor<i32>
// detail| -    %padded = tensor.pad %arg0 low[2] high[%arg3] {
// detail| -    ^bb0(%arg4: index):
// detail| -      %1 = linalg.dot ins(%arg1, %arg1 : tensor<1xi32>, tensor<1xi32>) outs(%0 : tensor<i32>) -> tensor<i32>
// detail| -      %extracted = tensor.extract %1[] : tensor<i32>
// detail| -      tensor.yield %extracted : i32
// detail| -    } : tensor<?xi32> to tensor<?xi32>
// detail| -    return %padded : tensor<?xi32>
// detail| +    }
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %dim = memref.dim %3, %c0 : memref<?xi32, strided<[?], offset: ?>>
// detail| +    %c2 = arith.constant 2 : index
// detail| +    %7 = affine.apply #map2()[%dim, %c2, %arg3]
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %dim_1 = memref.dim %2, %c0_0 : memref<?xi32, strided<[?], offset: ?>>
// detail| +    %8 = affine.apply #map3()[%dim_1, %arg3]
// detail| +    %alloc_2 = memref.alloc(%8) {alignment = 64 : i64} : memref<?xi32>
// detail| +    linalg.map outs(%alloc_2 : memref<?xi32>) (%init: i32) {
// detail| +      %10 = linalg.index 0 : index
// detail| +      linalg.dot ins(%5, %4 : memref<1xi32, strided<[?], offset: ?>>, memref<1xi32, strided<[?], offset: ?>>) outs(%alloc : memref<i32>)
// detail| +      %11 = memref.load %alloc[] : memref<i32>
// detail| +      linalg.yield %11 : i32
// detail| +    }
// detail| +    %c0_3 = arith.constant 0 : index
// detail| +    %dim_4 = memref.dim %1, %c0_3 : memref<?xi32, strided<[?], offset: ?>>
// detail| +    %subview = memref.subview %alloc_2[2] [%dim_4] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: 2>>
// detail| +    memref.copy %0, %subview : memref<?xi32, strided<[?], offset: ?>> to memref<?xi32, strided<[1], offset: 2>>
// detail| +    %9 = bufferization.to_tensor %alloc_2 : memref<?xi32> to tensor<?xi32>
// detail| +    return %9 : tensor<?xi32>
// detail|    }
// detail|  }
