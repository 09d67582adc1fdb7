// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(sccp)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(sccp)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'tensor.parallel_insert_slice' op may only insert into an output block argument
// pass: sccp
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sccp)
// signature: may only insert into an output block argument
// seen-with: sccp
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
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: index):
// output|     %0 = "arith.constant"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// output|     %1 = "scf.forall"(%arg0, %0) <{operandSegmentSizes = array<i32: 0, 1, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: -9223372036854775808>}> ({
// output|     ^bb0(%arg1: index, %arg2: tensor<1xi32>):
// output|       "scf.forall.in_parallel"() ({
// output|         "tensor.parallel_insert_slice"(%0, %0, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 1>, static_strides = array<i64: 1>}> : (tensor<1xi32>, tensor<1xi32>, index) -> ()
// output|       }) : () -> ()
// output|     }) : (index, tensor<1xi32>) -> tensor<1xi32>
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:6:9: error: 'tensor.parallel_insert_slice' op may only insert into an output block argument
// detail|         tensor.parallel_insert_slice %arg2 into %arg2[%arg1] [1] [1] : tensor<1xi32> into tensor<1xi32>
// detail|         ^
// detail| <stdin>:6:9: note: see current operation: "tensor.parallel_insert_slice"(%0, %0, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_siz
