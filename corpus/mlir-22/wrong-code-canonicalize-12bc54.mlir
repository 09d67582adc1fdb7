// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected [[1, 4]], got [[1, 2]]
// pass: canonicalize
// pattern: mlir::OpWithOffsetSizesAndStridesConstantArgumentFolder<mlir::tensor::ExtractSliceOp, SliceReturnTypeCanonicalizer, SliceCanonicalizer>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(canonicalize))
// entry: f
// input: [[[[1, 2], [4, 5]]]]
// expected: [[1, 4]]
// actual: [[1, 2]]
// signature: value
// involves: tensor.extract_slice
// seen-with: canonicalize tensor.extract_slice
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(canonicalize))'

func.func @f(%arg0: tensor<1x1x2x2xi32>) -> tensor<1x2xi32> {
  %c0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %arg0[0, 0, %c0, 0] [1, 1, 2, 1] [1, 1, 1, 1] : tensor<1x1x2x2xi32> to tensor<1x2xi32>
  return %extracted_slice : tensor<1x2xi32>
}
func.func @main() -> tensor<1x2xi32> {
  %cst = arith.constant dense<[[[[1, 2], [4, 5]]]]> : tensor<1x1x2x2xi32>
  %0 = call @f(%cst) : (tensor<1x1x2x2xi32>) -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}
//
// output| module {
// output|   func.func @f(%arg0: tensor<1x1x2x2xi32>) -> tensor<1x2xi32> {
// output|     %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0] [1, 1, 1, 2] [1, 1, 1, 1] : tensor<1x1x2x2xi32> to tensor<1x2xi32>
// output|     return %extracted_slice : tensor<1x2xi32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,6 @@
// detail|  module {
// detail|    func.func @f(%arg0: tensor<1x1x2x2xi32>) -> tensor<1x2xi32> {
// detail| -    %c0 = arith.constant 0 : index
// detail| -    %extracted_slice = tensor.extract_slice %arg0[0, 0, %c0, 0] [1, 1, 2, 1] [1, 1, 1, 1] : tensor<1x1x2x2xi32> to tensor<1x2xi32>
// detail| +    %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0] [1, 1, 1, 2] [1, 1, 1, 1] : tensor<1x1x2x2xi32> to tensor<1x2xi32>
// detail|      return %extracted_slice : tensor<1x2xi32>
// detail|    }
// detail|  }
