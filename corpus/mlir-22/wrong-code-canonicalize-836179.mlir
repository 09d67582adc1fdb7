// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected 8.0, got nan
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// entry: f
// expected: 8.0
// actual: nan
// signature: value
// involves: arith.maxnumf
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f() -> f32 {
  %cst = arith.constant 8.000000e+00 : f32
  %cst_0 = arith.constant 0xFF800001 : f32
  %0 = arith.maxnumf %cst_0, %cst : f32
  return %0 : f32
}
func.func @main() -> f32 {
  %0 = call @f() : () -> f32
  return %0 : f32
}
//
// output| module {
// output|   func.func @f() -> f32 {
// output|     %cst = arith.constant 0xFFC00001 : f32
// output|     return %cst : f32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,6 @@
// detail|  module {
// detail|    func.func @f() -> f32 {
// detail| -    %cst = arith.constant 8.000000e+00 : f32
// detail| -    %cst_0 = arith.constant 0xFF800001 : f32
// detail| -    %0 = arith.maxnumf %cst_0, %cst : f32
// detail| -    return %0 : f32
// detail| +    %cst = arith.constant 0xFFC00001 : f32
// detail| +    return %cst : f32
// detail|    }
// detail|  }
