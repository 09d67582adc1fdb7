// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-deallocation-pipeline)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<2x1x1xi8, affine_map<(d0, d1, d2) -> (d1 floordiv 2, d0 mod 4, d0 floordiv 4, d2, d1 mod 2)>>'
// pass: buffer-deallocation-pipeline
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(buffer-deallocation-pipeline)
// signature: " _ must be strided memref of any type values, but got _"
// ops: 2
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(buffer-deallocation-pipeline)'

#map = affine_map<(d0, d1, d2) -> (d1 floordiv 2, d0 mod 4, d0 floordiv 4, d2, d1 mod 2)>
func.func @f(%arg0: memref<2x1x1xi8, #map>, %arg1: i8) -> i8 {
  return %arg1 : i8
}
//
// detail| <stdin>:4:5: error: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<2x1x1xi8, affine_map<(d0, d1, d2) -> (d1 floordiv 2, d0 mod 4, d0 floordi
// detail|     return %arg1 : i8
// detail|     ^
// detail| <stdin>:4:5: note: see current operation: %1:8 = "memref.extract_strided_metadata"(%arg0) : (memref<2x1x1xi8, affine_map<(d0, d1, d2) -> (d1 floordiv 2, d0 mod 4, d0 floordiv 4, d2, d1 mod 2)>>) -> (m
