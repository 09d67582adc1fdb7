// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected inf, got poison
// pass: math-expand-ops
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(math-expand-ops)
// entry: f
// input: inf
// expected: inf
// actual: poison
// signature: poison
// involves: math.ceil
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(math-expand-ops)'

func.func @f(%arg0: f32) -> f32 {
  %0 = math.ceil %arg0 : f32
  return %0 : f32
}
func.func @main() -> f32 {
  %cst = arith.constant 0x7F800000 : f32
  %0 = call @f(%cst) : (f32) -> f32
  return %0 : f32
}
//
// output| module {
// output|   func.func @f(%arg0: f32) -> f32 {
// output|     %cst = arith.constant 1.000000e+00 : f32
// output|     %cst_0 = arith.constant 0.000000e+00 : f32
// output|     %0 = arith.fptosi %arg0 : f32 to i64
// output|     %1 = arith.sitofp %0 : i64 to f32
// output|     %2 = math.copysign %1, %arg0 : f32
// output|     %3 = arith.cmpf ogt, %arg0, %2 : f32
// output|     %4 = arith.select %3, %cst, %cst_0 : f32
// output|     %5 = arith.addf %2, %4 : f32
// output|     return %5 : f32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,13 @@
// detail|  module {
// detail|    func.func @f(%arg0: f32) -> f32 {
// detail| -    %0 = math.ceil %arg0 : f32
// detail| -    return %0 : f32
// detail| +    %cst = arith.constant 1.000000e+00 : f32
// detail| +    %cst_0 = arith.constant 0.000000e+00 : f32
// detail| +    %0 = arith.fptosi %arg0 : f32 to i64
// detail| +    %1 = arith.sitofp %0 : i64 to f32
// detail| +    %2 = math.copysign %1, %arg0 : f32
// detail| +    %3 = arith.cmpf ogt, %arg0, %2 : f32
// detail| +    %4 = arith.select %3, %cst, %cst_0 : f32
// detail| +    %5 = arith.addf %2, %4 : f32
// detail| +    return %5 : f32
// detail|    }
// detail|  }
