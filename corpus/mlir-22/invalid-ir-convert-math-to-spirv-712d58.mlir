// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'spirv.Constant' op result type ('f32') does not match value type ('f16')
// pass: convert-math-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-math-to-spirv)
// signature: " type (_) does not match value type (_)"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-math-to-spirv)'

func.func @f(%arg0: f16) -> f16 {
  %0 = math.powf %arg0, %arg0 : f16
  return %0 : f16
}
//
// detail| <stdin>:3:10: error: 'spirv.Constant' op result type ('f32') does not match value type ('f16')
// detail|     %0 = math.powf %arg0, %arg0 : f16
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %7 = "spirv.Constant"() <{value = 0x7E00 : f16}> : () -> f32
