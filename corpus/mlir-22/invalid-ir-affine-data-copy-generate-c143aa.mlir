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
// signature: bystander
// involves: affine.load affine.store memref.alloc
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<1x1xi32>, %arg1: i32) -> i32 {
  affine.store %arg1, %arg0[1, 1] : memref<1x1xi32>
  %alloc = memref.alloc() : memref<1x1xi32>
  %0 = affine.load %alloc[1, 0] : memref<1x1xi32>
  return %0 : i32
}
//
// detail| <stdin>:119:10: error: operand #0 does not dominate this use
// detail|     %0 = affine.load %alloc[1, 0] : memref<1x1xi32>
// detail|          ^
// detail| <stdin>:119:10: note: see current operation: %13 = "affine.load"(%17) <{map = affine_map<() -> (1, 0)>}> : (memref<1x1xi32>) -> i32
// detail| <stdin>:118:14: note: operand defined here (op in the same block)
// detail|     %alloc = memref.alloc() : memref<1x1xi32>
// detail|              ^
