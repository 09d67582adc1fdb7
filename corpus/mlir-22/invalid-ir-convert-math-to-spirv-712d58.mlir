// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'spirv.Constant' op result type ('f32') does not match value type ('bf16')
// pass: convert-math-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-math-to-spirv)
// signature: " type (_) does not match value type (_)"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-math-to-spirv)'

func.func @f(%arg0: bf16) -> bf16 {
  %0 = math.powf %arg0, %arg0 : bf16
  return %0 : bf16
}
//
// detail| <stdin>:46:10: error: 'spirv.Constant' op result type ('f32') does not match value type ('bf16')
// detail|     %0 = math.powf %arg0, %arg0 : bf16
// detail|          ^
// detail| <stdin>:46:10: note: see current operation: %7 = "spirv.Constant"() <{value = 0x7FC0 : bf16}> : () -> f32
