// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparsification-and-bufferization)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: expected result type to be 'memref<1x1x1x1xi32, strided<[1, 1, ?, 1], offset: ?>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1x1x1xi32, strided<[1, 1, ?], offset: ?>>'
// pass: sparsification-and-bufferization
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sparsification-and-bufferization)
// signature: bystander
// involves: tensor.extract_slice
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sparsification-and-bufferization)'

func.func @f(%arg0: index, %arg1: tensor<1x1x1x1xi32>) -> tensor<1x1x1xi32> {
  %extracted_slice = tensor.extract_slice %arg1[0, %arg0, 0, 0] [1, 1, 1, 1] [1, 1, %arg0, 1] : tensor<1x1x1x1xi32> to tensor<1x1x1xi32>
  return %extracted_slice : tensor<1x1x1xi32>
}
//
// detail| <stdin>:3:24: error: expected result type to be 'memref<1x1x1x1xi32, strided<[1, 1, ?, 1], offset: ?>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1x1x1xi32, strided<[1, 1
// detail|     %extracted_slice = tensor.extract_slice %arg1[0, %arg0, 0, 0] [1, 1, 1, 1] [1, 1, %arg0, 1] : tensor<1x1x1x1xi32> to tensor<1x1x1xi32>
// detail|                        ^
// detail| <stdin>:3:24: note: see current operation: %0 = "memref.subview"(%arg1, %arg0, %arg0) <{operandSegmentSizes = array<i32: 1, 1, 0, 1>, static_offsets = array<i64: 0, -9223372036854775808, 0, 0>, static
