// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: null operand found
// pass: remove-dead-values
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(remove-dead-values)
// signature: null operand found
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(remove-dead-values)'

func.func @main(%arg0: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %false = arith.constant false
  cf.cond_br %false, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  return %c0_i32 : i32
^bb2:  // pred: ^bb0
  return %arg0 : i32
}
//
// detail| <stdin>:46:5: error: null operand found
// detail|     return %c0_i32 : i32
// detail|     ^
// detail| <stdin>:46:5: note: see current operation: "func.return"(<<NULL VALUE>>) : (<<NULL TYPE>>) -> ()
