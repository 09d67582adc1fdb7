// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'affine.delinearize_index' op no basis element may be statically non-positive
// pass: affine-loop-coalescing
// pattern: fold affine.apply
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// signature: no basis element may be statically non-positive
// seen-with: affine-loop-coalescing
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-coalescing))'

func.func @f(%arg0: i32, %arg1: index) -> i32 {
  %0 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (i32) {
    %1 = scf.for %arg4 = %arg1 to %arg1 step %arg1 iter_args(%arg5 = %arg3) -> (i32) {
      scf.yield %arg5 : i32
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}
//
// output| #map = affine_map<(d0)[s0] -> (d0 * s0 + s0)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i32, index) -> i32, sym_name = "f"}> ({
// output|   ^bb0(%arg0: i32, %arg1: index):
// output|     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %1 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %2 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %3 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %4 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %5 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %6 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %7 = "scf.for"(%0, %6, %2, %arg0) ({
// output|     ^bb0(%arg2: index, %arg3: i32):
// output|       %8:2 = "affine.delinearize_index"(%arg2) <{static_basis = array<i64: 0, 0>}> : (index) -> (index, index)
// output|       %9 = "affine.apply"(%8#1, %arg1) <{map = #map}> : (index, index) -> index
// output|       %10 = "affine.apply"(%8#0, %arg1) <{map = #map}> : (index, index) -> index
// output|       "scf.yield"(%arg3) : (i32) -> ()
// output|     }) : (index, index, index, i32) -> i32
// output|     "func.return"(%7) : (i32) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'affine.delinearize_index' op no basis element may be statically non-positive
// detail|     %0 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (i32) {
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %8:2 = "affine.delinearize_index"(%arg2) <{static_basis = array<i64: 0, 0>}> : (index) -> (index, index)
