// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: slice along dimension 3 runs out-of-bounds: 2 >= 1
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(canonicalize))
// signature: slice along dimension _ runs out-of-bounds: _ >= _
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(canonicalize))'

func.func @f(%arg0: tensor<1x1x3x1xi32>) -> tensor<1x3xi32> {
  %c0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %arg0[0, 0, %c0, 0] [1, 1, 3, 1] [1, 1, 1, 1] : tensor<1x1x3x1xi32> to tensor<1x3xi32>
  return %extracted_slice : tensor<1x3xi32>
}
//
// detail| <stdin>:50:24: error: slice along dimension 3 runs out-of-bounds: 2 >= 1
// detail|     %extracted_slice = tensor.extract_slice %arg0[0, 0, %c0, 0] [1, 1, 3, 1] [1, 1, 1, 1] : tensor<1x1x3x1xi32> to tensor<1x3xi32>
// detail|                        ^
// detail| <stdin>:50:24: note: see current operation: %0 = "tensor.extract_slice"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0, 0, 0, 0>, static_sizes = array<i64: 1, 1,
