// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: operand #0 does not dominate this use
// pass: affine-loop-tile
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-tile))
// signature: bystander
// involves: affine.for
// seen-with: affine-loop-tile affine.for
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-tile))'

#map = affine_map<()[s0] -> (0)>
#map1 = affine_map<(d0) -> (1)>
func.func @f(%arg0: index) {
  affine.for %arg1 = #map()[%arg0] to 2 {
    affine.for %arg2 = 0 to #map1(%arg1) {
    }
  }
  return
}
//
// output| #map = affine_map<(d0) -> (d0)>
// output| #map1 = affine_map<(d0) -> (d0 + 1)>
// output| #map2 = affine_map<() -> (0)>
// output| #map3 = affine_map<(d0) -> (1)>
// output| #map4 = affine_map<()[s0] -> (0)>
// output| #map5 = affine_map<() -> (2)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: index):
// output|     "affine.for"(%arg0) <{lowerBoundMap = #map4, operandSegmentSizes = array<i32: 1, 0, 0>, step = 1 : index, upperBoundMap = #map5}> ({
// output|     ^bb0(%arg1: index):
// output|       "affine.for"(%arg3) <{lowerBoundMap = #map2, operandSegmentSizes = array<i32: 0, 1, 0>, step = 1 : index, upperBoundMap = #map3}> ({
// output|       ^bb0(%arg2: index):
// output|         "affine.for"(%arg1, %arg1) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 1, 1, 0>, step = 1 : index, upperBoundMap = #map1}> ({
// output|         ^bb0(%arg3: index):
// output|           "affine.for"(%arg2, %arg2) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 1, 1, 0>, step = 1 : index, upperBoundMap = #map1}> ({
// output|           ^bb0(%arg4: index):
// output|             "affine.yield"() : () -> ()
// output|           }) : (index, index) -> ()
// output|           "affine.yield"() : () -> ()
// output|         }) : (index, index) -> ()
// output|         "affine.yield"() : () -> ()
// output|       }) : (index) -> ()
// output|       "affine.yield"() : () -> ()
// output|     }) : (index) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:5: error: operand #0 does not dominate this use
// detail|     affine.for %arg1 = affine_map<()[s0] -> (0)>()[%arg0] to 2 {
// detail|     ^
// detail| <stdin>:3:5: note: see current operation:
// detail| "affine.for"(%arg3) <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 1, 0>, step = 1 : index, upperBoundMap = affine_map<(d0) -> (1)>}> ({
// detail| ^bb0(%arg2: index):
// detail|   "affine.for"(%arg1, %arg1) <{lowerBoundMap = affine_map<(d0) -> (d0)>, operandSegmentSizes = array<i32: 1, 1, 0>, step = 1 : index, upperBoundMap = affine_map<(d0) -> (d0 + 1)>}> ({
// detail|   ^bb0(%arg3: index):
// detail|     "affine.for"(%arg2, %arg2) <{lowerBoundMap = affine_map<(d0) -> (d0)>, operandSegmentSizes = array<i32: 1, 1, 0>, step = 1 : index, upperBoundMap = affine_map<(d0) -> (d0 + 1)>}> ({
// detail|     ^bb0(%arg4: index):
// detail|       "affine.yield"() : () -> ()
// detail|     }) : (index, index) -> ()
// detail|     "affine.yield"() : () -> ()
// detail|   }) : (index, index) -> ()
// detail|   "affine.yield"() : () -> ()
// detail| }) : (index) -> ()
// detail| <stdin>:3:5: note: operand defined as a block argument (block #0 in a child region)
