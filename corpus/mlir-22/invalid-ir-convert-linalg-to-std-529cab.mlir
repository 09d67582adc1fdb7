// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-std)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'func.call' op operand type mismatch: expected operand type 'memref<1xi32, strided<[?], offset: ?>>', but provided 'memref<i32, strided<[], offset: ?>>' for operand number 0
// pass: convert-linalg-to-std
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-linalg-to-std)
// signature: " type mismatch: expected operand type _ for operand number _"
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-linalg-to-std)'

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
#map2 = affine_map<() -> ()>
func.func @f(%arg0: memref<i32>, %arg1: memref<1xi32>) {
  linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%arg1 : memref<1xi32>) outs(%arg0 : memref<i32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  }
  linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%arg0 : memref<i32>) outs(%arg0 : memref<i32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  }
  return
}
//
// detail| <stdin>:10:5: error: 'func.call' op operand type mismatch: expected operand type 'memref<1xi32, strided<[?], offset: ?>>', but provided 'memref<i32, strided<[], offset: ?>>' for operand number 0
// detail|     linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%arg0 : memref<i32>) outs(%arg0 : memref<i32>) {
// detail|     ^
// detail| <stdin>:10:5: note: see current operation: "func.call"(%2, %3) <{callee = @op_has_no_registered_library_name}> : (memref<i32, strided<[], offset: ?>>, memref<i32, strided<[], offset: ?>>) -> ()
