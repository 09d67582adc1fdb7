// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #1
// pass: convert-cf-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-cf-to-spirv)
// signature: bystander
// involves: cf.br cf.switch
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-cf-to-spirv)'

func.func @f(%arg0: i32, %arg1: index) -> index {
  cf.switch %arg0 : i32, [
    default: ^bb1,
    1: ^bb2(%arg1 : index)
  ]
^bb1:  // pred: ^bb0
  cf.br ^bb2(%arg1 : index)
^bb2(%0: index):  // 2 preds: ^bb0, ^bb1
  return %0 : index
}
//
// detail| <stdin>:64:5: error: type mismatch for bb argument #0 of successor #1
// detail|     cf.switch %arg0 : i32, [
// detail|     ^
// detail| <stdin>:64:5: note: see current operation: "cf.switch"(%arg0, %arg1)[^bb1, ^bb2] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0,
