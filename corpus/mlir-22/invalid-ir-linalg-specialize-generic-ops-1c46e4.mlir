// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-specialize-generic-ops)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(linalg-specialize-generic-ops)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'linalg.transpose' op dim(result, 3) = 1 doesn't match dim(input, permutation[3]) = -9223372036854775808
// pass: linalg-specialize-generic-ops
// pattern: mlir::linalg::LinalgSpecializationPattern
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(linalg-specialize-generic-ops)
// signature: dim(result, _) = _ doesn't match dim(input, permutation[_]) = _
// seen-with: linalg-specialize-generic-ops
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(linalg-specialize-generic-ops)'

#map = affine_map<(d0, d1, d2, d3) -> (d3, d0, d2, d1)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
func.func @f(%arg0: memref<1x1x1x1xf32>, %arg1: memref<?x1x1x1xf32>) {
  linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg1 : memref<?x1x1x1xf32>) outs(%arg0 : memref<1x1x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1x1x1x1xf32>, memref<?x1x1x1xf32>) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<1x1x1x1xf32>, %arg1: memref<?x1x1x1xf32>):
// output|     "linalg.transpose"(%arg1, %arg0) <{permutation = array<i64: 1, 3, 2, 0>}> ({
// output|     ^bb0(%arg2: f32, %arg3: f32):
// output|       "linalg.yield"(%arg2) : (f32) -> ()
// output|     }) : (memref<?x1x1x1xf32>, memref<1x1x1x1xf32>) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:5: error: 'linalg.transpose' op dim(result, 3) = 1 doesn't match dim(input, permutation[3]) = -9223372036854775808
// detail|     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d3, d0, d2, d1)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "paralle
// detail|     ^
// detail| <stdin>:3:5: note: see current operation:
// detail| "linalg.transpose"(%arg1, %arg0) <{permutation = array<i64: 1, 3, 2, 0>}> ({
// detail| ^bb0(%arg2: f32, %arg3: f32):
// detail|   "linalg.yield"(%arg2) : (f32) -> ()
// detail| }) : (memref<?x1x1x1xf32>, memref<1x1x1x1xf32>) -> ()
