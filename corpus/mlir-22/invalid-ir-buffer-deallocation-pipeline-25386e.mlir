// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-deallocation-pipeline)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<1x3xi32, affine_map<(d0, d1) -> (d0 + 3, d1)>>'
// pass: buffer-deallocation-pipeline
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(buffer-deallocation-pipeline)
// signature: " _ must be strided memref of any type values, but got _"
// ops: 2
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(buffer-deallocation-pipeline)'

#map = affine_map<(d0, d1) -> (d0 + 3, d1)>
func.func @g1(%arg0: memref<1x3xi32, #map>) -> memref<1x3xi32, #map> {
  return %arg0 : memref<1x3xi32, #map>
}
//
// detail| <stdin>:3:5: error: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<1x3xi32, affine_map<(d0, d1) -> (d0 + 3, d1)>>'
// detail|     return %arg0 : memref<1x3xi32, affine_map<(d0, d1) -> (d0 + 3, d1)>>
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: %3:6 = "memref.extract_strided_metadata"(%arg0) : (memref<1x3xi32, affine_map<(d0, d1) -> (d0 + 3, d1)>>) -> (memref<i32>, index, index, index, index, index)
