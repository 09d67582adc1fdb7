// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: expected offsets to be non-negative, but got -1
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: bystander
// involves: memref.reinterpret_cast
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: memref<1x1x1xi32>) -> memref<1xi32, strided<[1], offset: ?>> {
  %c-1 = arith.constant -1 : index
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%c-1], sizes: [1], strides: [1] : memref<1x1x1xi32> to memref<1xi32, strided<[1], offset: ?>>
  return %reinterpret_cast : memref<1xi32, strided<[1], offset: ?>>
}
//
// detail| <stdin>:4:25: error: expected offsets to be non-negative, but got -1
// detail|     %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%c-1], sizes: [1], strides: [1] : memref<1x1x1xi32> to memref<1xi32, strided<[1], offset: ?>>
// detail|                         ^
// detail| <stdin>:4:25: note: see current operation: %0 = "memref.reinterpret_cast"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -1>, static_sizes = array<i64: 1>, static_s
