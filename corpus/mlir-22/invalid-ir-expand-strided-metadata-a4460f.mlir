// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(expand-strided-metadata)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: expected the number of 'offsets' to match the number of dynamic entries in 'static_offsets' (0 vs 1)
// pass: expand-strided-metadata
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(expand-strided-metadata)
// signature: expected the number of _ to match the number of dynamic entries in _ (_ vs _)
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(expand-strided-metadata)'

func.func @f(%arg0: memref<1x6xi32>) -> memref<1x3xi32, strided<[6, 1], offset: ?>> {
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  %subview = memref.subview %arg0[0, %c-9223372036854775808] [1, 3] [1, 1] : memref<1x6xi32> to memref<1x3xi32, strided<[6, 1], offset: ?>>
  return %subview : memref<1x3xi32, strided<[6, 1], offset: ?>>
}
//
// detail| <stdin>:4:16: error: expected the number of 'offsets' to match the number of dynamic entries in 'static_offsets' (0 vs 1)
// detail|     %subview = memref.subview %arg0[0, %c-9223372036854775808] [1, 3] [1, 1] : memref<1x6xi32> to memref<1x3xi32, strided<[6, 1], offset: ?>>
// detail|                ^
// detail| <stdin>:4:16: note: see current operation: %1 = "memref.reinterpret_cast"(%0#0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<
