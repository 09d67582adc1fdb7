// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-emitc)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'emitc.call' op operand #0 must be variadic of type supported by EmitC, but got 'memref<3xi32>'
// pass: convert-func-to-emitc
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-func-to-emitc)
// signature: " _ must be variadic of type supported by EmitC, but got _"
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-func-to-emitc)'

func.func @g2(%arg0: memref<3xi32>, %arg1: index) {
  return
}
func.func @g1(%arg0: index, %arg1: memref<3xi32>, %arg2: i32) -> i32 {
  call @g2(%arg1, %arg0) : (memref<3xi32>, index) -> ()
  return %arg2 : i32
}
//
// detail| <stdin>:6:5: error: 'emitc.call' op operand #0 must be variadic of type supported by EmitC, but got 'memref<3xi32>'
// detail|     call @g2(%arg1, %arg0) : (memref<3xi32>, index) -> ()
// detail|     ^
// detail| <stdin>:6:5: note: see current operation: "emitc.call"(%arg1, %arg0) <{callee = @g2}> : (memref<3xi32>, index) -> ()
