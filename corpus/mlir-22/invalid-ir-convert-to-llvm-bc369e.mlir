// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #0
// pass: convert-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-to-llvm)
// signature: bystander
// involves: cf.br cf.cond_br cf.switch
// ops: 11
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-llvm)'

func.func @f(%arg0: i16, %arg1: vector<2x1x3xi16>, %arg2: vector<2x1x3xi16>, %arg3: i16, %arg4: i16, %arg5: i16, %arg6: vector<2x1x3xi16>, %arg7: i1) {
  cf.switch %arg0 : i16, [
    default: ^bb4,
    2: ^bb2(%arg1, %arg1 : vector<2x1x3xi16>, vector<2x1x3xi16>),
    1: ^bb3
  ]
^bb1:  // no predecessors
  cf.switch %arg0 : i16, [
    default: ^bb2(%arg2, %arg6 : vector<2x1x3xi16>, vector<2x1x3xi16>),
    0: ^bb3,
    2: ^bb3
  ]
^bb2(%0: vector<2x1x3xi16>, %1: vector<2x1x3xi16>):  // 2 preds: ^bb0, ^bb1
  cf.cond_br %arg7, ^bb7, ^bb6
^bb3:  // 3 preds: ^bb0, ^bb1, ^bb1
  cf.br ^bb5(%arg4 : i16)
^bb4:  // pred: ^bb0
  cf.br ^bb5(%arg5 : i16)
^bb5(%2: i16):  // 3 preds: ^bb3, ^bb4, ^bb9
  return
^bb6:  // pred: ^bb2
  cf.br ^bb8
^bb7:  // pred: ^bb2
  cf.br ^bb8
^bb8:  // 2 preds: ^bb6, ^bb7
  cf.br ^bb9(%arg1 : vector<2x1x3xi16>)
^bb9(%3: vector<2x1x3xi16>):  // pred: ^bb8
  cf.br ^bb5(%arg3 : i16)
}
//
// detail| <stdin>:73:5: error: type mismatch for bb argument #0 of successor #0
// detail|     cf.switch %arg0 : i16, [
// detail|     ^
// detail| <stdin>:73:5: note: see current operation: "cf.switch"(%arg0, %1, %0)[^bb2, ^bb3, ^bb3] <{case_operand_segments = array<i32: 0, 0>, case_values = dense<[0, 2]> : vector<2xi16>, operandSegmentSizes = a
