// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 1
// END.
//
// kind: wrong-code
// message: result 0: expected 1, got 0
// pass: canonicalize
// pattern: fold affine.for
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// entry: f
// input: 1
// input: 0
// expected: 1
// actual: 0
// signature: value
// involves: affine.for
// seen-with: affine.for canonicalize
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

#map = affine_map<(d0, d1) -> (d1 mod 3)>
func.func @f(%arg0: i32, %arg1: i32) -> i32 {
  %0 = affine.for %arg2 = 2 to 6 iter_args(%arg3 = %arg1) -> (i32) {
    %1:2 = affine.for %arg4 = #map(%arg2, %arg2) to 3 iter_args(%arg5 = %arg3, %arg6 = %arg3) -> (i32, i32) {
      affine.yield %arg0, %arg5 : i32, i32
    }
    affine.yield %1#1 : i32
  }
  return %0 : i32
}
func.func @main() -> i64 {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %0 = call @f(%c1_i32, %c0_i32) : (i32, i32) -> i32
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: i32, %arg1: i32) -> i32 {
// output|     return %arg1 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,12 +1,5 @@
// detail| -#map = affine_map<(d0, d1) -> (d1 mod 3)>
// detail|  module {
// detail|    func.func @f(%arg0: i32, %arg1: i32) -> i32 {
// detail| -    %0 = affine.for %arg2 = 2 to 6 iter_args(%arg3 = %arg1) -> (i32) {
// detail| -      %1:2 = affine.for %arg4 = #map(%arg2, %arg2) to 3 iter_args(%arg5 = %arg3, %arg6 = %arg3) -> (i32, i32) {
// detail| -        affine.yield %arg0, %arg5 : i32, i32
// detail| -      }
// detail| -      affine.yield %1#1 : i32
// detail| -    }
// detail| -    return %0 : i32
// detail| +    return %arg1 : i32
// detail|    }
// detail|  }
