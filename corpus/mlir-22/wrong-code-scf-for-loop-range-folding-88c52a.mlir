// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: control flow depends on poison in scf.for
// pass: scf-for-loop-range-folding
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-for-loop-range-folding)
// entry: f
// input: -1
// input: 0.0
// input: 1
// expected: defined behaviour
// actual: new undefined behaviour: control flow depends on poison in scf.for
// signature: control flow depends on poison
// involves: arith.muli
// seen-with: arith.muli scf-for-loop-range-folding scf.for
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-for-loop-range-folding)'

func.func @f(%arg0: i32, %arg1: f32, %arg2: i32) -> f32 {
  %0 = scf.for %arg3 = %arg0 to %arg0 step %arg2 iter_args(%arg4 = %arg1) -> (f32) : i32 {
    %1 = arith.muli %arg0, %arg3 overflow<nuw> : i32
    scf.yield %arg4 : f32
  }
  return %0 : f32
}
func.func @main() -> f32 {
  %c-1_i32 = arith.constant -1 : i32
  %cst = arith.constant 0.000000e+00 : f32
  %c1_i32 = arith.constant 1 : i32
  %0 = call @f(%c-1_i32, %cst, %c1_i32) : (i32, f32, i32) -> f32
  return %0 : f32
}
//
// output| module {
// output|   func.func @f(%arg0: i32, %arg1: f32, %arg2: i32) -> f32 {
// output|     %0 = arith.muli %arg0, %arg0 overflow<nuw> : i32
// output|     %1 = arith.muli %arg0, %arg0 overflow<nuw> : i32
// output|     %2 = arith.muli %arg0, %arg2 overflow<nuw> : i32
// output|     %3 = scf.for %arg3 = %0 to %1 step %2 iter_args(%arg4 = %arg1) -> (f32) : i32 {
// output|       scf.yield %arg4 : f32
// output|     }
// output|     return %3 : f32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,9 +1,11 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32, %arg1: f32, %arg2: i32) -> f32 {
// detail| -    %0 = scf.for %arg3 = %arg0 to %arg0 step %arg2 iter_args(%arg4 = %arg1) -> (f32) : i32 {
// detail| -      %1 = arith.muli %arg0, %arg3 overflow<nuw> : i32
// detail| +    %0 = arith.muli %arg0, %arg0 overflow<nuw> : i32
// detail| +    %1 = arith.muli %arg0, %arg0 overflow<nuw> : i32
// detail| +    %2 = arith.muli %arg0, %arg2 overflow<nuw> : i32
// detail| +    %3 = scf.for %arg3 = %0 to %1 step %2 iter_args(%arg4 = %arg1) -> (f32) : i32 {
// detail|        scf.yield %arg4 : f32
// detail|      }
// detail| -    return %0 : f32
// detail| +    return %3 : f32
// detail|    }
// detail|  }
