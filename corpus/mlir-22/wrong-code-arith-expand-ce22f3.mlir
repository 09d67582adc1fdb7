// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(arith-expand,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: -1
// END.
//
// kind: wrong-code
// message: result 0: expected -1, got 18446744073709551615
// pass: arith-expand
// pattern: FloorDivSIOpConverter
// priority: low
// needs: exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(arith-expand)
// entry: f
// input: -1
// input: 2
// expected: -1
// actual: 18446744073709551615
// signature: value
// involves: arith.floordivsi
// seen-with: arith-expand arith.floordivsi i128
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(arith-expand)'

func.func @f(%arg0: i128, %arg1: i128) -> i128 {
  %0 = arith.floordivsi %arg0, %arg1 : i128
  return %0 : i128
}
func.func @main() -> i64 {
  %c-1_i128 = arith.constant -1 : i128
  %c2_i128 = arith.constant 2 : i128
  %0 = call @f(%c-1_i128, %c2_i128) : (i128, i128) -> i128
  %c64_i128 = arith.constant 64 : i128
  %1 = arith.shrsi %0, %c64_i128 : i128
  %2 = arith.trunci %0 : i128 to i64
  %3 = arith.trunci %1 : i128 to i64
  return %3 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: i128, %arg1: i128) -> i128 {
// output|     %0 = arith.divsi %arg0, %arg1 : i128
// output|     %1 = arith.muli %0, %arg1 : i128
// output|     %2 = arith.cmpi ne, %arg0, %1 : i128
// output|     %c0_i128 = arith.constant 0 : i128
// output|     %3 = arith.cmpi slt, %arg0, %c0_i128 : i128
// output|     %4 = arith.cmpi slt, %arg1, %c0_i128 : i128
// output|     %5 = arith.cmpi ne, %3, %4 : i1
// output|     %6 = arith.andi %2, %5 : i1
// output|     %c18446744073709551615_i128 = arith.constant 18446744073709551615 : i128
// output|     %7 = arith.addi %0, %c18446744073709551615_i128 : i128
// output|     %8 = arith.select %6, %7, %0 : i128
// output|     return %8 : i128
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,16 @@
// detail|  module {
// detail|    func.func @f(%arg0: i128, %arg1: i128) -> i128 {
// detail| -    %0 = arith.floordivsi %arg0, %arg1 : i128
// detail| -    return %0 : i128
// detail| +    %0 = arith.divsi %arg0, %arg1 : i128
// detail| +    %1 = arith.muli %0, %arg1 : i128
// detail| +    %2 = arith.cmpi ne, %arg0, %1 : i128
// detail| +    %c0_i128 = arith.constant 0 : i128
// detail| +    %3 = arith.cmpi slt, %arg0, %c0_i128 : i128
// detail| +    %4 = arith.cmpi slt, %arg1, %c0_i128 : i128
// detail| +    %5 = arith.cmpi ne, %3, %4 : i1
// detail| +    %6 = arith.andi %2, %5 : i1
// detail| +    %c18446744073709551615_i128 = arith.constant 18446744073709551615 : i128
// detail| +    %7 = arith.addi %0, %c18446744073709551615_i128 : i128
// detail| +    %8 = arith.select %6, %7, %0 : i128
// detail| +    return %8 : i128
// detail|    }
// detail|  }
