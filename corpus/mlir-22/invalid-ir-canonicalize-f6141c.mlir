// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'arith.extsi' op result #0 must be signless-fixed-width-integer-like, but got 'index'
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: " _ must be signless-fixed-width-integer-like, but got _"
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: index) -> index {
  %c1 = arith.constant 1 : index
  %low, %high = arith.mulsi_extended %c1, %arg0 : index
  return %high : index
}
//
// detail| <stdin>:4:19: error: 'arith.extsi' op result #0 must be signless-fixed-width-integer-like, but got 'index'
// detail|     %low, %high = arith.mulsi_extended %c1, %arg0 : index
// detail|                   ^
// detail| <stdin>:4:19: note: see current operation: %2 = "arith.extsi"(%1) : (i1) -> index
