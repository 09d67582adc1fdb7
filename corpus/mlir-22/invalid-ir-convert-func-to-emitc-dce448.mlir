// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-emitc)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'emitc.call' op operand #0 must be variadic of type supported by EmitC, but got 'memref<1x2x2xindex>'
// pass: convert-func-to-emitc
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-func-to-emitc)
// signature: " _ must be variadic of type supported by EmitC, but got _"
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-func-to-emitc)'

func.func @f(%arg0: index, %arg1: memref<1x2x2xindex>) {
  call @g1(%arg1, %arg0) : (memref<1x2x2xindex>, index) -> ()
  return
}
func.func @g1(%arg0: memref<1x2x2xindex>, %arg1: index) {
  return
}
//
// detail| <stdin>:3:5: error: 'emitc.call' op operand #0 must be variadic of type supported by EmitC, but got 'memref<1x2x2xindex>'
// detail|     call @g1(%arg1, %arg0) : (memref<1x2x2xindex>, index) -> ()
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: "emitc.call"(%arg1, %arg0) <{callee = @g1}> : (memref<1x2x2xindex>, index) -> ()
