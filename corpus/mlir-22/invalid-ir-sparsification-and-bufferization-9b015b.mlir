// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparsification-and-bufferization)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(sparsification-and-bufferization)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: expected result type to be 'memref<1x1x1x1xi32, strided<[1, 1, ?, 1], offset: ?>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1x1x1xi32, strided<[1, 1, ?], offset: ?>>'
// pass: sparsification-and-bufferization
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sparsification-and-bufferization)
// signature: bystander
// involves: tensor.extract_slice
// seen-with: sparsification-and-bufferization tensor.extract_slice
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sparsification-and-bufferization)'

func.func @f(%arg0: index, %arg1: tensor<1x1x1x1xi32>) -> tensor<1x1x1xi32> {
  %extracted_slice = tensor.extract_slice %arg1[0, %arg0, 0, 0] [1, 1, 1, 1] [1, 1, %arg0, 1] : tensor<1x1x1x1xi32> to tensor<1x1x1xi32>
  return %extracted_slice : tensor<1x1x1xi32>
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index, memref<1x1x1x1xi32>) -> memref<1x1x1xi32>, sym_name = "f"}> ({
// output|   ^bb0(%arg0: index, %arg1: memref<1x1x1x1xi32>):
// output|     %0 = "memref.subview"(%arg1, %arg0, %arg0) <{operandSegmentSizes = array<i32: 1, 1, 0, 1>, static_offsets = array<i64: 0, -9223372036854775808, 0, 0>, static_sizes = array<i64: 1, 1, 1, 1>, static_strides = array<i64: 1, 1, -9223372036854775808, 1>}> : (memref<1x1x1x1xi32>, index, index) -> memref<1x1x1xi32, strided<[1, 1, ?], offset: ?>>
// output|     %1 = "memref.alloc"() <{alignment = 64 : i64, operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<1x1x1xi32>
// output|     "memref.copy"(%0, %1) : (memref<1x1x1xi32, strided<[1, 1, ?], offset: ?>>, memref<1x1x1xi32>) -> ()
// output|     "func.return"(%1) : (memref<1x1x1xi32>) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:24: error: expected result type to be 'memref<1x1x1x1xi32, strided<[1, 1, ?, 1], offset: ?>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1x1x1xi32, strided<[1, 1
// detail|     %extracted_slice = tensor.extract_slice %arg1[0, %arg0, 0, 0] [1, 1, 1, 1] [1, 1, %arg0, 1] : tensor<1x1x1x1xi32> to tensor<1x1x1xi32>
// detail|                        ^
// detail| <stdin>:3:24: note: see current operation: %0 = "memref.subview"(%arg1, %arg0, %arg0) <{operandSegmentSizes = array<i32: 1, 1, 0, 1>, static_offsets = array<i64: 0, -9223372036854775808, 0, 0>, static
