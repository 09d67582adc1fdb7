// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-emitc)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'emitc.constant' op result #0 must be type supported by EmitC, but got 'i4'
// pass: convert-arith-to-emitc
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-arith-to-emitc)
// signature: " _ must be type supported by EmitC, but got _"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-arith-to-emitc)'

func.func @r2() -> i4 {
  %c0_i4 = arith.constant 0 : i4
  return %c0_i4 : i4
}
//
// detail| <stdin>:31:14: error: 'emitc.constant' op result #0 must be type supported by EmitC, but got 'i4'
// detail|     %c0_i4 = arith.constant 0 : i4
// detail|              ^
// detail| <stdin>:31:14: note: see current operation: %0 = "emitc.constant"() <{value = 0 : i4}> : () -> i4
