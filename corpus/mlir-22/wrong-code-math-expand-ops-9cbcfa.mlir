// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-math-to-llvm,convert-math-to-libm,convert-vector-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: -9223372036854775808
// END.
//
// kind: wrong-code
// message: result 0: expected -0.0, got 0.0
// pass: math-expand-ops
// pattern: pattern math.ceil
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(math-expand-ops)
// entry: f
// input: -2.2250738585072014e-308
// expected: -0.0
// actual: 0.0
// signature: value
// involves: math.ceil
// seen-with: f64 math-expand-ops math.ceil
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(math-expand-ops)'

func.func @f(%arg0: f64) -> f64 {
  %0 = math.ceil %arg0 : f64
  return %0 : f64
}
func.func @main() -> i64 {
  %cst = arith.constant -2.2250738585072014e-308 : f64
  %0 = call @f(%cst) : (f64) -> f64
  %1 = arith.bitcast %0 : f64 to i64
  %2 = arith.cmpf uno, %0, %0 : f64
  %3 = arith.extui %2 : i1 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: f64) -> f64 {
// output|     %cst = arith.constant 1.000000e+00 : f64
// output|     %cst_0 = arith.constant 0.000000e+00 : f64
// output|     %0 = arith.fptosi %arg0 : f64 to i64
// output|     %1 = arith.sitofp %0 : i64 to f64
// output|     %2 = math.copysign %1, %arg0 : f64
// output|     %3 = arith.cmpf ogt, %arg0, %2 : f64
// output|     %4 = arith.select %3, %cst, %cst_0 : f64
// output|     %5 = arith.addf %2, %4 : f64
// output|     return %5 : f64
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,13 @@
// detail|  module {
// detail|    func.func @f(%arg0: f64) -> f64 {
// detail| -    %0 = math.ceil %arg0 : f64
// detail| -    return %0 : f64
// detail| +    %cst = arith.constant 1.000000e+00 : f64
// detail| +    %cst_0 = arith.constant 0.000000e+00 : f64
// detail| +    %0 = arith.fptosi %arg0 : f64 to i64
// detail| +    %1 = arith.sitofp %0 : i64 to f64
// detail| +    %2 = math.copysign %1, %arg0 : f64
// detail| +    %3 = arith.cmpf ogt, %arg0, %2 : f64
// detail| +    %4 = arith.select %3, %cst, %cst_0 : f64
// detail| +    %5 = arith.addf %2, %4 : f64
// detail| +    return %5 : f64
// detail|    }
// detail|  }
