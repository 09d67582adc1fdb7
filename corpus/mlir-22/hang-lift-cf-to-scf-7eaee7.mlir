// irsmith-finding: 1
// RUN: timeout 10 mlir-opt %s --pass-pipeline='builtin.module(lift-cf-to-scf)' | FileCheck %s
// CHECK: module
// END.
//
// kind: hang
// message: it does not finish
// pass: lift-cf-to-scf
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(lift-cf-to-scf)
// involves: cf.br cf.cond_br cf.switch
// ops: 13
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(lift-cf-to-scf)'

func.func @f(%arg0: i32, %arg1: i1) {
  cf.cond_br %arg1, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  cf.cond_br %arg1, ^bb4, ^bb5
^bb2:  // pred: ^bb0
  cf.br ^bb7
^bb3:  // 3 preds: ^bb4, ^bb8, ^bb8
  return
^bb4:  // pred: ^bb1
  cf.br ^bb3
^bb5:  // 3 preds: ^bb1, ^bb5, ^bb6
  cf.br ^bb5
^bb6:  // pred: ^bb6
  cf.cond_br %arg1, ^bb6, ^bb5
^bb7:  // 2 preds: ^bb2, ^bb11
  cf.cond_br %arg1, ^bb9, ^bb8
^bb8:  // pred: ^bb7
  cf.cond_br %arg1, ^bb3, ^bb3
^bb9:  // pred: ^bb7
  cf.switch %arg0 : i32, [
    default: ^bb11,
    0: ^bb10,
    0: ^bb11,
    0: ^bb10
  ]
^bb10:  // 2 preds: ^bb9, ^bb9
  cf.br ^bb11
^bb11:  // 3 preds: ^bb9, ^bb9, ^bb10
  cf.br ^bb7
}
