// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-std)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-std)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'func.call' op operand type mismatch: expected operand type 'memref<1xi32, strided<[?], offset: ?>>', but provided 'memref<i32, strided<[], offset: ?>>' for operand number 0
// pass: convert-linalg-to-std
// pattern: mlir::linalg::LinalgOpToLibraryCallRewrite
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-linalg-to-std)
// signature: " type mismatch: expected operand type _ for operand number _"
// seen-with: convert-linalg-to-std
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
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1xi32, strided<[?], offset: ?>>, memref<i32, strided<[], offset: ?>>) -> (), sym_name = "op_has_no_registered_library_name", sym_visibility = "private"}> ({
// output|   }) {llvm.emit_c_interface} : () -> ()
// output|   "func.func"() <{function_type = (memref<i32>, memref<1xi32>) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<i32>, %arg1: memref<1xi32>):
// output|     %0 = "memref.cast"(%arg1) : (memref<1xi32>) -> memref<1xi32, strided<[?], offset: ?>>
// output|     %1 = "memref.cast"(%arg0) : (memref<i32>) -> memref<i32, strided<[], offset: ?>>
// output|     "func.call"(%0, %1) <{callee = @op_has_no_registered_library_name}> : (memref<1xi32, strided<[?], offset: ?>>, memref<i32, strided<[], offset: ?>>) -> ()
// output|     %2 = "memref.cast"(%arg0) : (memref<i32>) -> memref<i32, strided<[], offset: ?>>
// output|     %3 = "memref.cast"(%arg0) : (memref<i32>) -> memref<i32, strided<[], offset: ?>>
// output|     "func.call"(%2, %3) <{callee = @op_has_no_registered_library_name}> : (memref<i32, strided<[], offset: ?>>, memref<i32, strided<[], offset: ?>>) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:7:5: error: 'func.call' op operand type mismatch: expected operand type 'memref<1xi32, strided<[?], offset: ?>>', but provided 'memref<i32, strided<[], offset: ?>>' for operand number 0
// detail|     linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%arg0 : memref<i32>) outs(%arg0 : memref<i32>) {
// detail|     ^
// detail| <stdin>:7:5: note: see current operation: "func.call"(%2, %3) <{callee = @op_has_no_registered_library_name}> : (memref<i32, strided<[], offset: ?>>, memref<i32, strided<[], offset: ?>>) -> ()
