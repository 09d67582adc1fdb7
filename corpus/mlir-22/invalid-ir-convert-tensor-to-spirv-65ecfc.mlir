// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-tensor-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.for' op operand cannot be used as a symbol
// pass: convert-tensor-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-tensor-to-spirv)
// signature: " cannot be used as a symbol"
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-tensor-to-spirv)'

func.func @f(%arg0: index) {
  affine.for %arg1 = 0 to %arg0 {
  }
  return
}
//
// detail| <stdin>:49:5: error: 'affine.for' op operand cannot be used as a symbol
// detail|     affine.for %arg1 = 0 to %arg0 {
// detail|     ^
// detail| <stdin>:49:5: note: see current operation:
// detail| "affine.for"(%0) <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 1, 0>, step = 1 : index, upperBoundMap = affine_map<()[s0] -> (s0)>}> ({
// detail| ^bb0(%arg1: index):
// detail|   "affine.yield"() : () -> ()
// detail| }) : (index) -> ()
