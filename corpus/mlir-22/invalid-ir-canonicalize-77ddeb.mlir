// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'memref.cast' op operand type 'memref<1x?x1xindex, strided<[2, ?, 2], offset: ?>>' and result type 'memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>' are cast incompatible
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: " type _ are cast incompatible"
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: memref<1x1x1x2xindex>, %arg1: index) -> memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>> {
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg0[0, %arg1, %arg1, %arg1] [1, %arg1, %c1, %c1] [1, %arg1, %c1, 1] : memref<1x1x1x2xindex> to memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>
  return %subview : memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>
}
//
// detail| <stdin>:4:16: error: 'memref.cast' op operand type 'memref<1x?x1xindex, strided<[2, ?, 2], offset: ?>>' and result type 'memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>' are cast incompatible
// detail|     %subview = memref.subview %arg0[0, %arg1, %arg1, %arg1] [1, %arg1, %c1, %c1] [1, %arg1, %c1, 1] : memref<1x1x1x2xindex> to memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>
// detail|                ^
// detail| <stdin>:4:16: note: see current operation: %1 = "memref.cast"(%0) : (memref<1x?x1xindex, strided<[2, ?, 2], offset: ?>>) -> memref<?x?x?xindex, strided<[?, ?, 1], offset: ?>>
