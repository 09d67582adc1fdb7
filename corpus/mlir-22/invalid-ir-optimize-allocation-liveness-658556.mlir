// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(optimize-allocation-liveness))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: operand #1 does not dominate this use
// pass: optimize-allocation-liveness
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(optimize-allocation-liveness))
// signature: bystander
// involves: memref.alloc memref.realloc memref.store
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(optimize-allocation-liveness))'

func.func @f(%arg0: index) {
  %alloc = memref.alloc() : memref<1xindex>
  %0 = memref.realloc %alloc : memref<1xindex> to memref<1xindex>
  memref.store %arg0, %0[%arg0] : memref<1xindex>
  return
}
//
// detail| <stdin>:71:5: error: operand #1 does not dominate this use
// detail|     memref.store %arg0, %0[%arg0] : memref<1xindex>
// detail|     ^
// detail| <stdin>:71:5: note: see current operation: "memref.store"(%arg0, %1, %arg0) : (index, memref<1xindex>, index) -> ()
// detail| <stdin>:70:10: note: operand defined here (op in the same block)
// detail|     %0 = memref.realloc %alloc : memref<1xindex> to memref<1xindex>
// detail|          ^
