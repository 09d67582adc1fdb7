// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-llvm)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-llvm)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'llvm.mlir.addressof' op must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'
// pass: convert-func-to-llvm
// pattern: ConstantOpLowering
// priority: low
// needs: exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-func-to-llvm)
// signature: must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'
// seen-with: convert-func-to-llvm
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
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (tensor<1xi32>, i32, i32) -> (tensor<1xi32>, i32), sym_name = "g1"}> ({
// output|   ^bb0(%arg0: tensor<1xi32>, %arg1: i32, %arg2: i32):
// output|     "func.return"(%arg0, %arg1) : (tensor<1xi32>, i32) -> ()
// output|   }) : () -> ()
// output|   "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<void ()>, linkage = #llvm.linkage<external>, sym_name = "f", visibility_ = 0 : i64}> ({
// output|     %0 = "llvm.mlir.addressof"() <{global_name = @g1}> : () -> !llvm.ptr
// output|     "llvm.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:6:10: error: 'llvm.mlir.addressof' op must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'
// detail|     %f = constant @g1 : (tensor<1xi32>, i32, i32) -> (tensor<1xi32>, i32)
// detail|          ^
// detail| <stdin>:6:10: note: see current operation: %0 = "llvm.mlir.addressof"() <{global_name = @g1}> : () -> !llvm.ptr
