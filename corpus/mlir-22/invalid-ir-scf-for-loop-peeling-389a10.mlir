// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'affine.apply' op operand #0 must be variadic of index, but got 'i32'
// pass: scf-for-loop-peeling
// pattern: ForLoopPeelingPattern
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-for-loop-peeling)
// signature: " _ must be variadic of _, but got _"
// seen-with: scf-for-loop-peeling
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-for-loop-peeling)'

func.func @f(%arg0: i32) -> i32 {
  %0 = scf.for %arg1 = %arg0 to %arg0 step %arg0 iter_args(%arg2 = %arg0) -> (i32) : i32 {
    scf.yield %arg0 : i32
  }
  return %0 : i32
}
//
// output| #map = affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i32) -> i32, sym_name = "f"}> ({
// output|   ^bb0(%arg0: i32):
// output|     %0 = "affine.apply"(%arg0, %arg0, %arg0) <{map = #map}> : (i32, i32, i32) -> index
// output|     %1 = "arith.index_cast"(%0) : (index) -> i32
// output|     %2 = "scf.for"(%arg0, %1, %arg0, %arg0) ({
// output|     ^bb0(%arg3: i32, %arg4: i32):
// output|       "scf.yield"(%arg0) : (i32) -> ()
// output|     }) : (i32, i32, i32, i32) -> i32
// output|     %3 = "scf.for"(%1, %arg0, %arg0, %2) ({
// output|     ^bb0(%arg1: i32, %arg2: i32):
// output|       "scf.yield"(%arg0) : (i32) -> ()
// output|     }) : (i32, i32, i32, i32) -> i32
// output|     "func.return"(%3) : (i32) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'affine.apply' op operand #0 must be variadic of index, but got 'i32'
// detail|     %0 = scf.for %arg1 = %arg0 to %arg0 step %arg0 iter_args(%arg2 = %arg0) -> (i32) : i32 {
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %0 = "affine.apply"(%arg0, %arg0, %arg0) <{map = affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>}> : (i32, i32, i32) -> index
