// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #1
// pass: one-shot-bufferize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// signature: bystander
// involves: cf.br cf.cond_br bufferize-function-boundaries=
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})'

func.func @f(%arg0: tensor<4x1xindex>, %arg1: i1, %arg2: tensor<4x1xindex>) {
  cf.br ^bb1
^bb1:  // pred: ^bb0
  cf.br ^bb2
^bb2:  // pred: ^bb1
  cf.br ^bb3
^bb3:  // pred: ^bb2
  cf.br ^bb4
^bb4:  // pred: ^bb3
  cf.cond_br %arg1, ^bb5(%arg0 : tensor<4x1xindex>), ^bb5(%arg2 : tensor<4x1xindex>)
^bb5(%0: tensor<4x1xindex>):  // 2 preds: ^bb4, ^bb4
  return
}
//
// detail| <stdin>:11:5: error: type mismatch for bb argument #0 of successor #1
// detail|     cf.cond_br %arg1, ^bb5(%arg0 : tensor<4x1xindex>), ^bb5(%arg2 : tensor<4x1xindex>)
// detail|     ^
// detail| <stdin>:11:5: note: see current operation: "cf.cond_br"(%arg1, %arg0, %0)[^bb5, ^bb5] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, memref<4x1xindex, strided<[?, ?], offset: ?>>, tensor<4x1xind
