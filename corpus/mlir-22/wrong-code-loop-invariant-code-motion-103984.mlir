// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: division by zero or by poison in arith.remui
// pass: loop-invariant-code-motion
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(loop-invariant-code-motion))
// entry: f
// input: 0
// input: 1
// expected: defined behaviour
// actual: new undefined behaviour: division by zero or by poison in arith.remui
// signature: division by zero or by poison
// involves: arith.remui
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(loop-invariant-code-motion))'

func.func @f(%arg0: i32, %arg1: i32) -> i32 {
  %0 = scf.for %arg2 = %arg1 to %arg0 step %arg1 iter_args(%arg3 = %arg0) -> (i32) : i32 {
    %1 = arith.remui %arg0, %arg0 : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}
func.func @main() -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = call @f(%c0_i32, %c1_i32) : (i32, i32) -> i32
  return %0 : i32
}
//
// output| module {
// output|   func.func @f(%arg0: i32, %arg1: i32) -> i32 {
// output|     %0 = arith.remui %arg0, %arg0 : i32
// output|     %1 = scf.for %arg2 = %arg1 to %arg0 step %arg1 iter_args(%arg3 = %arg0) -> (i32) : i32 {
// output|       scf.yield %0 : i32
// output|     }
// output|     return %1 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,9 +1,9 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32, %arg1: i32) -> i32 {
// detail| -    %0 = scf.for %arg2 = %arg1 to %arg0 step %arg1 iter_args(%arg3 = %arg0) -> (i32) : i32 {
// detail| -      %1 = arith.remui %arg0, %arg0 : i32
// detail| -      scf.yield %1 : i32
// detail| +    %0 = arith.remui %arg0, %arg0 : i32
// detail| +    %1 = scf.for %arg2 = %arg1 to %arg0 step %arg1 iter_args(%arg3 = %arg0) -> (i32) : i32 {
// detail| +      scf.yield %0 : i32
// detail|      }
// detail| -    return %0 : i32
// detail| +    return %1 : i32
// detail|    }
// detail|  }
