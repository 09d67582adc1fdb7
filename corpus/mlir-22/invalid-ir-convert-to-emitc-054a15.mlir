// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-emitc)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'emitc.global' op initial value expected to be of type '!emitc.array<4x!emitc.size_t>', but was of type 'tensor<4xindex>'
// pass: convert-to-emitc
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-to-emitc)
// signature: initial value expected to be of type _
// ops: 1
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-emitc)'

memref.global @m1 : memref<4xindex> = dense<0>
//
// detail| <stdin>:2:3: error: 'emitc.global' op initial value expected to be of type '!emitc.array<4x!emitc.size_t>', but was of type 'tensor<4xindex>'
// detail|   memref.global @m1 : memref<4xindex> = dense<0>
// detail|   ^
// detail| <stdin>:2:3: note: see current operation: "emitc.global"() <{extern_specifier, initial_value = dense<0> : tensor<4xindex>, sym_name = "m1", type = !emitc.array<4x!emitc.size_t>}> : () -> ()
