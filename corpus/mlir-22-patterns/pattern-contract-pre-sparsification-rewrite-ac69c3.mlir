// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: pattern-contract
// message: it is in a cycle of patterns that undo each other (FuseExtractSliceWithConcat -> FuseExtractSliceWithConcat)
// pass: pre-sparsification-rewrite
// pattern: FuseExtractSliceWithConcat
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(pre-sparsification-rewrite)
// signature: `FuseExtractSliceWithConcat` is in a cycle of patterns that undo each other
// seen-with: pre-sparsification-rewrite
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(pre-sparsification-rewrite)'

func.func @f(%arg0: tensor<2x3x1xi32>, %arg1: tensor<2x3x2xi32>) -> tensor<2x3x2xi32> {
  %concat = tensor.concat dim(2) %arg0, %arg1 : (tensor<2x3x1xi32>, tensor<2x3x2xi32>) -> tensor<2x3x3xi32>
  %extracted_slice = tensor.extract_slice %concat[0, 0, 0] [2, 3, 2] [1, 1, 1] : tensor<2x3x3xi32> to tensor<2x3x2xi32>
  return %extracted_slice : tensor<2x3x2xi32>
}
//
// detail| The IR at that point:
// detail| "builtin.module"() ({
// detail|   "func.func"() <{function_type = (tensor<2x3x1xi32>, tensor<2x3x2xi32>) -> tensor<2x3x2xi32>, sym_name = "f"}> ({
// detail|   ^bb0(%arg0: tensor<2x3x1xi32>, %arg1: tensor<2x3x2xi32>):
// detail|     %0 = "tensor.concat"(%arg0, %arg1) <{dim = 2 : i64}> : (tensor<2x3x1xi32>, tensor<2x3x2xi32>) -> tensor<2x3x3xi32>
// detail|     %1 = "tensor.extract_slice"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0, 0, 0>, static_sizes = array<i64: 2, 3, 2>, static_strides = array<i64: 1, 1, 1>}> : (tensor<2x3x3xi32>) -> tensor<2x3x2xi32>
// detail|     "func.return"(%1) : (tensor<2x3x2xi32>) -> ()
// detail|   }) : () -> ()
// detail| }) : () -> ()
