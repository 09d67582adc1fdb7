// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: operand #0 does not dominate this use
// pass: affine-data-copy-generate
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// signature: operand _ does not dominate this use
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<1x1x1xi32>, %arg1: index, %arg2: i32) -> i32 {
  affine.store %arg2, %arg0[1, 0, 1] : memref<1x1x1xi32>
  %alloca = memref.alloca(%arg1, %arg1) : memref<?x?x1xi32>
  %0 = affine.load %alloca[1, 0, 1] : memref<?x?x1xi32>
  return %0 : i32
}
//
// detail| <stdin>:5:10: error: operand #0 does not dominate this use
// detail|     %0 = affine.load %alloca[1, 0, 1] : memref<?x?x1xi32>
// detail|          ^
// detail| <stdin>:5:10: note: see current operation: %16 = "affine.load"(%21) <{map = affine_map<() -> (1, 0, 1)>}> : (memref<?x?x1xi32>) -> i32
// detail| <stdin>:4:15: note: operand defined here (op in the same block)
// detail|     %alloca = memref.alloca(%arg1, %arg1) : memref<?x?x1xi32>
// detail|               ^
