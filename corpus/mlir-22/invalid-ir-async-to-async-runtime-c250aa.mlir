// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(async-to-async-runtime)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(async-to-async-runtime)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'affine.for' op expected upper bound map to have at least one result
// pass: async-to-async-runtime
// pattern: fold affine.for
// priority: low
// needs: empty-loop
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(async-to-async-runtime)
// signature: expected upper bound map to have at least one result
// seen-with: async-to-async-runtime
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
// output| #map = affine_map<() -> (1)>
// output| #map1 = affine_map<() -> ()>
// output| #map2 = affine_map<() -> (2)>
// output| #map3 = affine_map<() -> (0)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = () -> (), sym_name = "f"}> ({
// output|     "affine.for"() <{lowerBoundMap = #map2, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map3}> ({
// output|     ^bb0(%arg0: index):
// output|       "affine.for"() <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map1}> ({
// output|       ^bb0(%arg1: index):
// output|         "affine.yield"() : () -> ()
// output|       }) : () -> ()
// output|       "affine.yield"() : () -> ()
// output|     }) : () -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:4:7: error: 'affine.for' op expected upper bound map to have at least one result
// detail|       affine.for %arg1 = 1 to min affine_map<(d0) -> (d0, 0)>(%arg0) {
// detail|       ^
// detail| <stdin>:4:7: note: see current operation:
// detail| "affine.for"() <{lowerBoundMap = affine_map<() -> (1)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = affine_map<() -> ()>}> ({
// detail| ^bb0(%arg1: index):
// detail|   "affine.yield"() : () -> ()
// detail| }) : () -> ()
