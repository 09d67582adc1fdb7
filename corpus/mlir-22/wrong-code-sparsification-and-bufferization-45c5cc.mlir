// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: sizes or strides do not fit in memref.subview
// pass: sparsification-and-bufferization
// priority: low
// needs: extreme-constant
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sparsification-and-bufferization)
// entry: f
// input: -7
// input: [[[[0]]]]
// input: -5223818374687974474
// input: 0
// input: 1
// expected: defined behaviour
// actual: new undefined behaviour: sizes or strides do not fit in memref.subview
// signature: sizes or strides do not fit
// involves: tensor.extract tensor.extract_slice
// seen-with: scf.for sparsification-and-bufferization tensor.extract tensor.extract_slice
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sparsification-and-bufferization)'

func.func @f(%arg0: index, %arg1: tensor<1x1x1x1xi32>, %arg2: index, %arg3: i32, %arg4: index) -> i32 {
  %0 = scf.for %arg5 = %arg0 to %arg2 step %arg4 iter_args(%arg6 = %arg3) -> (i32) {
    %extracted_slice = tensor.extract_slice %arg1[0, %arg0, 0, %arg4] [%arg0, 1, 1, 1] [1, 1, 1, 1] : tensor<1x1x1x1xi32> to tensor<?x1xi32>
    %extracted = tensor.extract %extracted_slice[%arg0, %arg0] : tensor<?x1xi32>
    scf.yield %extracted : i32
  }
  return %0 : i32
}
func.func @main() -> i32 {
  %c-7 = arith.constant -7 : index
  %cst = arith.constant dense<0> : tensor<1x1x1x1xi32>
  %c-5223818374687974474 = arith.constant -5223818374687974474 : index
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %0 = call @f(%c-7, %cst, %c-5223818374687974474, %c0_i32, %c1) : (index, tensor<1x1x1x1xi32>, index, i32, index) -> i32
  return %0 : i32
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: memref<1x1x1x1xi32>, %arg2: index, %arg3: i32, %arg4: index) -> i32 {
// output|     %subview = memref.subview %arg1[0, %arg0, 0, %arg4] [%arg0, 1, 1, 1] [1, 1, 1, 1] : memref<1x1x1x1xi32> to memref<?x1xi32, strided<[1, 1], offset: ?>>
// output|     %0 = memref.load %subview[%arg0, %arg0] : memref<?x1xi32, strided<[1, 1], offset: ?>>
// output|     %1 = scf.for %arg5 = %arg0 to %arg2 step %arg4 iter_args(%arg6 = %arg3) -> (i32) {
// output|       scf.yield %0 : i32
// output|     }
// output|     return %1 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,10 +1,10 @@
// detail|  module {
// detail| -  func.func @f(%arg0: index, %arg1: tensor<1x1x1x1xi32>, %arg2: index, %arg3: i32, %arg4: index) -> i32 {
// detail| -    %0 = scf.for %arg5 = %arg0 to %arg2 step %arg4 iter_args(%arg6 = %arg3) -> (i32) {
// detail| -      %extracted_slice = tensor.extract_slice %arg1[0, %arg0, 0, %arg4] [%arg0, 1, 1, 1] [1, 1, 1, 1] : tensor<1x1x1x1xi32> to tensor<?x1xi32>
// detail| -      %extracted = tensor.extract %extracted_slice[%arg0, %arg0] : tensor<?x1xi32>
// detail| -      scf.yield %extracted : i32
// detail| +  func.func @f(%arg0: index, %arg1: memref<1x1x1x1xi32>, %arg2: index, %arg3: i32, %arg4: index) -> i32 {
// detail| +    %subview = memref.subview %arg1[0, %arg0, 0, %arg4] [%arg0, 1, 1, 1] [1, 1, 1, 1] : memref<1x1x1x1xi32> to memref<?x1xi32, strided<[1, 1], offset: ?>>
// detail| +    %0 = memref.load %subview[%arg0, %arg0] : memref<?x1xi32, strided<[1, 1], offset: ?>>
// detail| +    %1 = scf.for %arg5 = %arg0 to %arg2 step %arg4 iter_args(%arg6 = %arg3) -> (i32) {
// detail| +      scf.yield %0 : i32
// detail|      }
// detail| -    return %0 : i32
// detail| +    return %1 : i32
// detail|    }
// detail|  }
