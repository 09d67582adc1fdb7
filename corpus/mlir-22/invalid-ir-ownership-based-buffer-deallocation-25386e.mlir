// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(ownership-based-buffer-deallocation)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<3x4xi32, affine_map<(d0, d1) -> (d0 mod 3, d1, d0 floordiv 3)>>'
// pass: ownership-based-buffer-deallocation
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(ownership-based-buffer-deallocation)
// signature: " _ must be strided memref of any type values, but got _"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(ownership-based-buffer-deallocation)'

#map = affine_map<(d0, d1) -> (d0 mod 3, d1, d0 floordiv 3)>
func.func @f() {
  %alloc = memref.alloc() : memref<3x4xi32, #map>
  return
}
//
// detail| <stdin>:4:5: error: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<3x4xi32, affine_map<(d0, d1) -> (d0 mod 3, d1, d0 floordiv 3)>>'
// detail|     return
// detail|     ^
// detail| <stdin>:4:5: note: see current operation: %2:6 = "memref.extract_strided_metadata"(%1) : (memref<3x4xi32, affine_map<(d0, d1) -> (d0 mod 3, d1, d0 floordiv 3)>>) -> (memref<i32>, index, index, index,
