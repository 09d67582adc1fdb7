// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparsification-and-bufferization)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #1
// pass: sparsification-and-bufferization
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sparsification-and-bufferization)
// signature: bystander
// involves: cf.cond_br memref.store tensor.extract
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sparsification-and-bufferization)'

func.func @f(%arg0: memref<i32>, %arg1: tensor<1x1x1xi32>, %arg2: tensor<1x1x1xi32>, %arg3: i1, %arg4: index) {
  cf.cond_br %arg3, ^bb1(%arg1 : tensor<1x1x1xi32>), ^bb1(%arg2 : tensor<1x1x1xi32>)
^bb1(%0: tensor<1x1x1xi32>):  // 2 preds: ^bb0, ^bb0
  %extracted = tensor.extract %0[%arg4, %arg4, %arg4] : tensor<1x1x1xi32>
  memref.store %extracted, %arg0[] : memref<i32>
  return
}
//
// detail| <stdin>:3:5: error: type mismatch for bb argument #0 of successor #1
// detail|     cf.cond_br %arg3, ^bb1(%arg1 : tensor<1x1x1xi32>), ^bb1(%arg2 : tensor<1x1x1xi32>)
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: "cf.cond_br"(%arg3, %arg1, %0)[^bb1, ^bb1] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, memref<1x1x1xi32>, tensor<1x1x1xi32>) -> ()
