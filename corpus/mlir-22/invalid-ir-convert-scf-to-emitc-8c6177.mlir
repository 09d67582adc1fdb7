// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-emitc)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-emitc)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'emitc.assign' op requires value's type ('index') to match variable's type ('!emitc.size_t')
// pass: convert-scf-to-emitc
// pattern: WhileLowering
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-scf-to-emitc)
// signature: requires value's type (_) to match variable's type (_)
// seen-with: convert-scf-to-emitc
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-scf-to-emitc)'

func.func @g2(%arg0: i1, %arg1: index) -> index {
  %0 = scf.while (%arg2 = %arg1) : (index) -> index {
    scf.condition(%arg0) %arg2 : index
  } do {
  ^bb0(%arg2: index):
    scf.yield %arg2 : index
  }
  return %0 : index
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i1, index) -> index, sym_name = "g2"}> ({
// output|   ^bb0(%arg0: i1, %arg1: index):
// output|     %0 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.size_t>
// output|     %1 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.size_t>
// output|     "emitc.assign"(%1, %arg1) : (!emitc.lvalue<!emitc.size_t>, index) -> ()
// output|     %2 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i1>
// output|     "emitc.do"() ({
// output|       %7 = "emitc.load"(%1) : (!emitc.lvalue<!emitc.size_t>) -> !emitc.size_t
// output|       "emitc.assign"(%0, %7) : (!emitc.lvalue<!emitc.size_t>, !emitc.size_t) -> ()
// output|       "emitc.assign"(%2, %arg0) : (!emitc.lvalue<i1>, i1) -> ()
// output|     }, {
// output|       %5 = "emitc.expression"(%2) ({
// output|       ^bb0(%arg2: !emitc.lvalue<i1>):
// output|         %6 = "emitc.load"(%arg2) : (!emitc.lvalue<i1>) -> i1
// output|         "emitc.yield"(%6) : (i1) -> ()
// output|       }) : (!emitc.lvalue<i1>) -> i1
// output|       "emitc.yield"(%5) : (i1) -> ()
// output|     }) : () -> ()
// output|     %3 = "emitc.load"(%0) : (!emitc.lvalue<!emitc.size_t>) -> !emitc.size_t
// output|     %4 = "builtin.unrealized_conversion_cast"(%3) : (!emitc.size_t) -> index
// output|     "func.return"(%4) : (index) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'emitc.assign' op requires value's type ('index') to match variable's type ('!emitc.size_t')
// detail|   variable: %1 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.size_t>
// detail|   value: <block argument> of type 'index' at index: 1
// detail|
// detail|     %0 = scf.while (%arg2 = %arg1) : (index) -> index {
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: "emitc.assign"(%1, %arg1) : (!emitc.lvalue<!emitc.size_t>, index) -> ()
