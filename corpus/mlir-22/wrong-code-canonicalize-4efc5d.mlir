// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: -120
// END.
//
// kind: wrong-code
// message: result 0: expected -120, got 136
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(canonicalize))
// entry: f
// input: 136
// expected: -120
// actual: 136
// signature: value
// involves: arith.index_cast
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(canonicalize))'

func.func @f(%arg0: index) -> index {
  %0 = arith.index_cast %arg0 : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}
func.func @main() -> i64 {
  %c136 = arith.constant 136 : index
  %0 = call @f(%c136) : (index) -> index
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: index) -> index {
// output|     return %arg0 : index
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,5 @@
// detail|  module {
// detail|    func.func @f(%arg0: index) -> index {
// detail| -    %0 = arith.index_cast %arg0 : index to i8
// detail| -    %1 = arith.index_cast %0 : i8 to index
// detail| -    return %1 : index
// detail| +    return %arg0 : index
// detail|    }
// detail|  }
