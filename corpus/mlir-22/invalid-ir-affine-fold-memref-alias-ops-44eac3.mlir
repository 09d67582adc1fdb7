// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-fold-memref-alias-ops)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(affine-fold-memref-alias-ops)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'affine.store' op operand cannot be used as a dimension id
// pass: affine-fold-memref-alias-ops
// pattern: AffineStoreOpOfCollapseShapeOpFolder
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(affine-fold-memref-alias-ops)
// signature: " cannot be used as a dimension id"
// seen-with: affine-fold-memref-alias-ops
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
// output| #map = affine_map<(d0, d1) -> (d0, d1)>
// output| #map1 = affine_map<() -> (0)>
// output| #map2 = affine_map<() -> (1)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<?x1xf32>, f32) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<?x1xf32>, %arg1: f32):
// output|     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
// output|     ^bb0(%arg2: index):
// output|       %1:6 = "memref.extract_strided_metadata"(%arg0) : (memref<?x1xf32>) -> (memref<f32>, index, index, index, index, index)
// output|       %2:2 = "affine.delinearize_index"(%0, %1#2) <{static_basis = array<i64: -9223372036854775808, 1>}> : (index, index) -> (index, index)
// output|       "affine.store"(%arg1, %arg0, %2#0, %2#1) <{map = #map}> : (f32, memref<?x1xf32>, index, index) -> ()
// output|       "affine.yield"() : () -> ()
// output|     }) : () -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:5:7: error: 'affine.store' op operand cannot be used as a dimension id
// detail|       affine.store %arg1, %collapse_shape[0] : memref<?xf32>
// detail|       ^
// detail| <stdin>:5:7: note: see current operation: "affine.store"(%arg1, %arg0, %2#0, %2#1) <{map = affine_map<(d0, d1) -> (d0, d1)>}> : (f32, memref<?x1xf32>, index, index) -> ()
