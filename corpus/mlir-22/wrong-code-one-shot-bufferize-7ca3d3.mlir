// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: data race in memref.copy
// pass: one-shot-bufferize
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(one-shot-bufferize)
// entry: f
// input: [0]
// input: [0, 0]
// input: [0]
// expected: defined behaviour
// actual: new undefined behaviour: data race in memref.copy
// signature: data race
// involves: tensor.insert_slice
// seen-with: affine.parallel one-shot-bufferize tensor.insert_slice
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(one-shot-bufferize)'

func.func @f(%arg0: tensor<1xindex>, %arg1: tensor<2xindex>, %arg2: tensor<index>) {
  %inserted_slice = tensor.insert_slice %arg0 into %arg1[1] [1] [1] : tensor<1xindex> into tensor<2xindex>
  affine.parallel (%arg3, %arg4) = (0, 0) to (3, 6) step (1, 3) {
    %inserted_slice_0 = tensor.insert_slice %arg2 into %inserted_slice[1] [1] [1] : tensor<index> into tensor<2xindex>
  }
  return
}
func.func @main() {
  %cst = arith.constant dense<0> : tensor<1xindex>
  %cst_0 = arith.constant dense<0> : tensor<2xindex>
  %cst_1 = arith.constant dense<0> : tensor<index>
  call @f(%cst, %cst_0, %cst_1) : (tensor<1xindex>, tensor<2xindex>, tensor<index>) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: tensor<1xindex>, %arg1: tensor<2xindex>, %arg2: tensor<index>) {
// output|     %0 = bufferization.to_buffer %arg2 : tensor<index> to memref<index, strided<[], offset: ?>>
// output|     %1 = bufferization.to_buffer %arg0 : tensor<1xindex> to memref<1xindex, strided<[?], offset: ?>>
// output|     %2 = bufferization.to_buffer %arg1 : tensor<2xindex> to memref<2xindex, strided<[?], offset: ?>>
// output|     %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xindex>
// output|     memref.copy %2, %alloc : memref<2xindex, strided<[?], offset: ?>> to memref<2xindex>
// output|     %subview = memref.subview %alloc[1] [1] [1] : memref<2xindex> to memref<1xindex, strided<[1], offset: 1>>
// output|     memref.copy %1, %subview : memref<1xindex, strided<[?], offset: ?>> to memref<1xindex, strided<[1], offset: 1>>
// output|     affine.parallel (%arg3, %arg4) = (0, 0) to (3, 6) step (1, 3) {
// output|       %subview_0 = memref.subview %alloc[1] [1] [1] : memref<2xindex> to memref<index, strided<[], offset: 1>>
// output|       memref.copy %0, %subview_0 : memref<index, strided<[], offset: ?>> to memref<index, strided<[], offset: 1>>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,15 @@
// detail|  module {
// detail|    func.func @f(%arg0: tensor<1xindex>, %arg1: tensor<2xindex>, %arg2: tensor<index>) {
// detail| -    %inserted_slice = tensor.insert_slice %arg0 into %arg1[1] [1] [1] : tensor<1xindex> into tensor<2xindex>
// detail| +    %0 = bufferization.to_buffer %arg2 : tensor<index> to memref<index, strided<[], offset: ?>>
// detail| +    %1 = bufferization.to_buffer %arg0 : tensor<1xindex> to memref<1xindex, strided<[?], offset: ?>>
// detail| +    %2 = bufferization.to_buffer %arg1 : tensor<2xindex> to memref<2xindex, strided<[?], offset: ?>>
// detail| +    %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xindex>
// detail| +    memref.copy %2, %alloc : memref<2xindex, strided<[?], offset: ?>> to memref<2xindex>
// detail| +    %subview = memref.subview %alloc[1] [1] [1] : memref<2xindex> to memref<1xindex, strided<[1], offset: 1>>
// detail| +    memref.copy %1, %subview : memref<1xindex, strided<[?], offset: ?>> to memref<1xindex, strided<[1], offset: 1>>
// detail|      affine.parallel (%arg3, %arg4) = (0, 0) to (3, 6) step (1, 3) {
// detail| -      %inserted_slice_0 = tensor.insert_slice %arg2 into %inserted_slice[1] [1] [1] : tensor<index> into tensor<2xindex>
// detail| +      %subview_0 = memref.subview %alloc[1] [1] [1] : memref<2xindex> to memref<index, strided<[], offset: 1>>
// detail| +      memref.copy %0, %subview_0 : memref<index, strided<[], offset: ?>> to memref<index, strided<[], offset: 1>>
// detail|      }
// detail|      return
// detail|    }
