// RUN: mlir-opt --load-pass-plugin=%absorb %s -pass-pipeline='builtin.module(absorb)' | FileCheck %s

// CHECK-LABEL: @maximum_of_minimum
// CHECK-SAME: (%[[X:[a-z0-9]+]]:
// CHECK: return %[[X]]
func.func @maximum_of_minimum(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %least = tosa.minimum %x, %y : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %most = tosa.maximum %least, %x : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %most : tensor<4xi32>
}
