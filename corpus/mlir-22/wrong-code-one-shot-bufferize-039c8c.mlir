// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true},convert-bufferization-to-memref,convert-linalg-to-loops,memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: result 0: expected [[-1, 0]], got [[-1, -1]]
// pass: one-shot-bufferize
// priority: low
// needs: non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// entry: f
// input: [[[0, 0]]]
// input: -1
// expected: [[-1, 0]]
// actual: [[-1, -1]]
// signature: value
// involves: tensor.generate bufferize-function-boundaries=
// seen-with: one-shot-bufferize tensor.extract tensor.generate tensor.insert
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})'

func.func @f(%arg0: tensor<1x1x2xi32>, %arg1: i32) -> tensor<1x2xi32> {
  %generated = tensor.generate {
  ^bb0(%arg2: index, %arg3: index):
    %inserted = tensor.insert %arg1 into %arg0[%arg2, %arg2, %arg3] : tensor<1x1x2xi32>
    %extracted = tensor.extract %inserted[%arg2, %arg2, %arg2] : tensor<1x1x2xi32>
    tensor.yield %extracted : i32
  } : tensor<1x2xi32>
  return %generated : tensor<1x2xi32>
}
func.func @main() -> i64 {
  %cst = arith.constant dense<0> : tensor<1x1x2xi32>
  %c-1_i32 = arith.constant -1 : i32
  %0 = call @f(%cst, %c-1_i32) : (tensor<1x1x2xi32>, i32) -> tensor<1x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %extracted = tensor.extract %0[%c0, %c1] : tensor<1x2xi32>
  %1 = arith.extsi %extracted : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: memref<1x1x2xi32, strided<[?, ?, ?], offset: ?>>, %arg1: i32) -> memref<1x2xi32> {
// output|     %alloc = memref.alloc() {alignment = 64 : i64} : memref<1x2xi32>
// output|     linalg.map outs(%alloc : memref<1x2xi32>) (%init: i32) {
// output|       %0 = linalg.index 0 : index
// output|       %1 = linalg.index 1 : index
// output|       memref.store %arg1, %arg0[%0, %0, %1] : memref<1x1x2xi32, strided<[?, ?, ?], offset: ?>>
// output|       %2 = memref.load %arg0[%0, %0, %0] : memref<1x1x2xi32, strided<[?, ?, ?], offset: ?>>
// output|       linalg.yield %2 : i32
// output|     }
// output|     %cast = memref.cast %alloc : memref<1x2xi32> to memref<1x2xi32, strided<[?, ?], offset: ?>>
// output|     return %alloc : memref<1x2xi32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,11 +1,14 @@
// detail|  module {
// detail| -  func.func @f(%arg0: tensor<1x1x2xi32>, %arg1: i32) -> tensor<1x2xi32> {
// detail| -    %generated = tensor.generate {
// detail| -    ^bb0(%arg2: index, %arg3: index):
// detail| -      %inserted = tensor.insert %arg1 into %arg0[%arg2, %arg2, %arg3] : tensor<1x1x2xi32>
// detail| -      %extracted = tensor.extract %inserted[%arg2, %arg2, %arg2] : tensor<1x1x2xi32>
// detail| -      tensor.yield %extracted : i32
// detail| -    } : tensor<1x2xi32>
// detail| -    return %generated : tensor<1x2xi32>
// detail| +  func.func @f(%arg0: memref<1x1x2xi32, strided<[?, ?, ?], offset: ?>>, %arg1: i32) -> memref<1x2xi32> {
// detail| +    %alloc = memref.alloc() {alignment = 64 : i64} : memref<1x2xi32>
// detail| +    linalg.map outs(%alloc : memref<1x2xi32>) (%init: i32) {
// detail| +      %0 = linalg.index 0 : index
// detail| +      %1 = linalg.index 1 : index
// detail| +      memref.store %arg1, %arg0[%0, %0, %1] : memref<1x1x2xi32, strided<[?, ?, ?], offset: ?>>
// detail| +      %2 = memref.load %arg0[%0, %0, %0] : memref<1x1x2xi32, strided<[?, ?, ?], offset: ?>>
// detail| +      linalg.yield %2 : i32
// detail| +    }
// detail| +    %cast = memref.cast %alloc : memref<1x2xi32> to memref<1x2xi32, strided<[?, ?], offset: ?>>
// detail| +    return %alloc : memref<1x2xi32>
// detail|    }
// detail|  }
