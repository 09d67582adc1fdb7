// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: pattern-contract
// message: it leaves IR that does not verify ('linalg.copy' op unexpected result less than 0 at expression #0 in (d0, d1, d2) -> (d0, d1, d2))
// pass: canonicalize
// pattern: FoldTensorCastProducerOp
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(canonicalize)
// signature: `FoldTensorCastProducerOp` leaves IR that does not verify
// seen-with: canonicalize
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: index, %arg1: tensor<1x1x1x1xi32>, %arg2: tensor<1x1x1xi32>) {
  %c0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %arg1[%arg0, 0, %arg0, 0] [%c0, 1, 1, 1] [1, 1, 1, 1] : tensor<1x1x1x1xi32> to tensor<?x1x1xi32>
  %0 = linalg.copy ins(%extracted_slice : tensor<?x1x1xi32>) outs(%arg2 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  %1 = linalg.copy ins(%0 : tensor<1x1x1xi32>) outs(%0 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -3,10 +3,10 @@
// detail|    ^bb0(%arg0: index, %arg1: tensor<1x1x1x1xi32>, %arg2: tensor<1x1x1xi32>):
// detail|      %0 = "tensor.extract_slice"(%arg1, %arg0, %arg0) <{operandSegmentSizes = array<i32: 1, 2, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0, -9223372036854775808, 0>, static_sizes = array<i64: 0, 1, 1, 1>, static_strides = array<i64: 1, 1, 1, 1>}> : (tensor<1x1x1x1xi32>, index, index) -> tensor<0x1x1xi32>
// detail|      %1 = "tensor.cast"(%0) : (tensor<0x1x1xi32>) -> tensor<?x1x1xi32>
// detail| -    %2 = "linalg.copy"(%1, %arg2) <{operandSegmentSizes = array<i32: 1, 1>}> ({
// detail| +    %2 = "linalg.copy"(%0, %arg2) <{operandSegmentSizes = array<i32: 1, 1>}> ({
// detail|      ^bb0(%arg5: i32, %arg6: i32):
// detail|        "linalg.yield"(%arg5) : (i32) -> ()
// detail| -    }) : (tensor<?x1x1xi32>, tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
// detail| +    }) : (tensor<0x1x1xi32>, tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
// detail|      %3 = "linalg.copy"(%2, %2) <{operandSegmentSizes = array<i32: 1, 1>}> ({
// detail|      ^bb0(%arg3: i32, %arg4: i32):
// detail|        "linalg.yield"(%arg3) : (i32) -> ()
