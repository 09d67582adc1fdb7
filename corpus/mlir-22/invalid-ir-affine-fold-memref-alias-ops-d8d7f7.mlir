// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-fold-memref-alias-ops)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.store' op operand cannot be used as a dimension id
// pass: affine-fold-memref-alias-ops
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(affine-fold-memref-alias-ops)
// signature: " cannot be used as a dimension id"
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(affine-fold-memref-alias-ops)'

func.func @f(%arg0: memref<?x1xf32>, %arg1: f32) {
  %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<?x1xf32> into memref<?xf32>
  affine.for %arg2 = 0 to 1 {
    affine.store %arg1, %collapse_shape[0] : memref<?xf32>
  }
  return
}
//
// detail| <stdin>:65:7: error: 'affine.store' op operand cannot be used as a dimension id
// detail|       affine.store %arg1, %collapse_shape[0] : memref<?xf32>
// detail|       ^
// detail| <stdin>:65:7: note: see current operation: "affine.store"(%arg1, %arg0, %2#0, %2#1) <{map = affine_map<(d0, d1) -> (d0, d1)>}> : (f32, memref<?x1xf32>, index, index) -> ()
