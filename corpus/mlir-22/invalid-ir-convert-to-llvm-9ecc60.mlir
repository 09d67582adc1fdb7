// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'llvm.extractelement' op operand #0 must be LLVM dialect-compatible vector type, but got '!llvm.array<1 x array<1 x vector<1xi32>>>'
// pass: convert-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-to-llvm)
// signature: " _ must be LLVM dialect-compatible vector type, but got _"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-llvm)'

func.func @f(%arg0: vector<1x1x1xi32>) -> i32 {
  %0 = vector.to_elements %arg0 : vector<1x1x1xi32>
  return %0 : i32
}
//
// detail| <stdin>:3:10: error: 'llvm.extractelement' op operand #0 must be LLVM dialect-compatible vector type, but got '!llvm.array<1 x array<1 x vector<1xi32>>>'
// detail|     %0 = vector.to_elements %arg0 : vector<1x1x1xi32>
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %1 = "llvm.extractelement"(%arg0, %0) : (!llvm.array<1 x array<1 x vector<1xi32>>>, i64) -> i32
