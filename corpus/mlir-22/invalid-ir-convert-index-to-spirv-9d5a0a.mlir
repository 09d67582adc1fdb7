// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-index-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'spirv.SConvert' op result #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16 or Cooperative Matrix of 8/16/32/64-bit integer values, but got 'i4'
// pass: convert-index-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-index-to-spirv)
// signature: " _ must be _/_/_/_-bit integer or fixed-length vector of _/_/_/_-bit integer values of length _/_/_/_/_ or Cooperative Matrix of _/_/_/_-bit integer values, but got _"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-index-to-spirv)'

func.func @f(%arg0: index) -> i4 {
  %0 = index.casts %arg0 : index to i4
  return %0 : i4
}
//
// detail| <stdin>:3:10: error: 'spirv.SConvert' op result #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16 or Cooperative Matrix of 8/16/32/64-bit i
// detail|     %0 = index.casts %arg0 : index to i4
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %1 = "spirv.SConvert"(%0) : (i32) -> i4
