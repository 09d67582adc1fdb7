// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'vector.transfer_write' op should not have broadcast dimensions
// pass: affine-super-vectorize
// priority: low
// needs: empty-loop
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))
// signature: should not have broadcast dimensions
// seen-with: affine-super-vectorize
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
// output| #map = affine_map<() -> (0)>
// output| #map1 = affine_map<(d0, d1, d2) -> (0)>
// output| #map2 = affine_map<() -> (2)>
// output| #map3 = affine_map<() -> (1)>
// output| #map4 = affine_map<()[s0] -> (1)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1x1x1xindex>, index) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<1x1x1xindex>, %arg1: index):
// output|     "affine.for"(%arg1) <{lowerBoundMap = #map3, operandSegmentSizes = array<i32: 0, 1, 0>, step = 1 : index, upperBoundMap = #map4}> ({
// output|     ^bb0(%arg2: index):
// output|       %0 = "vector.broadcast"(%arg2) : (index) -> vector<4xindex>
// output|       "affine.for"() <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 0>, step = 4 : index, upperBoundMap = #map2}> ({
// output|       ^bb0(%arg3: index):
// output|         %1 = "affine.apply"() <{map = #map}> : () -> index
// output|         %2 = "affine.apply"() <{map = #map}> : () -> index
// output|         %3 = "affine.apply"() <{map = #map}> : () -> index
// output|         "vector.transfer_write"(%0, %arg0, %1, %2, %3) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 3, 0>, permutation_map = #map1}> : (vector<4xindex>, memref<1x1x1xindex>, index, index, index) -> ()
// output|         "affine.yield"() : () -> ()
// output|       }) : () -> ()
// output|       "affine.yield"() : () -> ()
// output|     }) : (index) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:5:9: error: 'vector.transfer_write' op should not have broadcast dimensions
// detail|         affine.store %arg2, %arg0[0, 0, 0] : memref<1x1x1xindex>
// detail|         ^
// detail| <stdin>:5:9: note: see current operation: "vector.transfer_write"(%0, %arg0, %1, %2, %3) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 3, 0>, permutation_map = affine_map<(d0, d1, d2)
