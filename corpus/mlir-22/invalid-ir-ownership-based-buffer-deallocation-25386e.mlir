// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(ownership-based-buffer-deallocation)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(ownership-based-buffer-deallocation)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<1x3xi32, affine_map<(d0, d1) -> (d0 + 3, d1)>>'
// pass: ownership-based-buffer-deallocation
// priority: low
// needs: exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(ownership-based-buffer-deallocation)
// signature: " _ must be strided memref of any type values, but got _"
// seen-with: ownership-based-buffer-deallocation
// ops: 2
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(ownership-based-buffer-deallocation)'

#map = affine_map<(d0, d1) -> (d0 + 3, d1)>
func.func @g1(%arg0: memref<1x3xi32, #map>) -> memref<1x3xi32, #map> {
  return %arg0 : memref<1x3xi32, #map>
}
//
// output| #map = affine_map<(d0, d1) -> (d0 + 3, d1)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1x3xi32, #map>) -> memref<1x3xi32, #map>, sym_name = "g1"}> ({
// output|   ^bb0(%arg0: memref<1x3xi32, #map>):
// output|     %0 = "arith.constant"() <{value = false}> : () -> i1
// output|     %1 = "scf.if"(%0) ({
// output|       "scf.yield"(%arg0) : (memref<1x3xi32, #map>) -> ()
// output|     }, {
// output|       %6 = "bufferization.clone"(%arg0) : (memref<1x3xi32, #map>) -> memref<1x3xi32, #map>
// output|       "scf.yield"(%6) : (memref<1x3xi32, #map>) -> ()
// output|     }) : (i1) -> memref<1x3xi32, #map>
// output|     %2 = "arith.constant"() <{value = true}> : () -> i1
// output|     %3:6 = "memref.extract_strided_metadata"(%arg0) : (memref<1x3xi32, #map>) -> (memref<i32>, index, index, index, index, index)
// output|     %4:6 = "memref.extract_strided_metadata"(%1) : (memref<1x3xi32, #map>) -> (memref<i32>, index, index, index, index, index)
// output|     %5 = "bufferization.dealloc"(%3#0, %4#0, %0, %2, %1) <{operandSegmentSizes = array<i32: 2, 2, 1>}> : (memref<i32>, memref<i32>, i1, i1, memref<1x3xi32, #map>) -> i1
// output|     "func.return"(%1) : (memref<1x3xi32, #map>) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:5: error: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<1x3xi32, affine_map<(d0, d1) -> (d0 + 3, d1)>>'
// detail|     return %arg0 : memref<1x3xi32, affine_map<(d0, d1) -> (d0 + 3, d1)>>
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: %3:6 = "memref.extract_strided_metadata"(%arg0) : (memref<1x3xi32, affine_map<(d0, d1) -> (d0 + 3, d1)>>) -> (memref<i32>, index, index, index, index, index)
