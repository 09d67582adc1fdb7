// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'memref.cast' op operand type 'memref<1x?x1xindex, strided<[2, ?, 2], offset: ?>>' and result type 'memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>' are cast incompatible
// pass: canonicalize
// pattern: mlir::OpWithOffsetSizesAndStridesConstantArgumentFolder<mlir::memref::SubViewOp, SubViewReturnTypeCanonicalizer, SubViewCanonicalizer>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: " type _ are cast incompatible"
// seen-with: canonicalize
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: memref<1x1x1x2xindex>, %arg1: index) -> memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>> {
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg0[0, %arg1, %arg1, %arg1] [1, %arg1, %c1, %c1] [1, %arg1, %c1, 1] : memref<1x1x1x2xindex> to memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>
  return %subview : memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1x1x1x2xindex>, index) -> memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>, sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<1x1x1x2xindex>, %arg1: index):
// output|     %0 = "memref.subview"(%arg0, %arg1, %arg1, %arg1, %arg1, %arg1) <{operandSegmentSizes = array<i32: 1, 3, 1, 1>, static_offsets = array<i64: 0, -9223372036854775808, -9223372036854775808, -9223372036854775808>, static_sizes = array<i64: 1, -9223372036854775808, 1, 1>, static_strides = array<i64: 1, -9223372036854775808, 1, 1>}> : (memref<1x1x1x2xindex>, index, index, index, index, index) -> memref<1x?x1x1xindex, strided<[2, ?, 2, 1], offset: ?>>
// output|     %1 = "memref.cast"(%0) : (memref<1x?x1x1xindex, strided<[2, ?, 2, 1], offset: ?>>) -> memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>
// output|     "func.return"(%1) : (memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:4:16: error: 'memref.cast' op operand type 'memref<1x?x1xindex, strided<[2, ?, 2], offset: ?>>' and result type 'memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>' are cast incompatible
// detail|     %subview = memref.subview %arg0[0, %arg1, %arg1, %arg1] [1, %arg1, %c1, %c1] [1, %arg1, %c1, 1] : memref<1x1x1x2xindex> to memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>
// detail|                ^
// detail| <stdin>:4:16: note: see current operation: %1 = "memref.cast"(%0) : (memref<1x?x1xindex, strided<[2, ?, 2], offset: ?>>) -> memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>
