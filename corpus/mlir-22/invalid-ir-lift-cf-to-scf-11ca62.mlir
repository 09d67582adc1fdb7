// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(lift-cf-to-scf)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'scf.yield' op expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while'
// pass: lift-cf-to-scf
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(lift-cf-to-scf)
// signature: expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while'
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(lift-cf-to-scf)'

func.func @f(%arg0: i1) {
  cf.cond_br %arg0, ^bb2, ^bb1
^bb1:  // 3 preds: ^bb0, ^bb2, ^bb3
  cf.cond_br %arg0, ^bb4, ^bb5
^bb2:  // pred: ^bb0
  cf.br ^bb1
^bb3:  // pred: ^bb3
  cf.cond_br %arg0, ^bb3, ^bb1
^bb4:  // pred: ^bb1
  return
^bb5:  // pred: ^bb1
  return
}
//
// detail| <stdin>:9:5: error: 'scf.yield' op expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while'
// detail|     cf.cond_br %arg0, ^bb3, ^bb1
// detail|     ^
// detail| <stdin>:9:5: note: see current operation: "scf.yield"() : () -> ()
