// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected [[0, 1]], got [[0, 2]]
// pass: cse
// priority: high
// version: irsmith 0.1.0
// oracle: passes
// pipeline: builtin.module(cse)
// entry: f
// input: 0
// input: [[0, 0]]
// expected: [[0, 1]]
// actual: [[0, 2]]
// signature: value
// involves: arith.index_cast linalg.index
// seen-with: arith.addi arith.index_cast cse linalg.generic linalg.index tensor.extract
// ops: 12
// reproduce: irsmith check FILE --pipeline 'builtin.module(cse)'

#map = affine_map<(d0, d1) -> (d0, d1)>
func.func @f(%arg0: index, %arg1: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %0 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg1, %arg1 : tensor<1x2xi32>, tensor<1x2xi32>) outs(%arg1 : tensor<1x2xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %1 = linalg.index 1 : index
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg1 : tensor<1x2xi32>) outs(%arg1 : tensor<1x2xi32>) {
    ^bb0(%in_1: i32, %out_2: i32):
      %3 = linalg.index 1 : index
      %4 = arith.index_cast %3 : index to i32
      %5 = arith.index_cast %1 : index to i32
      %6 = arith.addi %4, %5 : i32
      linalg.yield %6 : i32
    } -> tensor<1x2xi32>
    %extracted = tensor.extract %2[%arg0, %arg0] : tensor<1x2xi32>
    linalg.yield %extracted : i32
  } -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}
func.func @main() -> tensor<1x2xi32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<0> : tensor<1x2xi32>
  %0 = call @f(%c0, %cst) : (index, tensor<1x2xi32>) -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}
//
// output| #map = affine_map<(d0, d1) -> (d0, d1)>
// output| module {
// output|   func.func @f(%arg0: index, %arg1: tensor<1x2xi32>) -> tensor<1x2xi32> {
// output|     %0 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg1, %arg1 : tensor<1x2xi32>, tensor<1x2xi32>) outs(%arg1 : tensor<1x2xi32>) {
// output|     ^bb0(%in: i32, %in_0: i32, %out: i32):
// output|       %1 = linalg.index 1 : index
// output|       %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg1 : tensor<1x2xi32>) outs(%arg1 : tensor<1x2xi32>) {
// output|       ^bb0(%in_1: i32, %out_2: i32):
// output|         %3 = arith.index_cast %1 : index to i32
// output|         %4 = arith.addi %3, %3 : i32
// output|         linalg.yield %4 : i32
// output|       } -> tensor<1x2xi32>
// output|       %extracted = tensor.extract %2[%arg0, %arg0] : tensor<1x2xi32>
// output|       linalg.yield %extracted : i32
// output|     } -> tensor<1x2xi32>
// output|     return %0 : tensor<1x2xi32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -6,11 +6,9 @@
// detail|        %1 = linalg.index 1 : index
// detail|        %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg1 : tensor<1x2xi32>) outs(%arg1 : tensor<1x2xi32>) {
// detail|        ^bb0(%in_1: i32, %out_2: i32):
// detail| -        %3 = linalg.index 1 : index
// detail| -        %4 = arith.index_cast %3 : index to i32
// detail| -        %5 = arith.index_cast %1 : index to i32
// detail| -        %6 = arith.addi %4, %5 : i32
// detail| -        linalg.yield %6 : i32
// detail| +        %3 = arith.index_cast %1 : index to i32
// detail| +        %4 = arith.addi %3, %3 : i32
// detail| +        linalg.yield %4 : i32
// detail|        } -> tensor<1x2xi32>
// detail|        %extracted = tensor.extract %2[%arg0, %arg0] : tensor<1x2xi32>
// detail|        linalg.yield %extracted : i32
