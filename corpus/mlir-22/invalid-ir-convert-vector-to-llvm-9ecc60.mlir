// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'llvm.shufflevector' op operand #1 must be LLVM dialect-compatible vector type, but got 'vector<6xindex>'
// pass: convert-vector-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-vector-to-llvm)
// signature: " _ must be LLVM dialect-compatible vector type, but got _"
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-vector-to-llvm)'

func.func @f(%arg0: vector<6xindex>, %arg1: index, %arg2: i32, %arg3: i1) -> i32 {
  %0:2 = scf.while (%arg4 = %arg2, %arg5 = %arg2) : (i32, i32) -> (i32, i32) {
    %1:2 = vector.deinterleave %arg0 : vector<6xindex> -> vector<3xindex>
    %2 = vector.extract %1#1[%arg1] : index from vector<3xindex>
    %3 = arith.index_cast %2 : index to i32
    scf.condition(%arg3) %arg2, %3 : i32, i32
  } do {
  ^bb0(%arg4: i32, %arg5: i32):
    scf.yield %arg2, %arg2 : i32, i32
  }
  return %0#0 : i32
}
//
// detail| <stdin>:4:14: error: 'llvm.shufflevector' op operand #1 must be LLVM dialect-compatible vector type, but got 'vector<6xindex>'
// detail|       %1:2 = vector.deinterleave %arg0 : vector<6xindex> -> vector<3xindex>
// detail|              ^
// detail| <stdin>:4:14: note: see current operation: %4 = "llvm.shufflevector"(%1, %3) <{mask = array<i32: 0, 2, 4>}> : (vector<6xi64>, vector<6xindex>) -> vector<3xi64>
