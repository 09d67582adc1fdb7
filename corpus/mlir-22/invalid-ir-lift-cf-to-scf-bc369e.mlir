// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(lift-cf-to-scf)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: reference to block defined in another region
// pass: lift-cf-to-scf
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(lift-cf-to-scf)
// signature: bystander
// involves: cf.br cf.cond_br cf.switch
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(lift-cf-to-scf)'

func.func @f(%arg0: i32, %arg1: i1) {
  cf.br ^bb1
^bb1:  // 2 preds: ^bb0, ^bb3
  cf.switch %arg0 : i32, [
    default: ^bb5,
    3: ^bb5,
    2: ^bb5,
    1: ^bb5
  ]
^bb2:  // pred: ^bb2
  cf.br ^bb2
^bb3:  // pred: ^bb3
  cf.cond_br %arg1, ^bb3, ^bb1
^bb4:  // pred: ^bb4
  cf.br ^bb4
^bb5:  // 4 preds: ^bb1, ^bb1, ^bb1, ^bb1
  return
}
//
// detail| <stdin>:14:5: error: reference to block defined in another region
// detail|     cf.cond_br %arg1, ^bb3, ^bb1
// detail|     ^
// detail| <stdin>:14:5: note: see current operation: "cf.cond_br"(%arg1)[^bb2, ^bb0] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
