// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'func.constant' op reference to function with mismatched type
// pass: one-shot-bufferize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// signature: reference to function with mismatched type
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})'

func.func @g2(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: i32, %arg3: i1, %arg4: i32, %arg5: f32, %arg6: f32) -> (tensor<i32>, i32) {
  return %arg0, %arg2 : tensor<i32>, i32
}
func.func @g1() {
  %f = constant @g2 : (tensor<i32>, tensor<i32>, i32, i1, i32, f32, f32) -> (tensor<i32>, i32)
  return
}
//
// detail| <stdin>:6:10: error: 'func.constant' op reference to function with mismatched type
// detail|     %f = constant @g2 : (tensor<i32>, tensor<i32>, i32, i1, i32, f32, f32) -> (tensor<i32>, i32)
// detail|          ^
// detail| <stdin>:6:10: note: see current operation: %0 = "func.constant"() <{value = @g2}> : () -> ((tensor<i32>, tensor<i32>, i32, i1, i32, f32, f32) -> (tensor<i32>, i32))
