// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: result 0: expected 254, got -18446744073709551362
// pass: canonicalize
// pattern: IndexCastOfIndexCast
// priority: low
// needs: extreme-constant exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// entry: f
// input: -18446744073709551362
// expected: 254
// actual: -18446744073709551362
// signature: value
// involves: arith.index_cast
// seen-with: arith.index_cast canonicalize i65
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: i65) -> i65 {
  %0 = arith.index_cast %arg0 : i65 to index
  %1 = arith.index_cast %0 : index to i65
  return %1 : i65
}
func.func @main() -> i64 {
  %c-18446744073709551362_i65 = arith.constant -18446744073709551362 : i65
  %0 = call @f(%c-18446744073709551362_i65) : (i65) -> i65
  %c64_i65 = arith.constant 64 : i65
  %1 = arith.shrsi %0, %c64_i65 : i65
  %2 = arith.trunci %0 : i65 to i64
  %3 = arith.trunci %1 : i65 to i64
  return %3 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: i65) -> i65 {
// output|     return %arg0 : i65
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,5 @@
// detail|  module {
// detail|    func.func @f(%arg0: i65) -> i65 {
// detail| -    %0 = arith.index_cast %arg0 : i65 to index
// detail| -    %1 = arith.index_cast %0 : index to i65
// detail| -    return %1 : i65
// detail| +    return %arg0 : i65
// detail|    }
// detail|  }
