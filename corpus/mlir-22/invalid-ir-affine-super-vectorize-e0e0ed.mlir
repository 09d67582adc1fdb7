// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'vector.transfer_write' op should not have broadcast dimensions
// pass: affine-super-vectorize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))
// signature: should not have broadcast dimensions
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))'

#map = affine_map<()[s0] -> (1)>
func.func @f(%arg0: memref<1x1x1xindex>, %arg1: index) {
  affine.for %arg2 = 1 to #map()[%arg1] {
    affine.for %arg3 = 0 to 2 {
      affine.store %arg2, %arg0[0, 0, 0] : memref<1x1x1xindex>
    }
  }
  return
}
//
// detail| <stdin>:5:9: error: 'vector.transfer_write' op should not have broadcast dimensions
// detail|         affine.store %arg2, %arg0[0, 0, 0] : memref<1x1x1xindex>
// detail|         ^
// detail| <stdin>:5:9: note: see current operation: "vector.transfer_write"(%0, %arg0, %1, %2, %3) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 3, 0>, permutation_map = affine_map<(d0, d1, d2)
