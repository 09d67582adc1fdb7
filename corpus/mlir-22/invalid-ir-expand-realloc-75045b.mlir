// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(expand-realloc)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.for' op expected upper bound map to have at least one result
// pass: expand-realloc
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(expand-realloc)
// signature: expected upper bound map to have at least one result
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(expand-realloc)'

#map = affine_map<(d0) -> (0)>
#map1 = affine_map<(d0) -> (d0, 0)>
func.func @f(%arg0: index) {
  affine.for %arg1 = 3 to #map(%arg0) {
    affine.for %arg2 = 2 to min #map1(%arg1) {
    }
  }
  return
}
//
// detail| <stdin>:4:7: error: 'affine.for' op expected upper bound map to have at least one result
// detail|       affine.for %arg2 = 2 to min affine_map<(d0) -> (d0, 0)>(%arg1) {
// detail|       ^
// detail| <stdin>:4:7: note: see current operation:
// detail| "affine.for"() <{lowerBoundMap = affine_map<() -> (2)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = affine_map<() -> ()>}> ({
// detail| ^bb0(%arg2: index):
// detail|   "affine.yield"() : () -> ()
// detail| }) : () -> ()
