// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'affine.for' op expects region #0 to have 0 or 1 blocks
// pass: convert-scf-to-cf
// pattern: ForLowering
// priority: low
// needs: empty-loop pass-order
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-scf-to-cf)
// signature: expects region _ to have _ or _ blocks
// seen-with: convert-scf-to-cf
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-scf-to-cf)'

#map = affine_map<()[s0] -> (0)>
func.func @f(%arg0: index) -> index {
  %0 = affine.for %arg1 = 1 to #map()[%arg0] iter_args(%arg2 = %arg0) -> (index) {
    %1 = scf.for %arg3 = %arg1 to %arg1 step %arg1 iter_args(%arg4 = %arg1) -> (index) {
      scf.yield %arg3 : index
    }
    affine.yield %1 : index
  }
  return %0 : index
}
//
// output| #map = affine_map<() -> (1)>
// output| #map1 = affine_map<()[s0] -> (0)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index) -> index, sym_name = "f"}> ({
// output|   ^bb0(%arg0: index):
// output|     %0 = "affine.for"(%arg0, %arg0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 1, 1>, step = 1 : index, upperBoundMap = #map1}> ({
// output|     ^bb0(%arg1: index, %arg2: index):
// output|       "cf.br"(%arg1, %arg1)[^bb1] : (index, index) -> ()
// output|     ^bb1(%1: index, %2: index):  // 2 preds: ^bb0, ^bb2
// output|       %3 = "arith.cmpi"(%1, %arg1) <{predicate = 2 : i64}> : (index, index) -> i1
// output|       "cf.cond_br"(%3)[^bb2, ^bb3] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// output|     ^bb2:  // pred: ^bb1
// output|       %4 = "arith.addi"(%1, %arg1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// output|       "cf.br"(%4, %1)[^bb1] : (index, index) -> ()
// output|     ^bb3:  // pred: ^bb1
// output|       "affine.yield"(%2) : (index) -> ()
// output|     }) : (index, index) -> index
// output|     "func.return"(%0) : (index) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'affine.for' op expects region #0 to have 0 or 1 blocks
// detail|     %0 = affine.for %arg1 = 1 to affine_map<()[s0] -> (0)>()[%arg0] iter_args(%arg2 = %arg0) -> (index) {
// detail|          ^
// detail| <stdin>:3:10: note: see current operation:
// detail| %0 = "affine.for"(%arg0, %arg0) <{lowerBoundMap = affine_map<() -> (1)>, operandSegmentSizes = array<i32: 0, 1, 1>, step = 1 : index, upperBoundMap = affine_map<()[s0] -> (0)>}> ({
// detail| ^bb0(%arg1: index, %arg2: index):
// detail|   "cf.br"(%arg1, %arg1)[^bb1] : (index, index) -> ()
// detail| ^bb1(%1: index, %2: index):  // 2 preds: ^bb0, ^bb2
// detail|   %3 = "arith.cmpi"(%1, %arg1) <{predicate = 2 : i64}> : (index, index) -> i1
// detail|   "cf.cond_br"(%3)[^bb2, ^bb3] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// detail| ^bb2:  // pred: ^bb1
// detail|   %4 = "arith.addi"(%1, %arg1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// detail|   "cf.br"(%4, %1)[^bb1] : (index, index) -> ()
// detail| ^bb3:  // pred: ^bb1
// detail|   "affine.yield"(%2) : (index) -> ()
// detail| }) : (index, index) -> index
