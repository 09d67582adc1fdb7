// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-parallelize{parallel-reductions=true}))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-parallelize{parallel-reductions=true}))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'affine.parallel' op result type cannot match reduction attribute
// pass: affine-parallelize
// priority: low
// needs: empty-loop non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// signature: " type cannot match reduction attribute"
// seen-with: affine-parallelize
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-parallelize{parallel-reductions=true}))'

func.func @f(%arg0: index) -> index {
  %0 = affine.for %arg1 = 0 to 0 iter_args(%arg2 = %arg0) -> (index) {
    %1 = arith.addi %arg2, %arg1 : index
    affine.yield %1 : index
  }
  return %0 : index
}
//
// output| #map = affine_map<() -> (0)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index) -> index, sym_name = "f"}> ({
// output|   ^bb0(%arg0: index):
// output|     %0 = "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = #map, reductions = [1], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = #map}> ({
// output|     ^bb0(%arg1: index):
// output|       "affine.yield"(%arg1) : (index) -> ()
// output|     }) : () -> index
// output|     %1 = "arith.addi"(%arg0, %0) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// output|     "func.return"(%1) : (index) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'affine.parallel' op result type cannot match reduction attribute
// detail|     %0 = affine.for %arg1 = 0 to 0 iter_args(%arg2 = %arg0) -> (index) {
// detail|          ^
// detail| <stdin>:3:10: note: see current operation:
// detail| %0 = "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [1], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBound
// detail| ^bb0(%arg1: index):
// detail|   "affine.yield"(%arg1) : (index) -> ()
// detail| }) : () -> index
