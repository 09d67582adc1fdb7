// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.for' op expected upper bound map to have at least one result
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: expected upper bound map to have at least one result
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

#map = affine_map<(d0) -> (d0 + 3, 1)>
func.func @f(%arg0: f32, %arg1: memref<1x1x1xf32>) {
  affine.for %arg2 = 0 to -1 {
    affine.for %arg3 = 0 to min #map(%arg2) {
      affine.store %arg0, %arg1[1, 0, 0] : memref<1x1x1xf32>
    }
  }
  return
}
//
// detail| <stdin>:4:7: error: 'affine.for' op expected upper bound map to have at least one result
// detail|       affine.for %arg3 = 0 to min affine_map<(d0) -> (d0 + 3, 1)>(%arg2) {
// detail|       ^
// detail| <stdin>:4:7: note: see current operation:
// detail| "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = affine_map<() -> ()>}> ({
// detail| ^bb0(%arg3: index):
// detail|   "affine.store"(%arg0, %arg1) <{map = affine_map<() -> (1, 0, 0)>}> : (f32, memref<1x1x1xf32>) -> ()
// detail|   "affine.yield"() : () -> ()
// detail| }) : () -> ()
