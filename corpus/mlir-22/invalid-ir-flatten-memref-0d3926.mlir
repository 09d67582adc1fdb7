// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'memref.alloca' op incorrect number of dynamic sizes, has 0, expected 1
// pass: flatten-memref
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(flatten-memref)
// signature: incorrect number of dynamic sizes, has _, expected _
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(flatten-memref)'

func.func @f(%arg0: index, %arg1: memref<1x1xi32>) {
  %alloca = memref.alloca(%arg0) : memref<?x1xi32>
  memref.copy %alloca, %arg1 : memref<?x1xi32> to memref<1x1xi32>
  return
}
//
// detail| <stdin>:3:15: error: 'memref.alloca' op incorrect number of dynamic sizes, has 0, expected 1
// detail|     %alloca = memref.alloca(%arg0) : memref<?x1xi32>
// detail|               ^
// detail| <stdin>:3:15: note: see current operation: %0 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<?xi32, strided<[1]>>
