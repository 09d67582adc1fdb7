// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: branch has 1 operands for successor #0, but target block has 0
// pass: remove-dead-values
// priority: low
// needs: unreachable-block
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(remove-dead-values)
// signature: bystander
// involves: cf.br
// seen-with: cf.br remove-dead-values
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(remove-dead-values)'

func.func @f(%arg0: i32) -> i32 {
  cf.br ^bb1(%arg0 : i32)
^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
  return %0 : i32
^bb2(%1: i32):  // no predecessors
  cf.br ^bb1(%1 : i32)
}
//
// detail| <stdin>:3:5: error: branch has 1 operands for successor #0, but target block has 0
// detail|     cf.br ^bb1(%arg0 : i32)
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: "cf.br"(%arg0)[^bb1] : (i32) -> ()
