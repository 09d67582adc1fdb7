// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-deallocation-pipeline)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: slice along dimension 0 runs out-of-bounds: 1 >= 1
// pass: buffer-deallocation-pipeline
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(buffer-deallocation-pipeline)
// signature: bystander
// involves: memref.realloc
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(buffer-deallocation-pipeline)'

func.func @f(%arg0: memref<2xi32>) {
  %0 = memref.realloc %arg0 : memref<2xi32> to memref<1xi32>
  return
}
//
// detail| <stdin>:16:10: error: slice along dimension 0 runs out-of-bounds: 1 >= 1
// detail|     %0 = memref.realloc %arg0 : memref<2xi32> to memref<1xi32>
// detail|          ^
// detail| <stdin>:16:10: note: see current operation: %6 = "memref.subview"(%5) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = arr
