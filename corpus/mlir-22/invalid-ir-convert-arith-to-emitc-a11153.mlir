// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-emitc)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'emitc.constant' op result #0 must be type supported by EmitC, but got 'i33'
// pass: convert-arith-to-emitc
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-arith-to-emitc)
// signature: " _ must be type supported by EmitC, but got _"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-arith-to-emitc)'

func.func @f() -> i33 {
  %c0_i33 = arith.constant 0 : i33
  return %c0_i33 : i33
}
//
// detail| <stdin>:31:15: error: 'emitc.constant' op result #0 must be type supported by EmitC, but got 'i33'
// detail|     %c0_i33 = arith.constant 0 : i33
// detail|               ^
// detail| <stdin>:31:15: note: see current operation: %0 = "emitc.constant"() <{value = 0 : i33}> : () -> i33
