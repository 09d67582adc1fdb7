// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-llvm)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'llvm.mlir.addressof' op must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'
// pass: convert-func-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-func-to-llvm)
// signature: must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-func-to-llvm)'

func.func @g1(%arg0: tensor<1xi32>, %arg1: i32, %arg2: i32) -> (tensor<1xi32>, i32) {
  return %arg0, %arg1 : tensor<1xi32>, i32
}
func.func @f() {
  %f = constant @g1 : (tensor<1xi32>, i32, i32) -> (tensor<1xi32>, i32)
  return
}
//
// detail| <stdin>:60:10: error: 'llvm.mlir.addressof' op must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'
// detail|     %f = constant @g1 : (tensor<1xi32>, i32, i32) -> (tensor<1xi32>, i32)
// detail|          ^
// detail| <stdin>:60:10: note: see current operation: %0 = "llvm.mlir.addressof"() <{global_name = @g1}> : () -> !llvm.ptr
