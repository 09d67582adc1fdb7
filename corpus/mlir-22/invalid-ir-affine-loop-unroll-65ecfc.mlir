// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'affine.for' op operand cannot be used as a symbol
// pass: affine-loop-unroll
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-unroll))
// signature: " cannot be used as a symbol"
// seen-with: affine-loop-unroll
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-unroll))'

func.func @f(%arg0: index) {
  affine.for %arg1 = 0 to 2 {
    %0 = affine.for %arg2 = 0 to %arg0 iter_args(%arg3 = %arg0) -> (index) {
      %1 = arith.xori %arg3, %arg1 : index
      affine.yield %1 : index
    }
  }
  return
}
//
// output| #map = affine_map<() -> (0)>
// output| #map1 = affine_map<()[s0] -> ((s0 floordiv 4) * 4)>
// output| #map2 = affine_map<()[s0] -> (s0)>
// output| #map3 = affine_map<() -> (2)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: index):
// output|     "affine.for"() <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map3}> ({
// output|     ^bb0(%arg1: index):
// output|       %0 = "affine.for"(%arg0, %arg0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 1, 1>, step = 4 : index, upperBoundMap = #map1}> ({
// output|       ^bb0(%arg4: index, %arg5: index):
// output|         %3 = "arith.xori"(%arg5, %arg1) : (index, index) -> index
// output|         %4 = "arith.xori"(%3, %arg1) : (index, index) -> index
// output|         %5 = "arith.xori"(%4, %arg1) : (index, index) -> index
// output|         %6 = "arith.xori"(%5, %arg1) : (index, index) -> index
// output|         "affine.yield"(%6) : (index) -> ()
// output|       }) : (index, index) -> index
// output|       %1 = "affine.for"(%arg0, %0, %0) <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 1, 1, 1>, step = 1 : index, upperBoundMap = #map2}> ({
// output|       ^bb0(%arg2: index, %arg3: index):
// output|         %2 = "arith.xori"(%arg3, %arg1) : (index, index) -> index
// output|         "affine.yield"(%2) : (index) -> ()
// output|       }) : (index, index, index) -> index
// output|       "affine.yield"() : () -> ()
// output|     }) : () -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:4:12: error: 'affine.for' op operand cannot be used as a symbol
// detail|       %0 = affine.for %arg2 = 0 to %arg0 iter_args(%arg3 = %arg0) -> (index) {
// detail|            ^
// detail| <stdin>:4:12: note: see current operation:
// detail| %1 = "affine.for"(%arg0, %0, %0) <{lowerBoundMap = affine_map<()[s0] -> ((s0 floordiv 4) * 4)>, operandSegmentSizes = array<i32: 1, 1, 1>, step = 1 : index, upperBoundMap = affine_map<()[s0] -> (s0)>}
// detail| ^bb0(%arg2: index, %arg3: index):
// detail|   %2 = "arith.xori"(%arg3, %arg1) : (index, index) -> index
// detail|   "affine.yield"(%2) : (index) -> ()
// detail| }) : (index, index, index) -> index
