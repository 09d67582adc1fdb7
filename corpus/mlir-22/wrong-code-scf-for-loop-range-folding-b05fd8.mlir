// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: a loop step is not positive in scf.for
// pass: scf-for-loop-range-folding
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-for-loop-range-folding)
// entry: f
// input: 0
// input: 1
// expected: defined behaviour
// actual: new undefined behaviour: a loop step is not positive in scf.for
// signature: a loop step is not positive
// involves: arith.muli
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-for-loop-range-folding)'

func.func @f(%arg0: i32, %arg1: i32) -> i32 {
  %0 = scf.for %arg2 = %arg0 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (i32) : i32 {
    %1 = arith.muli %arg2, %arg0 : i32
    scf.yield %arg0 : i32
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
// output|     %0 = arith.muli %arg0, %arg0 : i32
// output|     %1 = arith.muli %arg1, %arg0 : i32
// output|     %2 = arith.muli %arg1, %arg0 : i32
// output|     %3 = scf.for %arg2 = %0 to %1 step %2 iter_args(%arg3 = %arg0) -> (i32) : i32 {
// output|       scf.yield %arg0 : i32
// output|     }
// output|     return %3 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,9 +1,11 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32, %arg1: i32) -> i32 {
// detail| -    %0 = scf.for %arg2 = %arg0 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (i32) : i32 {
// detail| -      %1 = arith.muli %arg2, %arg0 : i32
// detail| +    %0 = arith.muli %arg0, %arg0 : i32
// detail| +    %1 = arith.muli %arg1, %arg0 : i32
// detail| +    %2 = arith.muli %arg1, %arg0 : i32
// detail| +    %3 = scf.for %arg2 = %0 to %1 step %2 iter_args(%arg3 = %arg0) -> (i32) : i32 {
// detail|        scf.yield %arg0 : i32
// detail|      }
// detail| -    return %0 : i32
// detail| +    return %3 : i32
// detail|    }
// detail|  }
