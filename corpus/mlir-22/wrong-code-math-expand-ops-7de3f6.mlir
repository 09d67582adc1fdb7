// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected -7.0, got 0.0
// pass: math-expand-ops
// pattern: pattern math.clampf
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(math-expand-ops)
// entry: f
// input: -7.0
// input: 0.0
// expected: -7.0
// actual: 0.0
// signature: value
// involves: math.clampf
// seen-with: f16 math-expand-ops math.clampf
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(math-expand-ops)'

func.func @f(%arg0: f16, %arg1: f16) -> f16 {
  %0 = math.clampf %arg0 to [%arg0, %arg1] : f16
  return %0 : f16
}
func.func @main() -> f16 {
  %cst = arith.constant -7.000000e+00 : f16
  %cst_0 = arith.constant 0.000000e+00 : f16
  %0 = call @f(%cst, %cst_0) : (f16, f16) -> f16
  return %0 : f16
}
//
// output| module {
// output|   func.func @f(%arg0: f16, %arg1: f16) -> f16 {
// output|     %0 = arith.maximumf %arg0, %arg1 : f16
// output|     return %0 : f16
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,6 @@
// detail|  module {
// detail|    func.func @f(%arg0: f16, %arg1: f16) -> f16 {
// detail| -    %0 = math.clampf %arg0 to [%arg0, %arg1] : f16
// detail| +    %0 = arith.maximumf %arg0, %arg1 : f16
// detail|      return %0 : f16
// detail|    }
// detail|  }
