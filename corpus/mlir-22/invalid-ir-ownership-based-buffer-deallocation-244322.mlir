// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(ownership-based-buffer-deallocation)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.for' op operand count (2) does not match with the total size (1) specified in attribute 'operandSegmentSizes'
// pass: ownership-based-buffer-deallocation
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(ownership-based-buffer-deallocation)
// signature: " count (_) does not match with the total size (_) specified in attribute _"
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(ownership-based-buffer-deallocation)'

func.func @f(%arg0: memref<1x1x1x1xindex>) -> memref<1x1x1x1xindex> {
  %0 = affine.for %arg1 = 1 to 0 iter_args(%arg2 = %arg0) -> (memref<1x1x1x1xindex>) {
    affine.yield %arg0 : memref<1x1x1x1xindex>
  }
  return %0 : memref<1x1x1x1xindex>
}
//
// detail| <stdin>:27:10: error: 'affine.for' op operand count (2) does not match with the total size (1) specified in attribute 'operandSegmentSizes'
// detail|     %0 = affine.for %arg1 = 1 to 0 iter_args(%arg2 = %arg0) -> (memref<1x1x1x1xindex>) {
// detail|          ^
// detail| <stdin>:27:10: note: see current operation:
// detail| %2:2 = "affine.for"(%arg0, %0) <{lowerBoundMap = affine_map<() -> (1)>, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = affine_map<() -> (0)>}> ({
// detail| ^bb0(%arg1: index, %arg2: memref<1x1x1x1xindex>, %arg3: i1):
// detail|   %10 = "arith.constant"() <{value = false}> : () -> i1
// detail|   %11:10 = "memref.extract_strided_metadata"(%arg2) : (memref<1x1x1x1xindex>) -> (memref<index>, index, index, index, index, index, index, index, index, index)
// detail|   %12 = "bufferization.dealloc"(%11#0, %arg3, %arg0) <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (memref<index>, i1, memref<1x1x1x1xindex>) -> i1
// detail|   "affine.yield"(%arg0, %12) : (memref<1x1x1x1xindex>, i1) -> ()
// detail| }) : (memref<1x1x1x1xindex>, i1) -> (memref<1x1x1x1xindex>, i1)
