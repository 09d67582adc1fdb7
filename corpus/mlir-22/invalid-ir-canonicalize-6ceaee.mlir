// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'arith.extsi' op result #0 must be signless-fixed-width-integer-like, but got 'index'
// pass: canonicalize
// pattern: MulSIExtendedRHSOne
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: " _ must be signless-fixed-width-integer-like, but got _"
// seen-with: canonicalize
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: index) -> index {
  %c1 = arith.constant 1 : index
  %low, %high = arith.mulsi_extended %c1, %arg0 : index
  return %high : index
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index) -> index, sym_name = "f"}> ({
// output|   ^bb0(%arg0: index):
// output|     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %1 = "arith.cmpi"(%arg0, %0) <{predicate = 2 : i64}> : (index, index) -> i1
// output|     %2 = "arith.extsi"(%1) : (i1) -> index
// output|     "func.return"(%2) : (index) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:4:19: error: 'arith.extsi' op result #0 must be signless-fixed-width-integer-like, but got 'index'
// detail|     %low, %high = arith.mulsi_extended %c1, %arg0 : index
// detail|                   ^
// detail| <stdin>:4:19: note: see current operation: %2 = "arith.extsi"(%1) : (i1) -> index
