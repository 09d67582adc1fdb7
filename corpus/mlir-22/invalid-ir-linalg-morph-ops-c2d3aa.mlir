// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-morph-ops{generic-to-named=true})' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'linalg.transpose' op dim(result, 3) = -9223372036854775808 doesn't match dim(input, permutation[3]) = 1
// pass: linalg-morph-ops
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(linalg-morph-ops{generic-to-named=true})
// signature: dim(result, _) = _ doesn't match dim(input, permutation[_]) = _
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(linalg-morph-ops{generic-to-named=true})'

#map = affine_map<(d0, d1, d2, d3) -> (d0, d3, d2, d1)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
func.func @f(%arg0: tensor<1x1x1x?xi32>, %arg1: tensor<1x1x1x1xi32>) -> tensor<1x1x1x?xi32> {
  %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg1 : tensor<1x1x1x1xi32>) outs(%arg0 : tensor<1x1x1x?xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x1x1x?xi32>
  %1 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%0 : tensor<1x1x1x?xi32>) outs(%arg0 : tensor<1x1x1x?xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x1x1x?xi32>
  return %1 : tensor<1x1x1x?xi32>
}
//
// detail| <stdin>:3:10: error: 'linalg.transpose' op dim(result, 3) = -9223372036854775808 doesn't match dim(input, permutation[3]) = 1
// detail|     %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d3, d2, d1)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "pa
// detail|          ^
// detail| <stdin>:3:10: note: see current operation:
// detail| %0 = "linalg.transpose"(%arg1, %arg0) <{permutation = array<i64: 0, 3, 2, 1>}> ({
// detail| ^bb0(%arg4: i32, %arg5: i32):
// detail|   "linalg.yield"(%arg4) : (i32) -> ()
// detail| }) : (tensor<1x1x1x1xi32>, tensor<1x1x1x?xi32>) -> tensor<1x1x1x?xi32>
