// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-emitc)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'emitc.assign' op requires value's type ('index') to match variable's type ('!emitc.size_t')
// pass: convert-scf-to-emitc
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-scf-to-emitc)
// signature: requires value's type (_) to match variable's type (_)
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
// detail| <stdin>:15:10: error: 'emitc.assign' op requires value's type ('index') to match variable's type ('!emitc.size_t')
// detail|   variable: %1 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.size_t>
// detail|   value: <block argument> of type 'index' at index: 1
// detail|
// detail|     %0 = scf.while (%arg2 = %arg1) : (index) -> index {
// detail|          ^
// detail| <stdin>:15:10: note: see current operation: "emitc.assign"(%1, %arg1) : (!emitc.lvalue<!emitc.size_t>, index) -> ()
