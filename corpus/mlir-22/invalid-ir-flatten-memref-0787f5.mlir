// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
// pass: flatten-memref
// pattern: MemRefRewritePattern<mlir::memref::AllocOp>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(flatten-memref)
// signature: incorrect number of dynamic sizes, has _, expected _
// seen-with: flatten-memref
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(flatten-memref)'

func.func @f(%arg0: i32, %arg1: index) {
  %alloc = memref.alloc(%arg1, %arg1, %arg1) : memref<?x?x?xi32>
  memref.store %arg0, %alloc[%arg1, %arg1, %arg1] : memref<?x?x?xi32>
  return
}
//
// output| #map = affine_map<()[s0, s1, s2] -> (s0 + s0 * s1 + s0 * s2)>
// output| #map1 = affine_map<()[s0, s1, s2, s3, s4] -> (s0 * s1, s2 * s3, s4)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i32, index) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: i32, %arg1: index):
// output|     %0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<?xi32, strided<[1]>>
// output|     %1:8 = "memref.extract_strided_metadata"(%2) : (memref<?x?x?xi32>) -> (memref<i32>, index, index, index, index, index, index, index)
// output|     %2 = "memref.reinterpret_cast"(%0, %1#2, %1#3, %1#4, %1#5, %1#6) <{operandSegmentSizes = array<i32: 1, 0, 3, 2>, static_offsets = array<i64: 0>, static_sizes = array<i64: -9223372036854775808, -9223372036854775808, -9223372036854775808>, static_strides = array<i64: -9223372036854775808, -9223372036854775808, 1>}> : (memref<?xi32, strided<[1]>>, index, index, index, index, index) -> memref<?x?x?xi32>
// output|     %3:8 = "memref.extract_strided_metadata"(%2) : (memref<?x?x?xi32>) -> (memref<i32>, index, index, index, index, index, index, index)
// output|     %4 = "affine.apply"(%arg1, %3#5, %3#6) <{map = #map}> : (index, index, index) -> index
// output|     %5 = "affine.max"(%3#5, %3#2, %3#6, %3#3, %3#4) <{map = #map1}> : (index, index, index, index, index) -> index
// output|     %6 = "memref.reinterpret_cast"(%0, %5) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: -9223372036854775808>, static_strides = array<i64: 1>}> : (memref<?xi32, strided<[1]>>, index) -> memref<?xi32, strided<[1]>>
// output|     "memref.store"(%arg0, %6, %4) <{nontemporal = false}> : (i32, memref<?xi32, strided<[1]>>, index) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:14: error: 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
// detail|     %alloc = memref.alloc(%arg1, %arg1, %arg1) : memref<?x?x?xi32>
// detail|              ^
// detail| <stdin>:3:14: note: see current operation: %0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<?xi32, strided<[1]>>
