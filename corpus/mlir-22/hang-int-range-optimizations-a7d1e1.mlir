// irsmith-finding: 1
// RUN: timeout 10 mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' | FileCheck %s
// CHECK: module
// END.
//
// kind: hang
// message: it does not finish
// pass: int-range-optimizations
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(int-range-optimizations)
// involves: arith.subi func.call
// ops: 9
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(int-range-optimizations)'

func.func @g7() {
  %c0_i32 = arith.constant 0 : i32
  %0 = call @r12(%c0_i32) : (i32) -> i32
  return
}
func.func private @r12(%arg0: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = arith.subi %arg0, %c1_i32 : i32
  %1 = call @r12(%0) : (i32) -> i32
  return %1 : i32
}
