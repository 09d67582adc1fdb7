// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: division by zero or by poison in arith.remui
// pass: loop-invariant-code-motion
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(loop-invariant-code-motion)
// entry: f
// input: 0
// input: 1
// expected: defined behaviour
// actual: new undefined behaviour: division by zero or by poison in arith.remui
// signature: division by zero or by poison
// involves: arith.remui
// seen-with: arith.remui loop-invariant-code-motion scf.for
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(loop-invariant-code-motion)'

func.func @f(%arg0: i32, %arg1: i32) {
  scf.for %arg2 = %arg0 to %arg0 step %arg1 : i32 {
    %0 = arith.remui %arg0, %arg0 : i32
  }
  return
}
func.func @main() {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  call @f(%c0_i32, %c1_i32) : (i32, i32) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: i32, %arg1: i32) {
// output|     %0 = arith.remui %arg0, %arg0 : i32
// output|     scf.for %arg2 = %arg0 to %arg0 step %arg1 : i32 {
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,7 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32, %arg1: i32) {
// detail| +    %0 = arith.remui %arg0, %arg0 : i32
// detail|      scf.for %arg2 = %arg0 to %arg0 step %arg1 : i32 {
// detail| -      %0 = arith.remui %arg0, %arg0 : i32
// detail|      }
// detail|      return
// detail|    }
