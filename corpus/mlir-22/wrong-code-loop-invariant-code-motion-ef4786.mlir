// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: division by zero or by poison in arith.floordivsi
// pass: loop-invariant-code-motion
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(loop-invariant-code-motion)
// entry: f
// input: 0.0
// input: 1
// input: 0
// expected: defined behaviour
// actual: new undefined behaviour: division by zero or by poison in arith.floordivsi
// signature: division by zero or by poison
// involves: arith.floordivsi
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(loop-invariant-code-motion)'

func.func @f(%arg0: f32, %arg1: i32, %arg2: i32) -> f32 {
  %0 = scf.for %arg3 = %arg1 to %arg2 step %arg1 iter_args(%arg4 = %arg0) -> (f32) : i32 {
    %1 = arith.floordivsi %arg2, %arg2 : i32
    scf.yield %arg4 : f32
  }
  return %0 : f32
}
func.func @main() -> f32 {
  %cst = arith.constant 0.000000e+00 : f32
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %0 = call @f(%cst, %c1_i32, %c0_i32) : (f32, i32, i32) -> f32
  return %0 : f32
}
//
// output| module {
// output|   func.func @f(%arg0: f32, %arg1: i32, %arg2: i32) -> f32 {
// output|     %0 = arith.floordivsi %arg2, %arg2 : i32
// output|     %1 = scf.for %arg3 = %arg1 to %arg2 step %arg1 iter_args(%arg4 = %arg0) -> (f32) : i32 {
// output|       scf.yield %arg4 : f32
// output|     }
// output|     return %1 : f32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,9 +1,9 @@
// detail|  module {
// detail|    func.func @f(%arg0: f32, %arg1: i32, %arg2: i32) -> f32 {
// detail| -    %0 = scf.for %arg3 = %arg1 to %arg2 step %arg1 iter_args(%arg4 = %arg0) -> (f32) : i32 {
// detail| -      %1 = arith.floordivsi %arg2, %arg2 : i32
// detail| +    %0 = arith.floordivsi %arg2, %arg2 : i32
// detail| +    %1 = scf.for %arg3 = %arg1 to %arg2 step %arg1 iter_args(%arg4 = %arg0) -> (f32) : i32 {
// detail|        scf.yield %arg4 : f32
// detail|      }
// detail| -    return %0 : f32
// detail| +    return %1 : f32
// detail|    }
// detail|  }
