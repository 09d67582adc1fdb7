// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: result 0: expected 0, got 1
// pass: scf-for-loop-peeling
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))
// entry: f
// input: 1
// input: 0
// expected: 0
// actual: 1
// signature: value
// involves: scf.for peel-front=
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))'

func.func @f(%arg0: index, %arg1: index) -> index {
  %0 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (index) {
    scf.yield %arg2 : index
  }
  return %0 : index
}
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = call @f(%c1, %c0) : (index, index) -> index
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| #map = affine_map<()[s0, s1] -> (s0 + s1)>
// output| module {
// output|   func.func @f(%arg0: index, %arg1: index) -> index {
// output|     %0 = affine.apply #map()[%arg0, %arg0]
// output|     %1 = scf.for %arg2 = %arg0 to %0 step %arg0 iter_args(%arg3 = %arg1) -> (index) {
// output|       scf.yield %arg2 : index
// output|     }
// output|     %2 = scf.for %arg2 = %0 to %arg0 step %arg0 iter_args(%arg3 = %1) -> (index) {
// output|       scf.yield %arg2 : index
// output|     }
// output|     return %2 : index
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,13 @@
// detail| +#map = affine_map<()[s0, s1] -> (s0 + s1)>
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: index) -> index {
// detail| -    %0 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (index) {
// detail| +    %0 = affine.apply #map()[%arg0, %arg0]
// detail| +    %1 = scf.for %arg2 = %arg0 to %0 step %arg0 iter_args(%arg3 = %arg1) -> (index) {
// detail|        scf.yield %arg2 : index
// detail|      }
// detail| -    return %0 : index
// detail| +    %2 = scf.for %arg2 = %0 to %arg0 step %arg0 iter_args(%arg3 = %1) -> (index) {
// detail| +      scf.yield %arg2 : index
// detail| +    }
// detail| +    return %2 : index
// detail|    }
// detail|  }
