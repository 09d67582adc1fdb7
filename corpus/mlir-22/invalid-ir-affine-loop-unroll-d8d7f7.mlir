// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.for' op operand cannot be used as a dimension id
// pass: affine-loop-unroll
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-unroll))
// signature: " cannot be used as a dimension id"
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-unroll))'

#map = affine_map<(d0) -> (6)>
func.func @f() {
  affine.for %arg0 = 1 to 5 {
    %0 = affine.for %arg1 = 0 to #map(%arg0) iter_args(%arg2 = %arg0) -> (index) {
      %1 = arith.addi %arg2, %arg1 : index
      affine.yield %1 : index
    }
  }
  return
}
//
// detail| <stdin>:4:12: error: 'affine.for' op operand cannot be used as a dimension id
// detail|       %0 = affine.for %arg1 = 0 to affine_map<(d0) -> (6)>(%arg0) iter_args(%arg2 = %arg0) -> (index) {
// detail|            ^
// detail| <stdin>:4:12: note: see current operation:
// detail| %8 = "affine.for"(%7, %7) <{lowerBoundMap = affine_map<() -> (4)>, operandSegmentSizes = array<i32: 0, 1, 1>, step = 1 : index, upperBoundMap = affine_map<(d0) -> (6)>}> ({
// detail| ^bb0(%arg1: index, %arg2: index):
// detail|   %9 = "arith.addi"(%arg2, %arg1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// detail|   "affine.yield"(%9) : (index) -> ()
// detail| }) : (index, index) -> index
