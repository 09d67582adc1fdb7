// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'memref.copy' op requires the same shape for all operands
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: requires the same shape for all operands
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: memref<1x1x1x2xf32>) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc(%c1, %c1, %c1) : memref<1x?x?x?xf32>
  memref.copy %arg0, %alloc : memref<1x1x1x2xf32> to memref<1x?x?x?xf32>
  return
}
//
// detail| <stdin>:5:5: error: 'memref.copy' op requires the same shape for all operands
// detail|     memref.copy %arg0, %alloc : memref<1x1x1x2xf32> to memref<1x?x?x?xf32>
// detail|     ^
// detail| <stdin>:5:5: note: see current operation: "memref.copy"(%arg0, %0) : (memref<1x1x1x2xf32>, memref<1x1x1x1xf32>) -> ()
