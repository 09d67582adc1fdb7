// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-range-folding)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-scf-to-cf,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 1
// END.
//
// kind: wrong-code
// message: result 0: expected 1, got 0
// pass: scf-for-loop-range-folding
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-for-loop-range-folding)
// entry: f
// input: 4294967295
// input: 0
// input: 1
// input: 1
// expected: 1
// actual: 0
// signature: value
// involves: arith.muli
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-for-loop-range-folding)'

func.func @f(%arg0: index, %arg1: i32, %arg2: index, %arg3: i32) -> i32 {
  %0 = scf.for %arg4 = %arg0 to %arg2 step %arg2 iter_args(%arg5 = %arg3) -> (i32) {
    %1 = arith.muli %arg0, %arg4 : index
    scf.yield %arg1 : i32
  }
  return %0 : i32
}
func.func @main() -> i64 {
  %c4294967295 = arith.constant 4294967295 : index
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = call @f(%c4294967295, %c0_i32, %c1, %c1_i32) : (index, i32, index, i32) -> i32
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: i32, %arg2: index, %arg3: i32) -> i32 {
// output|     %0 = arith.muli %arg0, %arg0 : index
// output|     %1 = arith.muli %arg0, %arg2 : index
// output|     %2 = arith.muli %arg0, %arg2 : index
// output|     %3 = scf.for %arg4 = %0 to %1 step %2 iter_args(%arg5 = %arg3) -> (i32) {
// output|       scf.yield %arg1 : i32
// output|     }
// output|     return %3 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,9 +1,11 @@
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: i32, %arg2: index, %arg3: i32) -> i32 {
// detail| -    %0 = scf.for %arg4 = %arg0 to %arg2 step %arg2 iter_args(%arg5 = %arg3) -> (i32) {
// detail| -      %1 = arith.muli %arg0, %arg4 : index
// detail| +    %0 = arith.muli %arg0, %arg0 : index
// detail| +    %1 = arith.muli %arg0, %arg2 : index
// detail| +    %2 = arith.muli %arg0, %arg2 : index
// detail| +    %3 = scf.for %arg4 = %0 to %1 step %2 iter_args(%arg5 = %arg3) -> (i32) {
// detail|        scf.yield %arg1 : i32
// detail|      }
// detail| -    return %0 : i32
// detail| +    return %3 : i32
// detail|    }
// detail|  }
