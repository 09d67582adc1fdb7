// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.for' op operand cannot be used as a symbol
// pass: affine-loop-unroll
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-unroll))
// signature: " cannot be used as a symbol"
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-unroll))'

func.func @f(%arg0: index) {
  affine.for %arg1 = 0 to 2 {
    %0 = affine.for %arg2 = 0 to %arg0 iter_args(%arg3 = %arg0) -> (index) {
      %1 = arith.xori %arg3, %arg1 : index
      affine.yield %1 : index
    }
  }
  return
}
//
// detail| <stdin>:4:12: error: 'affine.for' op operand cannot be used as a symbol
// detail|       %0 = affine.for %arg2 = 0 to %arg0 iter_args(%arg3 = %arg0) -> (index) {
// detail|            ^
// detail| <stdin>:4:12: note: see current operation:
// detail| %1 = "affine.for"(%arg0, %0, %0) <{lowerBoundMap = affine_map<()[s0] -> ((s0 floordiv 4) * 4)>, operandSegmentSizes = array<i32: 1, 1, 1>, step = 1 : index, upperBoundMap = affine_map<()[s0] -> (s0)>}
// detail| ^bb0(%arg2: index, %arg3: index):
// detail|   %2 = "arith.xori"(%arg3, %arg1) : (index, index) -> index
// detail|   "affine.yield"(%2) : (index) -> ()
// detail| }) : (index, index, index) -> index
