// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(lower-vector-multi-reduction))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(func.func(lower-vector-multi-reduction),lower-affine,convert-scf-to-cf,convert-vector-to-llvm{force-32bit-vector-indices=false},finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 784
// END.
//
// kind: wrong-code
// message: result 0: expected [[784]], got [[28]]
// pass: lower-vector-multi-reduction
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(lower-vector-multi-reduction))
// entry: f
// input: [[28]]
// expected: [[784]]
// actual: [[28]]
// signature: value
// involves: vector.multi_reduction
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(lower-vector-multi-reduction))'

func.func @f(%arg0: vector<1x1xi32>) -> vector<1x1xi32> {
  %0 = vector.multi_reduction <mul>, %arg0, %arg0 [] : vector<1x1xi32> to vector<1x1xi32>
  return %0 : vector<1x1xi32>
}
func.func @main() -> i64 {
  %cst = arith.constant dense<28> : vector<1x1xi32>
  %0 = call @f(%cst) : (vector<1x1xi32>) -> vector<1x1xi32>
  %1 = vector.extract %0[0, 0] : i32 from vector<1x1xi32>
  %2 = arith.extsi %1 : i32 to i64
  return %2 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: vector<1x1xi32>) -> vector<1x1xi32> {
// output|     return %arg0 : vector<1x1xi32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,5 @@
// detail|  module {
// detail|    func.func @f(%arg0: vector<1x1xi32>) -> vector<1x1xi32> {
// detail| -    %0 = vector.multi_reduction <mul>, %arg0, %arg0 [] : vector<1x1xi32> to vector<1x1xi32>
// detail| -    return %0 : vector<1x1xi32>
// detail| +    return %arg0 : vector<1x1xi32>
// detail|    }
// detail|  }
