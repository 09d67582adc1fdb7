// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-tensor-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'spirv.UGreaterThanEqual' op operand #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16, but got '!spirv.array<12 x i32>'
// pass: convert-tensor-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-tensor-to-spirv)
// signature: " _ must be _/_/_/_-bit integer or fixed-length vector of _/_/_/_-bit integer values of length _/_/_/_/_, but got _"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-tensor-to-spirv)'

func.func @f(%arg0: tensor<3x4xindex>) {
  %0 = arith.cmpi uge, %arg0, %arg0 : tensor<3x4xindex>
  return
}
//
// detail| <stdin>:3:10: error: 'spirv.UGreaterThanEqual' op operand #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16, but got '!spirv.array<12 x i32
// detail|     %0 = arith.cmpi uge, %arg0, %arg0 : tensor<3x4xindex>
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %0 = "spirv.UGreaterThanEqual"(%arg0, %arg0) : (!spirv.array<12 x i32>, !spirv.array<12 x i32>) -> i1
