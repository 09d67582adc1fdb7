// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 1
// END.
//
// kind: wrong-code
// message: result 0: expected 1, got -1
// pass: canonicalize
// pattern: IndexCastUIOfIndexCastUI
// priority: low
// needs: exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// entry: f
// input: -1
// expected: 1
// actual: -1
// signature: value
// involves: arith.index_castui
// seen-with: arith.index_castui canonicalize
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: index) -> index {
  %0 = arith.index_castui %arg0 : index to i1
  %1 = arith.index_castui %0 : i1 to index
  return %1 : index
}
func.func @main() -> i64 {
  %c-1 = arith.constant -1 : index
  %0 = call @f(%c-1) : (index) -> index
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
// detail| -    %0 = arith.index_castui %arg0 : index to i1
// detail| -    %1 = arith.index_castui %0 : i1 to index
// detail| -    return %1 : index
// detail| +    return %arg0 : index
// detail|    }
// detail|  }
