// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected [[[[8, 8], [8, 8]]]], got [[[[8, 16], [24, 32]]]]
// pass: one-shot-bufferize
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(one-shot-bufferize)
// entry: f
// input: [[[[0, 0], [0, 0]]]]
// input: [[[8, 8], [8, 8]]]
// expected: [[[[8, 8], [8, 8]]]]
// actual: [[[[8, 16], [24, 32]]]]
// signature: value
// involves: linalg.generic linalg.sub tensor.generate
// seen-with: arith.addi linalg.generic linalg.sub one-shot-bufferize tensor.extract tensor.generate
// ops: 10
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(one-shot-bufferize)'

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>
func.func @f(%arg0: tensor<1x1x2x2xi32>, %arg1: tensor<1x2x2xi32>) -> tensor<1x1x2x2xi32> {
  %0 = "linalg.sub"(%arg0, %arg0, %arg0) ({
  ^bb0(%in: i32, %in_0: i32, %init: i32):
    linalg.yield %in : i32
  }) {operandSegmentSizes = array<i32: 2, 1>} : (tensor<1x1x2x2xi32>, tensor<1x1x2x2xi32>, tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32>
  %generated = tensor.generate {
  ^bb0(%arg2: index, %arg3: index, %arg4: index, %arg5: index):
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%0, %arg1 : tensor<1x1x2x2xi32>, tensor<1x2x2xi32>) outs(%0 : tensor<1x1x2x2xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %2 = arith.addi %out, %in_0 : i32
      linalg.yield %2 : i32
    } -> tensor<1x1x2x2xi32>
    %extracted = tensor.extract %1[%arg2, %arg2, %arg2, %arg2] : tensor<1x1x2x2xi32>
    tensor.yield %extracted : i32
  } : tensor<1x1x2x2xi32>
  return %generated : tensor<1x1x2x2xi32>
}
func.func @main() -> tensor<1x1x2x2xi32> {
  %cst = arith.constant dense<0> : tensor<1x1x2x2xi32>
  %cst_0 = arith.constant dense<8> : tensor<1x2x2xi32>
  %0 = call @f(%cst, %cst_0) : (tensor<1x1x2x2xi32>, tensor<1x2x2xi32>) -> tensor<1x1x2x2xi32>
  return %0 : tensor<1x1x2x2xi32>
}
//
// custom| #map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
// custom| #map1 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>
// custom| module {
// custom|   func.func @f(%arg0: tensor<1x1x2x2xi32>, %arg1: tensor<1x2x2xi32>) -> tensor<1x1x2x2xi32> {
// custom|     %0 = linalg.sub ins(%arg0, %arg0 : tensor<1x1x2x2xi32>, tensor<1x1x2x2xi32>) outs(%arg0 : tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32>
// custom|     %generated = tensor.generate  {
// custom|     ^bb0(%arg2: index, %arg3: index, %arg4: index, %arg5: index):
// custom|       %1 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%0, %arg1 : tensor<1x1x2x2xi32>, tensor<1x2x2xi32>) outs(%0 : tensor<1x1x2x2xi32>) {
// custom|       ^bb0(%in: i32, %in_0: i32, %out: i32):
// custom|         %2 = arith.addi %out, %in_0 : i32
// custom|         linalg.yield %2 : i32
// custom|       } -> tensor<1x1x2x2xi32>
// custom|       %extracted = tensor.extract %1[%arg2, %arg2, %arg2, %arg2] : tensor<1x1x2x2xi32>
// custom|       tensor.yield %extracted : i32
// custom|     } : tensor<1x1x2x2xi32>
// custom|     return %generated : tensor<1x1x2x2xi32>
// custom|   }
// custom|   func.func @main() -> tensor<1x1x2x2xi32> {
// custom|     %cst = arith.constant dense<0> : tensor<1x1x2x2xi32>
// custom|     %cst_0 = arith.constant dense<8> : tensor<1x2x2xi32>
// custom|     %0 = call @f(%cst, %cst_0) : (tensor<1x1x2x2xi32>, tensor<1x2x2xi32>) -> tensor<1x1x2x2xi32>
// custom|     return %0 : tensor<1x1x2x2xi32>
// custom|   }
// custom| }
//
// output| #map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
// output| #map1 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>
// output| module {
// output|   func.func @f(%arg0: tensor<1x1x2x2xi32>, %arg1: tensor<1x2x2xi32>) -> tensor<1x1x2x2xi32> {
// output|     %0 = bufferization.to_buffer %arg1 : tensor<1x2x2xi32> to memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>>
// output|     %1 = bufferization.to_buffer %arg0 : tensor<1x1x2x2xi32> to memref<1x1x2x2xi32, strided<[?, ?, ?, ?], offset: ?>>
// output|     %2 = bufferization.to_buffer %arg0 : tensor<1x1x2x2xi32> to memref<1x1x2x2xi32, strided<[?, ?, ?, ?], offset: ?>>
// output|     %alloc = memref.alloc() {alignment = 64 : i64} : memref<1x1x2x2xi32>
// output|     "linalg.sub"(%2, %1, %alloc) ({
// output|     ^bb0(%in: i32, %in_1: i32, %init: i32):
// output|       linalg.yield %in : i32
// output|     }) {operandSegmentSizes = array<i32: 2, 1>} : (memref<1x1x2x2xi32, strided<[?, ?, ?, ?], offset: ?>>, memref<1x1x2x2xi32, strided<[?, ?, ?, ?], offset: ?>>, memref<1x1x2x2xi32>) -> ()
// output|     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<1x1x2x2xi32>
// output|     linalg.map outs(%alloc_0 : memref<1x1x2x2xi32>) (%init: i32) {
// output|       %4 = linalg.index 0 : index
// output|       %5 = linalg.index 1 : index
// output|       %6 = linalg.index 2 : index
// output|       %7 = linalg.index 3 : index
// output|       linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%alloc, %0 : memref<1x1x2x2xi32>, memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>>) outs(%alloc : memref<1x1x2x2xi32>) {
// output|       ^bb0(%in: i32, %in_1: i32, %out: i32):
// output|         %9 = arith.addi %out, %in_1 : i32
// output|         linalg.yield %9 : i32
// output|       }
// output|       %8 = memref.load %alloc[%4, %4, %4, %4] : memref<1x1x2x2xi32>
// output|       linalg.yield %8 : i32
// output|     }
// output|     %3 = bufferization.to_tensor %alloc_0 : memref<1x1x2x2xi32> to tensor<1x1x2x2xi32>
// output|     return %3 : tensor<1x1x2x2xi32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -2,20 +2,29 @@
// detail|  #map1 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>
// detail|  module {
// detail|    func.func @f(%arg0: tensor<1x1x2x2xi32>, %arg1: tensor<1x2x2xi32>) -> tensor<1x1x2x2xi32> {
// detail| -    %0 = "linalg.sub"(%arg0, %arg0, %arg0) ({
// detail| -    ^bb0(%in: i32, %in_0: i32, %init: i32):
// detail| +    %0 = bufferization.to_buffer %arg1 : tensor<1x2x2xi32> to memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>>
// detail| +    %1 = bufferization.to_buffer %arg0 : tensor<1x1x2x2xi32> to memref<1x1x2x2xi32, strided<[?, ?, ?, ?], offset: ?>>
// detail| +    %2 = bufferization.to_buffer %arg0 : tensor<1x1x2x2xi32> to memref<1x1x2x2xi32, strided<[?, ?, ?, ?], offset: ?>>
// detail| +    %alloc = memref.alloc() {alignment = 64 : i64} : memref<1x1x2x2xi32>
// detail| +    "linalg.sub"(%2, %1, %alloc) ({
// detail| +    ^bb0(%in: i32, %in_1: i32, %init: i32):
// detail|        linalg.yield %in : i32
// detail| -    }) {operandSegmentSizes = array<i32: 2, 1>} : (tensor<1x1x2x2xi32>, tensor<1x1x2x2xi32>, tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32>
// detail| -    %generated = tensor.generate {
// detail| -    ^bb0(%arg2: index, %arg3: index, %arg4: index, %arg5: index):
// detail| -      %1 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%0, %arg1 : tensor<1x1x2x2xi32>, tensor<1x2x2xi32>) outs(%0 : tensor<1x1x2x2xi32>) {
// detail| -      ^bb0(%in: i32, %in_0: i32, %out: i32):
// detail| -        %2 = arith.addi %out, %in_0 : i32
// detail| -        linalg.yield %2 : i32
// detail| -      } -> tensor<1x1x2x2xi32>
// detail| -      %extracted = tensor.extract %1[%arg2, %arg2, %arg2, %arg2] : tensor<1x1x2x2xi32>
// detail| -      tensor.yield %extracted : i32
// detail| -    } : tensor<1x1x2x2xi32>
// detail| -    return %generated : tensor<1x1x2x2xi32>
// detail| +    }) {operandSegmentSizes = array<i32: 2, 1>} : (memref<1x1x2x2xi32, strided<[?, ?, ?, ?], offset: ?>>, memref<1x1x2x2xi32, strided<[?, ?, ?, ?], offset: ?>>, memref<1x1x2x2xi32>) -> ()
// detail| +    %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<1x1x2x2xi32>
// detail| +    linalg.map outs(%alloc_0 : memref<1x1x2x2xi32>) (%init: i32) {
// detail| +      %4 = linalg.index 0 : index
// detail| +      %5 = linalg.index 1 : index
// detail| +      %6 = linalg.index 2 : index
// detail| +      %7 = linalg.index 3 : index
// detail| +      linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%alloc, %0 : memref<1x1x2x2xi32>, memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>>) outs(%alloc : memref<1x1x2x2xi32>) {
// detail| +      ^bb0(%in: i32, %in_1: i32, %out: i32):
// detail| +        %9 = arith.addi %out, %in_1 : i32
// detail| +        linalg.yield %9 : i32
// detail| +      }
// detail| +      %8 = memref.load %alloc[%4, %4, %4, %4] : memref<1x1x2x2xi32>
// detail| +      linalg.yield %8 : i32
// detail| +    }
// detail| +    %3 = bufferization.to_tensor %alloc_0 : memref<1x1x2x2xi32> to tensor<1x1x2x2xi32>
// detail| +    return %3 : tensor<1x1x2x2xi32>
// detail|    }
// detail|  }
