// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-xegpu)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'vector.broadcast' op failed to verify that source operand and result have same element type
// pass: convert-vector-to-xegpu
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-vector-to-xegpu)
// signature: failed to verify that source operand and result have same element type
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-vector-to-xegpu)'

func.func @f(%arg0: memref<1x1x1xi32>, %arg1: vector<2xi1>, %arg2: vector<2xi32>, %arg3: index) -> vector<2xi32> {
  %0 = vector.gather %arg0[%arg3, %arg3, %arg3] [%arg2], %arg1, %arg2 : memref<1x1x1xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %0 : vector<2xi32>
}
//
// detail| <stdin>:3:10: error: 'vector.broadcast' op failed to verify that source operand and result have same element type
// detail|     %0 = vector.gather %arg0[%arg3, %arg3, %arg3] [%arg2], %arg1, %arg2 : memref<1x1x1xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %3 = "vector.broadcast"(%0) : (index) -> vector<2xi32>
