// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'func.constant' op reference to undefined function 'g3'
// pass: convert-func-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-func-to-spirv)
// signature: reference to undefined function _
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-func-to-spirv)'

func.func @g3(%arg0: i32) -> i32 {
  return %arg0 : i32
}
func.func @g1() {
  %f = constant @g3 : (i32) -> i32
  return
}
//
// detail| <stdin>:6:10: error: 'func.constant' op reference to undefined function 'g3'
// detail|     %f = constant @g3 : (i32) -> i32
// detail|          ^
// detail| <stdin>:6:10: note: see current operation: %0 = "func.constant"() <{value = @g3}> : () -> ((i32) -> i32)
