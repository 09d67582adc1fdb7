// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(lift-cf-to-scf)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(lift-cf-to-scf)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: reference to block defined in another region
// pass: lift-cf-to-scf
// priority: low
// needs: unreachable-block
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(lift-cf-to-scf)
// signature: bystander
// involves: cf.br cf.cond_br cf.switch
// seen-with: cf.br cf.cond_br cf.switch hang#82fb12 lift-cf-to-scf
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(lift-cf-to-scf)'

func.func @f(%arg0: i32, %arg1: i1) {
  cf.br ^bb1
^bb1:  // 2 preds: ^bb0, ^bb3
  cf.switch %arg0 : i32, [
    default: ^bb5,
    3: ^bb5,
    2: ^bb5,
    1: ^bb5
  ]
^bb2:  // pred: ^bb2
  cf.br ^bb2
^bb3:  // pred: ^bb3
  cf.cond_br %arg1, ^bb3, ^bb1
^bb4:  // pred: ^bb4
  cf.br ^bb4
^bb5:  // 4 preds: ^bb1, ^bb1, ^bb1, ^bb1
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: i32, %arg1: i1):
// output|     %0 = "arith.constant"() <{value = 0 : i32}> : () -> i32
// output|     %1 = "arith.index_castui"(%arg0) : (i32) -> index
// output|     "scf.index_switch"(%1) <{cases = array<i64: 3, 2, 1>}> ({
// output|       "scf.yield"() : () -> ()
// output|     }, {
// output|       "scf.yield"() : () -> ()
// output|     }, {
// output|       "scf.yield"() : () -> ()
// output|     }, {
// output|       "scf.yield"() : () -> ()
// output|     }) : (index) -> ()
// output|     "func.return"() : () -> ()
// output|   ^bb1:  // pred: ^bb1
// output|     "cf.br"()[^bb1] : () -> ()
// output|   ^bb2:  // pred: ^bb2
// output|     "cf.cond_br"(%arg1)[^bb2, ^bb0] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// output|   ^bb3:  // pred: ^bb3
// output|     "cf.br"()[^bb3] : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:14:5: error: reference to block defined in another region
// detail|     cf.cond_br %arg1, ^bb3, ^bb1
// detail|     ^
// detail| <stdin>:14:5: note: see current operation: "cf.cond_br"(%arg1)[^bb2, ^bb0] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
