// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparsification-and-bufferization)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true},convert-bufferization-to-memref,convert-linalg-to-loops,memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: result 0: expected 0, got 1
// pass: sparsification-and-bufferization
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sparsification-and-bufferization)
// entry: f
// input: 3
// input: 0
// input: 1
// input: 1
// expected: 0
// actual: 1
// signature: value
// involves: arith.andi tensor.extract tensor.from_elements tensor.insert
// seen-with: arith.andi scf.for sparsification-and-bufferization tensor.extract tensor.from_elements tensor.insert
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sparsification-and-bufferization)'

func.func @f(%arg0: index, %arg1: i32, %arg2: i32, %arg3: index) -> i32 {
  %0 = scf.for %arg4 = %arg3 to %arg0 step %arg3 iter_args(%arg5 = %arg1) -> (i32) {
    %from_elements = tensor.from_elements %arg1, %arg1 : tensor<2xi32>
    %1 = arith.andi %arg4, %arg3 : index
    %inserted = tensor.insert %arg2 into %from_elements[%1] : tensor<2xi32>
    %extracted = tensor.extract %inserted[%arg3] : tensor<2xi32>
    scf.yield %extracted : i32
  }
  return %0 : i32
}
func.func @main() -> i64 {
  %c3 = arith.constant 3 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %0 = call @f(%c3, %c0_i32, %c1_i32, %c1) : (index, i32, i32, index) -> i32
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: i32, %arg2: i32, %arg3: index) -> i32 {
// output|     %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
// output|     %c0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     memref.store %arg1, %alloc[%c0] : memref<2xi32>
// output|     memref.store %arg1, %alloc[%c1] : memref<2xi32>
// output|     %0 = scf.for %arg4 = %arg3 to %arg0 step %arg3 iter_args(%arg5 = %arg1) -> (i32) {
// output|       %1 = arith.andi %arg4, %arg3 : index
// output|       memref.store %arg2, %alloc[%1] : memref<2xi32>
// output|       %2 = memref.load %alloc[%arg3] : memref<2xi32>
// output|       scf.yield %2 : i32
// output|     }
// output|     return %0 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,11 +1,15 @@
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: i32, %arg2: i32, %arg3: index) -> i32 {
// detail| +    %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    memref.store %arg1, %alloc[%c0] : memref<2xi32>
// detail| +    memref.store %arg1, %alloc[%c1] : memref<2xi32>
// detail|      %0 = scf.for %arg4 = %arg3 to %arg0 step %arg3 iter_args(%arg5 = %arg1) -> (i32) {
// detail| -      %from_elements = tensor.from_elements %arg1, %arg1 : tensor<2xi32>
// detail|        %1 = arith.andi %arg4, %arg3 : index
// detail| -      %inserted = tensor.insert %arg2 into %from_elements[%1] : tensor<2xi32>
// detail| -      %extracted = tensor.extract %inserted[%arg3] : tensor<2xi32>
// detail| -      scf.yield %extracted : i32
// detail| +      memref.store %arg2, %alloc[%1] : memref<2xi32>
// detail| +      %2 = memref.load %alloc[%arg3] : memref<2xi32>
// detail| +      scf.yield %2 : i32
// detail|      }
// detail|      return %0 : i32
// detail|    }
