// RUN: mlir-opt %s -split-input-file -canonicalize | FileCheck %s

// CHECK-LABEL: @two_clamps
// CHECK: tosa.clamp
// CHECK-NOT: tosa.clamp
func.func @two_clamps(%x: tensor<4xi8>) -> tensor<4xi8> {
  %wide = tosa.clamp %x {min_val = -20 : i8, max_val = 90 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %narrow = tosa.clamp %wide {min_val = 3 : i8, max_val = 100 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %narrow : tensor<4xi8>
}

// -----

// CHECK-LABEL: @select_on_negation
// CHECK-NOT: tosa.logical_not
func.func @select_on_negation(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %above = tosa.greater %x, %y : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %not = tosa.logical_not %above : (tensor<4xi1>) -> tensor<4xi1>
  %least = tosa.select %not, %x, %y : (tensor<4xi1>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %least : tensor<4xi32>
}

// -----

// CHECK-LABEL: @constant_operands
// CHECK-NOT: tosa.sub
func.func @constant_operands(%x: tensor<4xi32>) -> tensor<4xi32> {
  %seven = "tosa.const"() {values = dense<7> : tensor<4xi32>} : () -> tensor<4xi32>
  %two = "tosa.const"() {values = dense<2> : tensor<4xi32>} : () -> tensor<4xi32>
  %five = tosa.sub %seven, %two : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %most = tosa.maximum %x, %five : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %most : tensor<4xi32>
}
