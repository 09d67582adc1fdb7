// irsmith-finding: 1
// RUN: timeout 10 mlir-opt %s --pass-pipeline='builtin.module(inline)' | FileCheck %s
// CHECK: module
// END.
//
// kind: hang
// message: it does not finish
// pass: inline
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(inline)
// involves: func.call
// ops: 14
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(inline)'

func.func @r2() -> i32 {
  %0 = call @r4() : () -> i32
  %1 = call @r4() : () -> i32
  return %1 : i32
}
func.func @g1() {
  %0 = call @r4() : () -> i32
  return
}
func.func @f() {
  call @g1() : () -> ()
  return
}
func.func @r4() -> i32 {
  %0 = call @r2() : () -> i32
  %1 = call @r2() : () -> i32
  return %1 : i32
}
