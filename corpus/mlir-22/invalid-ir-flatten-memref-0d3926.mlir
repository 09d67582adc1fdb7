// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
// pass: flatten-memref
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(flatten-memref)
// signature: incorrect number of dynamic sizes, has _, expected _
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(flatten-memref)'

func.func @f(%arg0: i32, %arg1: index) {
  %alloc = memref.alloc(%arg1, %arg1, %arg1) : memref<?x?x?xi32>
  memref.store %arg0, %alloc[%arg1, %arg1, %arg1] : memref<?x?x?xi32>
  return
}
//
// detail| <stdin>:3:14: error: 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
// detail|     %alloc = memref.alloc(%arg1, %arg1, %arg1) : memref<?x?x?xi32>
// detail|              ^
// detail| <stdin>:3:14: note: see current operation: %0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<?xi32, strided<[1]>>
