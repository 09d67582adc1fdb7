// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.for' op expected lower bound map to have at least one result
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: expected lower bound map to have at least one result
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

#map = affine_map<(d0) -> (d0, 0)>
#map1 = affine_map<()[s0] -> (0)>
func.func @f(%arg0: memref<1xindex>, %arg1: index) {
  affine.for %arg2 = 1 to 1 {
    affine.for %arg3 = max #map(%arg2) to #map1()[%arg1] {
      memref.store %arg3, %arg0[%arg3] : memref<1xindex>
    }
  }
  return
}
//
// detail| <stdin>:4:7: error: 'affine.for' op expected lower bound map to have at least one result
// detail|       affine.for %arg3 = max affine_map<(d0) -> (d0, 0)>(%arg2) to affine_map<()[s0] -> (0)>()[%arg1] {
// detail|       ^
// detail| <stdin>:4:7: note: see current operation:
// detail| "affine.for"() <{lowerBoundMap = affine_map<() -> ()>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = affine_map<() -> (0)>}> ({
// detail| ^bb0(%arg3: index):
// detail|   "memref.store"(%arg3, %arg0, %arg3) : (index, memref<1xindex>, index) -> ()
// detail|   "affine.yield"() : () -> ()
// detail| }) : () -> ()
