// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(cse)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true},convert-bufferization-to-memref,convert-linalg-to-loops,memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 1065353216
// END.
//
// kind: wrong-code
// message: result 0: expected [[[1.0]]], got [[[0.0]]]
// pass: cse
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(cse)
// entry: f
// input: [[[0.0]]]
// input: [0, 0]
// input: 1
// expected: [[[1.0]]]
// actual: [[[0.0]]]
// signature: value
// involves: arith.index_cast linalg.index
// seen-with: arith.index_cast arith.sitofp cse linalg.index linalg.map tensor.extract
// ops: 14
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(cse)'

func.func @f(%arg0: tensor<1x1x1xf32>, %arg1: tensor<2xi32>, %arg2: index) -> tensor<1x1x1xf32> {
  %mapped = linalg.map ins(%arg0, %arg0 : tensor<1x1x1xf32>, tensor<1x1x1xf32>) outs(%arg0 : tensor<1x1x1xf32>) (%in: f32, %in_0: f32, %init: f32) {
    %0 = linalg.index 0 : index
    %mapped_1 = linalg.map ins(%arg1 : tensor<2xi32>) outs(%arg1 : tensor<2xi32>) (%in_3: i32, %init_4: i32) {
      %3 = linalg.index 0 : index
      %4 = arith.index_cast %3 : index to i32
      linalg.yield %4 : i32
    }
    %mapped_2 = linalg.map ins(%mapped_1, %mapped_1 : tensor<2xi32>, tensor<2xi32>) outs(%mapped_1 : tensor<2xi32>) (%in_3: i32, %in_4: i32, %init_5: i32) {
      linalg.yield %in_3 : i32
    }
    %1 = arith.index_cast %0 : index to i32
    %extracted = tensor.extract %mapped_2[%arg2] : tensor<2xi32>
    %2 = arith.sitofp %extracted : i32 to f32
    linalg.yield %2 : f32
  }
  return %mapped : tensor<1x1x1xf32>
}
func.func @main() -> i64 {
  %cst = arith.constant dense<0.000000e+00> : tensor<1x1x1xf32>
  %cst_0 = arith.constant dense<0> : tensor<2xi32>
  %c1 = arith.constant 1 : index
  %0 = call @f(%cst, %cst_0, %c1) : (tensor<1x1x1xf32>, tensor<2xi32>, index) -> tensor<1x1x1xf32>
  %c0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  %extracted = tensor.extract %0[%c0, %c0_1, %c0_2] : tensor<1x1x1xf32>
  %1 = arith.bitcast %extracted : f32 to i32
  %2 = arith.cmpf uno, %extracted, %extracted : f32
  %3 = arith.extui %1 : i32 to i64
  %4 = arith.extui %2 : i1 to i64
  return %3 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: tensor<1x1x1xf32>, %arg1: tensor<2xi32>, %arg2: index) -> tensor<1x1x1xf32> {
// output|     %mapped = linalg.map ins(%arg0, %arg0 : tensor<1x1x1xf32>, tensor<1x1x1xf32>) outs(%arg0 : tensor<1x1x1xf32>) (%in: f32, %in_0: f32, %init: f32) {
// output|       %0 = linalg.index 0 : index
// output|       %mapped_1 = linalg.map ins(%arg1 : tensor<2xi32>) outs(%arg1 : tensor<2xi32>) (%in_3: i32, %init_4: i32) {
// output|         %2 = arith.index_cast %0 : index to i32
// output|         linalg.yield %2 : i32
// output|       }
// output|       %mapped_2 = linalg.map ins(%mapped_1, %mapped_1 : tensor<2xi32>, tensor<2xi32>) outs(%mapped_1 : tensor<2xi32>) (%in_3: i32, %in_4: i32, %init_5: i32) {
// output|         linalg.yield %in_3 : i32
// output|       }
// output|       %extracted = tensor.extract %mapped_2[%arg2] : tensor<2xi32>
// output|       %1 = arith.sitofp %extracted : i32 to f32
// output|       linalg.yield %1 : f32
// output|     }
// output|     return %mapped : tensor<1x1x1xf32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -3,17 +3,15 @@
// detail|      %mapped = linalg.map ins(%arg0, %arg0 : tensor<1x1x1xf32>, tensor<1x1x1xf32>) outs(%arg0 : tensor<1x1x1xf32>) (%in: f32, %in_0: f32, %init: f32) {
// detail|        %0 = linalg.index 0 : index
// detail|        %mapped_1 = linalg.map ins(%arg1 : tensor<2xi32>) outs(%arg1 : tensor<2xi32>) (%in_3: i32, %init_4: i32) {
// detail| -        %3 = linalg.index 0 : index
// detail| -        %4 = arith.index_cast %3 : index to i32
// detail| -        linalg.yield %4 : i32
// detail| +        %2 = arith.index_cast %0 : index to i32
// detail| +        linalg.yield %2 : i32
// detail|        }
// detail|        %mapped_2 = linalg.map ins(%mapped_1, %mapped_1 : tensor<2xi32>, tensor<2xi32>) outs(%mapped_1 : tensor<2xi32>) (%in_3: i32, %in_4: i32, %init_5: i32) {
// detail|          linalg.yield %in_3 : i32
// detail|        }
// detail| -      %1 = arith.index_cast %0 : index to i32
// detail|        %extracted = tensor.extract %mapped_2[%arg2] : tensor<2xi32>
// detail| -      %2 = arith.sitofp %extracted : i32 to f32
// detail| -      linalg.yield %2 : f32
// detail| +      %1 = arith.sitofp %extracted : i32 to f32
// detail| +      linalg.yield %1 : f32
// detail|      }
// detail|      return %mapped : tensor<1x1x1xf32>
// detail|    }
