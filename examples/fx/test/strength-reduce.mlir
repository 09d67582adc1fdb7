// RUN: fx-opt %s -fx-strength-reduce | FileCheck %s

// CHECK-LABEL: @eighth
// CHECK-NOT: arith.divsi
// CHECK: arith.shrsi
func.func @eighth(%x: i32) -> i32 {
  %eight = arith.constant 8 : i32
  %quotient = arith.divsi %x, %eight : i32
  return %quotient : i32
}
