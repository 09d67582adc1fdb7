// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-range-folding)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-scf-to-cf,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 2
// END.
//
// kind: wrong-code
// message: result 0: expected 2, got -4
// pass: scf-for-loop-range-folding
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-for-loop-range-folding)
// entry: f
// input: -2147483648
// input: 2
// input: -2
// expected: 2
// actual: -4
// signature: value
// involves: arith.muli
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-for-loop-range-folding)'

func.func @f(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  %0 = scf.for %arg3 = %arg2 to %arg0 step %arg1 iter_args(%arg4 = %arg1) -> (i32) : i32 {
    %1 = arith.muli %arg3, %arg1 : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}
func.func @main() -> i64 {
  %c-2147483648_i32 = arith.constant -2147483648 : i32
  %c2_i32 = arith.constant 2 : i32
  %c-2_i32 = arith.constant -2 : i32
  %0 = call @f(%c-2147483648_i32, %c2_i32, %c-2_i32) : (i32, i32, i32) -> i32
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
// output|     %0 = arith.muli %arg2, %arg1 : i32
// output|     %1 = arith.muli %arg0, %arg1 : i32
// output|     %2 = arith.muli %arg1, %arg1 : i32
// output|     %3 = scf.for %arg3 = %0 to %1 step %2 iter_args(%arg4 = %arg1) -> (i32) : i32 {
// output|       scf.yield %arg3 : i32
// output|     }
// output|     return %3 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,9 +1,11 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
// detail| -    %0 = scf.for %arg3 = %arg2 to %arg0 step %arg1 iter_args(%arg4 = %arg1) -> (i32) : i32 {
// detail| -      %1 = arith.muli %arg3, %arg1 : i32
// detail| -      scf.yield %1 : i32
// detail| +    %0 = arith.muli %arg2, %arg1 : i32
// detail| +    %1 = arith.muli %arg0, %arg1 : i32
// detail| +    %2 = arith.muli %arg1, %arg1 : i32
// detail| +    %3 = scf.for %arg3 = %0 to %1 step %2 iter_args(%arg4 = %arg1) -> (i32) : i32 {
// detail| +      scf.yield %arg3 : i32
// detail|      }
// detail| -    return %0 : i32
// detail| +    return %3 : i32
// detail|    }
// detail|  }
