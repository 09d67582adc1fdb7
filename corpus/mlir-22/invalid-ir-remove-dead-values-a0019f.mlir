// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: branch has 1 operands for successor #0, but target block has 0
// pass: remove-dead-values
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(remove-dead-values)
// signature: branch has _ operands for successor _, but target block has _
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(remove-dead-values)'

func.func @f(%arg0: i32, %arg1: i32) -> i32 {
  %true = arith.constant true
  cf.cond_br %true, ^bb2(%arg0 : i32), ^bb1
^bb1:  // pred: ^bb0
  cf.br ^bb2(%arg1 : i32)
^bb2(%0: i32):  // 2 preds: ^bb0, ^bb1
  return %0 : i32
}
//
// detail| <stdin>:4:5: error: branch has 1 operands for successor #0, but target block has 0
// detail|     cf.cond_br %true, ^bb2(%arg0 : i32), ^bb1
// detail|     ^
// detail| <stdin>:4:5: note: see current operation: "cf.cond_br"(%0, %arg0)[^bb2, ^bb1] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, i32) -> ()
