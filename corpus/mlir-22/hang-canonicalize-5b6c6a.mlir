// irsmith-finding: 1
// RUN: timeout --signal=ABRT 10 mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' -o %t 2>%t.log \
// RUN:   || not timeout --signal=ABRT 10 mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: hang
// message: it does not finish
// pass: canonicalize
// pattern: fold arith.addi
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// involves: arith.addi cf.br cf.cond_br
// seen-with: arith.addi canonicalize cf.br cf.cond_br
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @g1(%arg0: i1) {
  %true = arith.constant true
  %c1_i32 = arith.constant 1 : i32
  cf.cond_br %true, ^bb2, ^bb1(%c1_i32 : i32)
^bb1(%0: i32):  // 2 preds: ^bb0, ^bb3
  cf.cond_br %arg0, ^bb3, ^bb2
^bb2:  // 2 preds: ^bb0, ^bb1
  return
^bb3:  // pred: ^bb1
  %1 = arith.addi %0, %c1_i32 : i32
  cf.br ^bb1(%1 : i32)
}
