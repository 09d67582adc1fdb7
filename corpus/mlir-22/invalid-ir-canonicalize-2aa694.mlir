// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'memref.load' op incorrect number of indices for load, expected 4 but got 3
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: incorrect number of indices for load, expected _ but got _
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: index, %arg1: memref<1x1x1x1xi32>, %arg2: index) -> i32 {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg1[0, %arg0, 0, %c0] [1, 2, 1, 2] [%arg0, %arg0, 1, %arg0] : memref<1x1x1x1xi32> to memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>>
  %0 = memref.load %subview[%c0, %arg2, %arg2] : memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>>
  return %0 : i32
}
//
// detail| <stdin>:5:10: error: 'memref.load' op incorrect number of indices for load, expected 4 but got 3
// detail|     %0 = memref.load %subview[%c0, %arg2, %arg2] : memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>>
// detail|          ^
// detail| <stdin>:5:10: note: see current operation: %2 = "memref.load"(%1, %0, %arg2, %arg2) : (memref<1x2x1x2xi32, strided<[?, ?, 1, ?], offset: ?>>, index, index, index) -> i32
