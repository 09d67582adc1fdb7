// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparsification-and-bufferization)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'func.constant' op reference to function with mismatched type
// pass: sparsification-and-bufferization
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sparsification-and-bufferization)
// signature: reference to function with mismatched type
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sparsification-and-bufferization)'

func.func @f(%arg0: tensor<1x1xi32>, %arg1: i1) {
  cf.cond_br %arg1, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  return
^bb2:  // 2 preds: ^bb0, ^bb2
  %f = constant @g1 : (tensor<1x1xi32>) -> tensor<1x1xi32>
  %0 = call_indirect %f(%arg0) : (tensor<1x1xi32>) -> tensor<1x1xi32>
  cf.br ^bb2
}
func.func @g1(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> {
  return %arg0 : tensor<1x1xi32>
}
//
// detail| <unknown>:0: error: 'func.constant' op reference to function with mismatched type
// detail| <unknown>:0: note: see current operation: %1 = "func.constant"() <{value = @g1}> : () -> ((tensor<1x1xi32>) -> tensor<1x1xi32>)
