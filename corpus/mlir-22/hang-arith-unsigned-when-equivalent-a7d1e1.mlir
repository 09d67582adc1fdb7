// irsmith-finding: 1
// RUN: timeout 10 mlir-opt %s --pass-pipeline='builtin.module(arith-unsigned-when-equivalent)' | FileCheck %s
// CHECK: module
// END.
//
// kind: hang
// message: it does not finish
// pass: arith-unsigned-when-equivalent
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(arith-unsigned-when-equivalent)
// involves: arith.subi func.call
// ops: 9
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(arith-unsigned-when-equivalent)'

func.func private @r2(%arg0: i32) {
  %c1_i32 = arith.constant 1 : i32
  %0 = arith.subi %arg0, %c1_i32 : i32
  call @r2(%0) : (i32) -> ()
  return
}
func.func @g1() {
  %c0_i32 = arith.constant 0 : i32
  call @r2(%c0_i32) : (i32) -> ()
  return
}
