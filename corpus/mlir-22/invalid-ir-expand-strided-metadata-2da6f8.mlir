// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(expand-strided-metadata)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: expected result type with stride = dynamic instead of 1 in dim = 0
// pass: expand-strided-metadata
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(expand-strided-metadata)
// signature: bystander
// involves: memref.store memref.subview
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(expand-strided-metadata)'

func.func @f(%arg0: memref<1x1x1x1xi32>, %arg1: i32, %arg2: index) {
  %subview = memref.subview %arg0[0, %arg2, 0, %arg2] [1, 1, 1, %arg2] [1, 1, %arg2, 1] : memref<1x1x1x1xi32> to memref<1x?xi32, strided<[1, 1], offset: ?>>
  memref.store %arg1, %subview[%arg2, %arg2] : memref<1x?xi32, strided<[1, 1], offset: ?>>
  return
}
//
// detail| <stdin>:3:16: error: expected result type with stride = dynamic instead of 1 in dim = 0
// detail|     %subview = memref.subview %arg0[0, %arg2, 0, %arg2] [1, 1, 1, %arg2] [1, 1, %arg2, 1] : memref<1x1x1x1xi32> to memref<1x?xi32, strided<[1, 1], offset: ?>>
// detail|                ^
// detail| <stdin>:3:16: note: see current operation: %2 = "memref.reinterpret_cast"(%0#0, %1, %arg2, %arg2) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>, static_offsets = array<i64: -9223372036854775808>, sta
