// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module()' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-func-to-llvm,convert-arith-to-llvm,convert-index-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: -4611686018427387904
// END.
//
// kind: wrong-code
// message: result 0: expected -4611686018427387904, got 4611686018427387904
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: compiled
// pipeline: builtin.module()
// entry: f
// input: -9223372036854775808
// input: 2
// expected: -4611686018427387904
// actual: 4611686018427387904
// signature: value
// involves: index.ceildivs
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22

func.func @f(%arg0: index, %arg1: index) -> index {
  %0 = index.ceildivs %arg0, %arg1
  return %0 : index
}
func.func @main() -> i64 {
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  %c2 = arith.constant 2 : index
  %0 = call @f(%c-9223372036854775808, %c2) : (index, index) -> index
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
