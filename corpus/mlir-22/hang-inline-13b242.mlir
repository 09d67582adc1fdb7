// irsmith-finding: 1
// RUN: timeout --signal=ABRT 10 mlir-opt %s --pass-pipeline='builtin.module(inline)' -o %t 2>%t.log \
// RUN:   || not timeout --signal=ABRT 10 mlir-opt %s --pass-pipeline='builtin.module(inline)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: hang
// message: it does not finish
// pass: inline
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(inline)
// involves: func.call
// seen-with: func.call inline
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
