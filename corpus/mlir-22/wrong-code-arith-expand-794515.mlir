// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 32768
// END.
//
// kind: wrong-code
// message: result 0: expected -0.0, got 0.0
// pass: arith-expand
// pattern: fold arith.minimumf
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(arith-expand)
// entry: f
// input: -0.0
// expected: -0.0
// actual: 0.0
// signature: value
// involves: arith.minimumf
// seen-with: arith-expand arith.minimumf bf16
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(arith-expand)'

func.func @f(%arg0: bf16) -> bf16 {
  %cst = arith.constant 0.000000e+00 : bf16
  %0 = arith.minimumf %cst, %arg0 : bf16
  return %0 : bf16
}
func.func @main() -> i64 {
  %cst = arith.constant -0.000000e+00 : bf16
  %0 = call @f(%cst) : (bf16) -> bf16
  %1 = arith.bitcast %0 : bf16 to i16
  %2 = arith.cmpf uno, %0, %0 : bf16
  %3 = arith.extui %1 : i16 to i64
  %4 = arith.extui %2 : i1 to i64
  return %3 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: bf16) -> bf16 {
// output|     %cst = arith.constant 0.000000e+00 : bf16
// output|     %0 = arith.cmpf ult, %arg0, %cst : bf16
// output|     %1 = arith.select %0, %arg0, %cst : bf16
// output|     %2 = arith.cmpf uno, %cst, %cst : bf16
// output|     %3 = arith.select %2, %cst, %1 : bf16
// output|     return %3 : bf16
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,10 @@
// detail|  module {
// detail|    func.func @f(%arg0: bf16) -> bf16 {
// detail|      %cst = arith.constant 0.000000e+00 : bf16
// detail| -    %0 = arith.minimumf %cst, %arg0 : bf16
// detail| -    return %0 : bf16
// detail| +    %0 = arith.cmpf ult, %arg0, %cst : bf16
// detail| +    %1 = arith.select %0, %arg0, %cst : bf16
// detail| +    %2 = arith.cmpf uno, %cst, %cst : bf16
// detail| +    %3 = arith.select %2, %cst, %1 : bf16
// detail| +    return %3 : bf16
// detail|    }
// detail|  }
