// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: data race in memref.load
// pass: sparsification-and-bufferization
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sparsification-and-bufferization)
// entry: f
// input: 0
// input: [[[[0, 0]]], [[[0, 0]]]]
// input: 2
// input: 1
// input: 0
// input: 0
// expected: defined behaviour
// actual: new undefined behaviour: data race in memref.load
// signature: data race
// involves: tensor.extract tensor.insert
// ops: 10
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sparsification-and-bufferization)'

func.func @f(%arg0: i64, %arg1: tensor<2x1x1x2xi32>, %arg2: index, %arg3: index, %arg4: i32, %arg5: index) -> i64 {
  %0 = scf.parallel (%arg6, %arg7) = (%arg5, %arg5) to (%arg3, %arg2) step (%arg3, %arg3) init (%arg0) -> i64 {
    %inserted = tensor.insert %arg4 into %arg1[%arg7, %arg5, %arg6, %arg6] : tensor<2x1x1x2xi32>
    %1 = scf.for %arg8 = %arg5 to %arg2 step %arg3 iter_args(%arg9 = %arg4) -> (i32) {
      %extracted = tensor.extract %inserted[%arg8, %arg6, %arg6, %arg8] : tensor<2x1x1x2xi32>
      scf.yield %extracted : i32
    }
    %2 = arith.extsi %1 : i32 to i64
    scf.reduce(%2 : i64) {
    ^bb0(%arg8: i64, %arg9: i64):
      scf.reduce.return %arg8 : i64
    }
  }
  return %0 : i64
}
func.func @main() -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %cst = arith.constant dense<0> : tensor<2x1x1x2xi32>
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %0 = call @f(%c0_i64, %cst, %c2, %c1, %c0_i32, %c0) : (i64, tensor<2x1x1x2xi32>, index, index, i32, index) -> i64
  return %0 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: i64, %arg1: memref<2x1x1x2xi32>, %arg2: index, %arg3: index, %arg4: i32, %arg5: index) -> i64 {
// output|     %0 = scf.parallel (%arg6, %arg7) = (%arg5, %arg5) to (%arg3, %arg2) step (%arg3, %arg3) init (%arg0) -> i64 {
// output|       memref.store %arg4, %arg1[%arg7, %arg5, %arg6, %arg6] : memref<2x1x1x2xi32>
// output|       %1 = scf.for %arg8 = %arg5 to %arg2 step %arg3 iter_args(%arg9 = %arg4) -> (i32) {
// output|         %3 = memref.load %arg1[%arg8, %arg6, %arg6, %arg8] : memref<2x1x1x2xi32>
// output|         scf.yield %3 : i32
// output|       }
// output|       %2 = arith.extsi %1 : i32 to i64
// output|       scf.reduce(%2 : i64) {
// output|       ^bb0(%arg8: i64, %arg9: i64):
// output|         scf.reduce.return %arg8 : i64
// output|       }
// output|     }
// output|     return %0 : i64
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,10 +1,10 @@
// detail|  module {
// detail| -  func.func @f(%arg0: i64, %arg1: tensor<2x1x1x2xi32>, %arg2: index, %arg3: index, %arg4: i32, %arg5: index) -> i64 {
// detail| +  func.func @f(%arg0: i64, %arg1: memref<2x1x1x2xi32>, %arg2: index, %arg3: index, %arg4: i32, %arg5: index) -> i64 {
// detail|      %0 = scf.parallel (%arg6, %arg7) = (%arg5, %arg5) to (%arg3, %arg2) step (%arg3, %arg3) init (%arg0) -> i64 {
// detail| -      %inserted = tensor.insert %arg4 into %arg1[%arg7, %arg5, %arg6, %arg6] : tensor<2x1x1x2xi32>
// detail| +      memref.store %arg4, %arg1[%arg7, %arg5, %arg6, %arg6] : memref<2x1x1x2xi32>
// detail|        %1 = scf.for %arg8 = %arg5 to %arg2 step %arg3 iter_args(%arg9 = %arg4) -> (i32) {
// detail| -        %extracted = tensor.extract %inserted[%arg8, %arg6, %arg6, %arg8] : tensor<2x1x1x2xi32>
// detail| -        scf.yield %extracted : i32
// detail| +        %3 = memref.load %arg1[%arg8, %arg6, %arg6, %arg8] : memref<2x1x1x2xi32>
// detail| +        scf.yield %3 : i32
// detail|        }
// detail|        %2 = arith.extsi %1 : i32 to i64
// detail|        scf.reduce(%2 : i64) {
