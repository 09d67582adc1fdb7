// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: operand #0 does not dominate this use
// pass: affine-loop-tile
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-tile))
// signature: bystander
// involves: affine.for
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
