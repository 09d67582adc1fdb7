// irsmith-finding: 1
// RUN: irsmith check %s --inject division-hoisted --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: division by zero or by poison in arith.divui
// pass: loop-invariant-code-motion
// version: irsmith 0.1.0
// inject: division-hoisted
// oracle: passes
// pipeline: builtin.module(loop-invariant-code-motion)
// entry: f
// input: 0
// input: 0
// expected: defined behaviour
// actual: new undefined behaviour: division by zero or by poison in arith.divui
// signature: division by zero or by poison
// involves: arith.divui
// ops: 5
// reproduce: irsmith check FILE --pipeline 'builtin.module(loop-invariant-code-motion)' --inject division-hoisted

#map = affine_map<()[s0] -> (0)>
func.func @f(%arg0: index, %arg1: i32) {
  affine.for %arg2 = #map()[%arg0] to 0 {
    %0 = arith.divui %arg1, %arg1 : i32
  }
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  call @f(%c0, %c0_i32) : (index, i32) -> ()
  return
}
//
// output| #map = affine_map<()[s0] -> (0)>
// output| module {
// output|   func.func @f(%arg0: index, %arg1: i32) {
// output|     %0 = arith.divui %arg1, %arg1 : i32
// output|     affine.for %arg2 = #map()[%arg0] to 0 {
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,8 @@
// detail|  #map = affine_map<()[s0] -> (0)>
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: i32) {
// detail| +    %0 = arith.divui %arg1, %arg1 : i32
// detail|      affine.for %arg2 = #map()[%arg0] to 0 {
// detail| -      %0 = arith.divui %arg1, %arg1 : i32
// detail|      }
// detail|      return
// detail|    }
