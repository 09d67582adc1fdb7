// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(async-to-async-runtime)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.for' op expected upper bound map to have at least one result
// pass: async-to-async-runtime
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(async-to-async-runtime)
// signature: expected upper bound map to have at least one result
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(async-to-async-runtime)'

#map = affine_map<(d0) -> (d0, 0)>
func.func @f() {
  affine.for %arg0 = 2 to 0 {
    affine.for %arg1 = 1 to min #map(%arg0) {
    }
  }
  return
}
//
// detail| <stdin>:4:7: error: 'affine.for' op expected upper bound map to have at least one result
// detail|       affine.for %arg1 = 1 to min affine_map<(d0) -> (d0, 0)>(%arg0) {
// detail|       ^
// detail| <stdin>:4:7: note: see current operation:
// detail| "affine.for"() <{lowerBoundMap = affine_map<() -> (1)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = affine_map<() -> ()>}> ({
// detail| ^bb0(%arg1: index):
// detail|   "affine.yield"() : () -> ()
// detail| }) : () -> ()
