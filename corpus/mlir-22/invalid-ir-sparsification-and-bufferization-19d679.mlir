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
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sparsification-and-bufferization)'

func.func @g2(%arg0: tensor<1x1x1xi32>, %arg1: i32, %arg2: f32) {
  %f = constant @g3 : (tensor<1x1x1xi32>, tensor<1x1x1xi32>, i32, f32) -> (f32, i32, i32)
  %0:3 = call_indirect %f(%arg0, %arg0, %arg1, %arg2) : (tensor<1x1x1xi32>, tensor<1x1x1xi32>, i32, f32) -> (f32, i32, i32)
  return
}
func.func @g3(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1x1xi32>, %arg2: i32, %arg3: f32) -> (f32, i32, i32) {
  %c0_i32 = arith.constant 0 : i32
  return %arg3, %c0_i32, %c0_i32 : f32, i32, i32
}
//
// detail| <stdin>:3:10: error: 'func.constant' op reference to function with mismatched type
// detail|     %f = constant @g3 : (tensor<1x1x1xi32>, tensor<1x1x1xi32>, i32, f32) -> (f32, i32, i32)
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %1 = "func.constant"() <{value = @g3}> : () -> ((tensor<1x1x1xi32>, tensor<1x1x1xi32>, i32, f32) -> (f32, i32, i32))
