// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-emitc)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'emitc.return' op expects parent op 'emitc.func'
// pass: convert-to-emitc
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-to-emitc)
// signature: expects parent op 'emitc.func'
// ops: 2
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-emitc)'

func.func @g1(%arg0: vector<3x4xi16>, %arg1: i16) -> i16 {
  return %arg1 : i16
}
//
// detail| <stdin>:3:5: error: 'emitc.return' op expects parent op 'emitc.func'
// detail|     return %arg1 : i16
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: "emitc.return"(%arg1) : (i16) -> ()
