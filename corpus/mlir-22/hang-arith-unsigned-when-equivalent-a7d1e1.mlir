// irsmith-finding: 1
// RUN: timeout --signal=ABRT 10 mlir-opt %s --pass-pipeline='builtin.module(arith-unsigned-when-equivalent)' -o %t 2>%t.log \
// RUN:   || not timeout --signal=ABRT 10 mlir-opt %s --pass-pipeline='builtin.module(arith-unsigned-when-equivalent)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: hang
// message: it does not finish
// pass: arith-unsigned-when-equivalent
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(arith-unsigned-when-equivalent)
// involves: arith.subi func.call
// seen-with: arith-unsigned-when-equivalent arith.subi func.call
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
