// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(sccp)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'tensor.parallel_insert_slice' op may only insert into an output block argument
// pass: sccp
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sccp)
// signature: may only insert into an output block argument
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sccp)'

func.func @f(%arg0: index) {
  %cst = arith.constant dense<0> : tensor<1xi32>
  %0 = scf.forall (%arg1) in (%arg0) shared_outs(%arg2 = %cst) -> (tensor<1xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg2 into %arg2[%arg1] [1] [1] : tensor<1xi32> into tensor<1xi32>
    }
  }
  return
}
//
// detail| <stdin>:6:9: error: 'tensor.parallel_insert_slice' op may only insert into an output block argument
// detail|         tensor.parallel_insert_slice %arg2 into %arg2[%arg1] [1] [1] : tensor<1xi32> into tensor<1xi32>
// detail|         ^
// detail| <stdin>:6:9: note: see current operation: "tensor.parallel_insert_slice"(%0, %0, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_siz
