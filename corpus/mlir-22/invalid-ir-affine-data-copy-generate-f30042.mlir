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
// involves: affine.load memref.alloca
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<1x1x1xi32>) -> i32 {
  %0 = affine.load %arg0[0, 1, 0] : memref<1x1x1xi32>
  %alloca = memref.alloca() : memref<1x1x1xi32>
  %1 = affine.load %alloca[0, 1, 0] : memref<1x1x1xi32>
  return %1 : i32
}
//
// detail| <stdin>:134:10: error: operand #0 does not dominate this use
// detail|     %1 = affine.load %alloca[0, 1, 0] : memref<1x1x1xi32>
// detail|          ^
// detail| <stdin>:134:10: note: see current operation: %16 = "affine.load"(%21) <{map = affine_map<() -> (0, 1, 0)>}> : (memref<1x1x1xi32>) -> i32
// detail| <stdin>:133:15: note: operand defined here (op in the same block)
// detail|     %alloca = memref.alloca() : memref<1x1x1xi32>
// detail|               ^
