// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: invalid-ir
// message: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<3x1x2xi32, affine_map<(d0, d1, d2) -> (d1 + 3, d2 floordiv 4, d2 mod 4, d0 mod 3, d0 floordiv 3)>>'
// pass: ownership-based-buffer-deallocation
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: repeat
// pipeline: builtin.module(ownership-based-buffer-deallocation)
// signature: " _ must be strided memref of any type values, but got _"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(ownership-based-buffer-deallocation)'

#map = affine_map<(d0, d1, d2) -> (d1 + 3, d2 floordiv 4, d2 mod 4, d0 mod 3, d0 floordiv 3)>
func.func @f() {
  %alloc = memref.alloc() : memref<3x1x2xi32, #map>
  return
}
//
// detail| <stdin>:5:5: error: 'memref.extract_strided_metadata' op operand #0 must be strided memref of any type values, but got 'memref<3x1x2xi32, affine_map<(d0, d1, d2) -> (d1 + 3, d2 floordiv 4, d2 mod 4, d
// detail|     return
// detail|     ^
// detail| <stdin>:5:5: note: see current operation: %2:8 = "memref.extract_strided_metadata"(%1) : (memref<3x1x2xi32, affine_map<(d0, d1, d2) -> (d1 + 3, d2 floordiv 4, d2 mod 4, d0 mod 3, d0 floordiv 3)>>) ->
