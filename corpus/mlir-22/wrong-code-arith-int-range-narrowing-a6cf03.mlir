// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,16,32})' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-func-to-llvm,convert-arith-to-llvm,convert-index-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: result 0: expected 0, got poison
// pass: arith-int-range-narrowing
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,16,32})
// entry: f
// expected: 0
// actual: poison
// signature: poison
// involves: arith.shrsi index.mins int-bitwidths-supported=
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,16,32})'

func.func @f() -> index {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %0 = index.mins %c0, %c0
  %1 = arith.shrsi %0, %c8 : index
  return %1 : index
}
func.func @main() -> i64 {
  %0 = call @f() : () -> index
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f() -> index {
// output|     %c0_i8 = arith.constant 0 : i8
// output|     %c8_i8 = arith.constant 8 : i8
// output|     %0 = arith.shrsi %c0_i8, %c8_i8 : i8
// output|     %1 = arith.index_castui %0 : i8 to index
// output|     return %1 : index
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,9 +1,9 @@
// detail|  module {
// detail|    func.func @f() -> index {
// detail| -    %c0 = arith.constant 0 : index
// detail| -    %c8 = arith.constant 8 : index
// detail| -    %0 = index.mins %c0, %c0
// detail| -    %1 = arith.shrsi %0, %c8 : index
// detail| +    %c0_i8 = arith.constant 0 : i8
// detail| +    %c8_i8 = arith.constant 8 : i8
// detail| +    %0 = arith.shrsi %c0_i8, %c8_i8 : i8
// detail| +    %1 = arith.index_castui %0 : i8 to index
// detail|      return %1 : index
// detail|    }
// detail|  }
