// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(lift-cf-to-scf)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'scf.index_switch' op has duplicate case value: 9223372036854775807
// pass: lift-cf-to-scf
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(lift-cf-to-scf)
// signature: has duplicate case value: _
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(lift-cf-to-scf)'

func.func @f(%arg0: i64) {
  cf.switch %arg0 : i64, [
    default: ^bb2,
    0: ^bb1,
    9223372036854775807: ^bb1
  ]
^bb1:  // 2 preds: ^bb0, ^bb0
  cf.br ^bb2
^bb2:  // 2 preds: ^bb0, ^bb1
  return
}
//
// detail| <stdin>:3:5: error: 'scf.index_switch' op has duplicate case value: 9223372036854775807
// detail|     cf.switch %arg0 : i64, [
// detail|     ^
// detail| <stdin>:3:5: note: see current operation:
// detail| %3 = "scf.index_switch"(%2) <{cases = array<i64: 0, 9223372036854775807>}> ({
// detail|   "scf.yield"(%1) : (i32) -> ()
// detail| }, {
// detail|   "scf.yield"(%0) : (i32) -> ()
// detail| }, {
// detail|   "scf.yield"(%0) : (i32) -> ()
// detail| }) : (index) -> i32
