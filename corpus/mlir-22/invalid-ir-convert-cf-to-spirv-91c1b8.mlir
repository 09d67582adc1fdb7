// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #0
// pass: convert-cf-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-cf-to-spirv)
// signature: type mismatch for bb argument _ of successor _
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-cf-to-spirv)'

func.func @f(%arg0: i8, %arg1: i16, %arg2: f16, %arg3: f16, %arg4: i8, %arg5: i16, %arg6: i8) {
  cf.br ^bb2
^bb1(%0: i8):  // pred: ^bb4
  cf.br ^bb6
^bb2:  // pred: ^bb0
  cf.switch %arg1 : i16, [
    default: ^bb5(%arg2 : f16),
    0: ^bb4
  ]
^bb3:  // pred: ^bb6
  cf.br ^bb5(%arg3 : f16)
^bb4:  // pred: ^bb2
  cf.switch %arg4 : i8, [
    default: ^bb1(%arg6 : i8)
  ]
^bb5(%1: f16):  // 2 preds: ^bb2, ^bb3
  return
^bb6:  // pred: ^bb1
  cf.switch %arg5 : i16, [
    default: ^bb3
  ]
}
//
// detail| <stdin>:7:5: error: type mismatch for bb argument #0 of successor #0
// detail|     cf.switch %arg1 : i16, [
// detail|     ^
// detail| <stdin>:7:5: note: see current operation: "cf.switch"(%arg1, %arg2)[^bb5, ^bb4] <{case_operand_segments = array<i32: 0>, case_values = dense<0> : vector<1xi16>, operandSegmentSizes = array<i32: 1, 1,
