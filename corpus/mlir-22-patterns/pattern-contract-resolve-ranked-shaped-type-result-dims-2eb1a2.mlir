// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: pattern-contract
// message: it changes the IR and then fails (a pattern must match before it rewrites)
// pass: resolve-ranked-shaped-type-result-dims
// pattern: DimOfReifyRankedShapedTypeOpInterface<mlir::tensor::DimOp>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(resolve-ranked-shaped-type-result-dims)
// signature: `DimOfReifyRankedShapedTypeOpInterface<mlir::tensor::DimOp>` changes the IR and then fails
// seen-with: resolve-ranked-shaped-type-result-dims
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(resolve-ranked-shaped-type-result-dims)'

func.func @f(%arg0: i32, %arg1: tensor<?x3x2xi32>) -> index {
  %c-1 = arith.constant -1 : index
  %padded = tensor.pad %arg1 low[1, 1, 2] high[0, 2, 0] {
  ^bb0(%arg2: index, %arg3: index, %arg4: index):
    tensor.yield %arg0 : i32
  } : tensor<?x3x2xi32> to tensor<?x6x4xi32>
  %dim = tensor.dim %padded, %c-1 : tensor<?x6x4xi32>
  return %dim : index
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -6,7 +6,10 @@
// detail|      ^bb0(%arg2: index, %arg3: index, %arg4: index):
// detail|        "tensor.yield"(%arg0) : (i32) -> ()
// detail|      }) : (tensor<?x3x2xi32>) -> tensor<?x6x4xi32>
// detail| -    %2 = "tensor.dim"(%1, %0) : (tensor<?x6x4xi32>, index) -> index
// detail| -    "func.return"(%2) : (index) -> ()
// detail| +    %2 = "arith.constant"() <{value = 0 : index}> : () -> index
// detail| +    %3 = "tensor.dim"(%arg1, %2) : (tensor<?x3x2xi32>, index) -> index
// detail| +    %4 = "affine.apply"(%3) <{map = affine_map<()[s0] -> (s0 + 1)>}> : (index) -> index
// detail| +    %5 = "tensor.dim"(%1, %0) : (tensor<?x6x4xi32>, index) -> index
// detail| +    "func.return"(%5) : (index) -> ()
// detail|    }) : () -> ()
// detail|  }) : () -> ()
