// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: expected result type to be 'memref<?x1x1xi32, strided<[3, 1, 1], offset: 1>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<?xi32, strided<[3], offset: ?>>'
// pass: fold-memref-alias-ops
// pattern: SubViewOfSubViewFolder
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(fold-memref-alias-ops)
// signature: bystander
// involves: memref.atomic_rmw memref.subview
// seen-with: fold-memref-alias-ops memref.atomic_rmw memref.subview
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(fold-memref-alias-ops)'

func.func @f(%arg0: memref<1x3x1xi32>, %arg1: i32) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg0[0, 0, 0] [1, 3, 1] [1, 1, 1] : memref<1x3x1xi32> to memref<1x3x1xi32>
  %subview_0 = memref.subview %subview[%c0, 1, %c0] [%c1, 1, 1] [1, 1, %c1] : memref<1x3x1xi32> to memref<?xi32, strided<[3], offset: ?>>
  %0 = memref.atomic_rmw addi %arg1, %subview_0[%c0] : (i32, memref<?xi32, strided<[3], offset: ?>>) -> i32
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1x3x1xi32>, i32) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<1x3x1xi32>, %arg1: i32):
// output|     %0 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %1 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %2 = "memref.subview"(%arg0, %0) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0, 1, 0>, static_sizes = array<i64: -9223372036854775808, 1, 1>, static_strides = array<i64: 1, 1, 1>}> : (memref<1x3x1xi32>, index) -> memref<?xi32, strided<[3], offset: ?>>
// output|     %3 = "memref.atomic_rmw"(%arg1, %2, %1) <{kind = 1 : i64}> : (i32, memref<?xi32, strided<[3], offset: ?>>, index) -> i32
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:6:18: error: expected result type to be 'memref<?x1x1xi32, strided<[3, 1, 1], offset: 1>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<?xi32, strided<[3], offset: ?
// detail|     %subview_0 = memref.subview %subview[%c0, 1, %c0] [%c1, 1, 1] [1, 1, %c1] : memref<1x3x1xi32> to memref<?xi32, strided<[3], offset: ?>>
// detail|                  ^
// detail| <stdin>:6:18: note: see current operation: %2 = "memref.subview"(%arg0, %0) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0, 1, 0>, static_sizes = array<i64: -92233720368
