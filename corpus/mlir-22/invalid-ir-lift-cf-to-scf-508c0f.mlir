// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(lift-cf-to-scf)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(lift-cf-to-scf)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'scf.index_switch' op has duplicate case value: 9223372036854775807
// pass: lift-cf-to-scf
// priority: low
// needs: extreme-constant
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(lift-cf-to-scf)
// signature: has duplicate case value: _
// seen-with: lift-cf-to-scf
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
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i64) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: i64):
// output|     %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
// output|     %1 = "arith.constant"() <{value = 0 : i32}> : () -> i32
// output|     %2 = "arith.index_castui"(%arg0) : (i64) -> index
// output|     %3 = "scf.index_switch"(%2) <{cases = array<i64: 0, 9223372036854775807>}> ({
// output|       "scf.yield"(%1) : (i32) -> ()
// output|     }, {
// output|       "scf.yield"(%0) : (i32) -> ()
// output|     }, {
// output|       "scf.yield"(%0) : (i32) -> ()
// output|     }) : (index) -> i32
// output|     %4 = "arith.index_castui"(%3) : (i32) -> index
// output|     "scf.index_switch"(%4) <{cases = array<i64: 0>}> ({
// output|       "scf.yield"() : () -> ()
// output|     }, {
// output|       "scf.yield"() : () -> ()
// output|     }) : (index) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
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
