// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-emitc)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'emitc.return' op operand #0 must be type supported by EmitC, but got 'i65'
// pass: convert-func-to-emitc
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-func-to-emitc)
// signature: " _ must be type supported by EmitC, but got _"
// ops: 2
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-func-to-emitc)'

func.func @f(%arg0: i65) -> i65 {
  return %arg0 : i65
}
//
// detail| <stdin>:3:5: error: 'emitc.return' op operand #0 must be type supported by EmitC, but got 'i65'
// detail|     return %arg0 : i65
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: "emitc.return"(%arg0) : (i65) -> ()
