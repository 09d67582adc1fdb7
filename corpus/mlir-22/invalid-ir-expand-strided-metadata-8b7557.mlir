// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(expand-strided-metadata)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(expand-strided-metadata)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: expected result type with stride = dynamic instead of 1 in dim = 0
// pass: expand-strided-metadata
// pattern: SubviewFolder
// priority: low
// needs: undefined-input
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(expand-strided-metadata)
// signature: bystander
// involves: memref.store memref.subview
// seen-with: expand-strided-metadata memref.store memref.subview
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(expand-strided-metadata)'

func.func @f(%arg0: memref<1x1x1x1xi32>, %arg1: i32, %arg2: index) {
  %subview = memref.subview %arg0[0, %arg2, 0, %arg2] [1, 1, 1, %arg2] [1, 1, %arg2, 1] : memref<1x1x1x1xi32> to memref<1x?xi32, strided<[1, 1], offset: ?>>
  memref.store %arg1, %subview[%arg2, %arg2] : memref<1x?xi32, strided<[1, 1], offset: ?>>
  return
}
//
// output| #map = affine_map<()[s0] -> (s0 * 2)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1x1x1x1xi32>, i32, index) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<1x1x1x1xi32>, %arg1: i32, %arg2: index):
// output|     %0:10 = "memref.extract_strided_metadata"(%arg0) : (memref<1x1x1x1xi32>) -> (memref<i32>, index, index, index, index, index, index, index, index, index)
// output|     %1 = "affine.apply"(%arg2) <{map = #map}> : (index) -> index
// output|     %2 = "memref.reinterpret_cast"(%0#0, %1, %arg2, %arg2) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 1, -9223372036854775808>, static_strides = array<i64: -9223372036854775808, 1>}> : (memref<i32>, index, index, index) -> memref<1x?xi32, strided<[1, 1], offset: ?>>
// output|     "memref.store"(%arg1, %2, %arg2, %arg2) : (i32, memref<1x?xi32, strided<[1, 1], offset: ?>>, index, index) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:16: error: expected result type with stride = dynamic instead of 1 in dim = 0
// detail|     %subview = memref.subview %arg0[0, %arg2, 0, %arg2] [1, 1, 1, %arg2] [1, 1, %arg2, 1] : memref<1x1x1x1xi32> to memref<1x?xi32, strided<[1, 1], offset: ?>>
// detail|                ^
// detail| <stdin>:3:16: note: see current operation: %2 = "memref.reinterpret_cast"(%0#0, %1, %arg2, %arg2) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>, static_offsets = array<i64: -9223372036854775808>, sta
