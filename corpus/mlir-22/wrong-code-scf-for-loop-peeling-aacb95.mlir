// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 2
// END.
//
// kind: wrong-code
// message: result 0: expected 2, got 1
// pass: scf-for-loop-peeling
// pattern: ForLoopPeelingPattern
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-for-loop-peeling)
// entry: f
// input: 0
// input: 2
// input: 1
// expected: 2
// actual: 1
// signature: value
// involves: scf.for
// seen-with: scf-for-loop-peeling scf.for
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-for-loop-peeling)'

func.func @f(%arg0: index, %arg1: index, %arg2: index) -> index {
  %0 = scf.for %arg3 = %arg2 to %arg0 step %arg1 iter_args(%arg4 = %arg1) -> (index) {
    scf.yield %arg2 : index
  }
  return %0 : index
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = call @f(%c0, %c2, %c1) : (index, index, index) -> index
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| #map = affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>
// output| module {
// output|   func.func @f(%arg0: index, %arg1: index, %arg2: index) -> index {
// output|     %0 = affine.apply #map()[%arg2, %arg0, %arg1]
// output|     %1 = scf.for %arg3 = %arg2 to %0 step %arg1 iter_args(%arg4 = %arg1) -> (index) {
// output|       scf.yield %arg2 : index
// output|     }
// output|     %2 = scf.for %arg3 = %0 to %arg0 step %arg1 iter_args(%arg4 = %1) -> (index) {
// output|       scf.yield %arg2 : index
// output|     }
// output|     return %2 : index
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,13 @@
// detail| +#map = affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: index, %arg2: index) -> index {
// detail| -    %0 = scf.for %arg3 = %arg2 to %arg0 step %arg1 iter_args(%arg4 = %arg1) -> (index) {
// detail| +    %0 = affine.apply #map()[%arg2, %arg0, %arg1]
// detail| +    %1 = scf.for %arg3 = %arg2 to %0 step %arg1 iter_args(%arg4 = %arg1) -> (index) {
// detail|        scf.yield %arg2 : index
// detail|      }
// detail| -    return %0 : index
// detail| +    %2 = scf.for %arg3 = %0 to %arg0 step %arg1 iter_args(%arg4 = %1) -> (index) {
// detail| +      scf.yield %arg2 : index
// detail| +    }
// detail| +    return %2 : index
// detail|    }
// detail|  }
