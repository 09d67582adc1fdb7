// RUN: mlir-opt %s -cse | FileCheck %s

// CHECK-LABEL: @same_minimum_twice
// CHECK: tosa.minimum
// CHECK-NOT: tosa.minimum
func.func @same_minimum_twice(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %first = tosa.minimum %x, %y : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %second = tosa.minimum %x, %y : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %both = tosa.bitwise_and %first, %second : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %both : tensor<4xi32>
}
