// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(lower-affine)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: -2305843009213693952
// END.
//
// kind: wrong-code
// message: result 0: expected -2305843009213693952, got 2305843009213693952
// pass: lower-affine
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(lower-affine)
// entry: f
// input: -9223372036854775808
// expected: -2305843009213693952
// actual: 2305843009213693952
// signature: value
// involves: affine.apply
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(lower-affine)'

#map = affine_map<()[s0] -> (s0 ceildiv 4)>
func.func @f(%arg0: index) -> index {
  %0 = affine.apply #map()[%arg0]
  return %0 : index
}
func.func @main() -> i64 {
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  %0 = call @f(%c-9223372036854775808) : (index) -> index
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: index) -> index {
// output|     %c4 = arith.constant 4 : index
// output|     %c0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %0 = arith.cmpi sle, %arg0, %c0 : index
// output|     %1 = arith.subi %c0, %arg0 : index
// output|     %2 = arith.subi %arg0, %c1 : index
// output|     %3 = arith.select %0, %1, %2 : index
// output|     %4 = arith.divsi %3, %c4 : index
// output|     %5 = arith.subi %c0, %4 : index
// output|     %6 = arith.addi %4, %c1 : index
// output|     %7 = arith.select %0, %5, %6 : index
// output|     return %7 : index
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,16 @@
// detail| -#map = affine_map<()[s0] -> (s0 ceildiv 4)>
// detail|  module {
// detail|    func.func @f(%arg0: index) -> index {
// detail| -    %0 = affine.apply #map()[%arg0]
// detail| -    return %0 : index
// detail| +    %c4 = arith.constant 4 : index
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %0 = arith.cmpi sle, %arg0, %c0 : index
// detail| +    %1 = arith.subi %c0, %arg0 : index
// detail| +    %2 = arith.subi %arg0, %c1 : index
// detail| +    %3 = arith.select %0, %1, %2 : index
// detail| +    %4 = arith.divsi %3, %c4 : index
// detail| +    %5 = arith.subi %c0, %4 : index
// detail| +    %6 = arith.addi %4, %c1 : index
// detail| +    %7 = arith.select %0, %5, %6 : index
// detail| +    return %7 : index
// detail|    }
// detail|  }
