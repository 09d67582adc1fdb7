// irsmith-finding: 1
// RUN: irsmith check %s --inject mod-below-zero --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected -2, got 0
// pass: lower-affine
// version: irsmith 0.1.0
// inject: mod-below-zero
// oracle: passes
// pipeline: builtin.module(lower-affine)
// entry: f
// input: -2
// input: 0
// expected: -2
// actual: 0
// signature: value
// involves: affine.if
// ops: 5
// reproduce: irsmith check FILE --pipeline 'builtin.module(lower-affine)' --inject mod-below-zero

#set = affine_set<()[s0, s1, s2] : (s2 mod 5 >= 0)>
func.func @f(%arg0: index, %arg1: index) -> index {
  %0 = affine.if #set()[%arg0, %arg1, %arg0] -> (index) {
    affine.yield %arg0 : index
  } else {
    affine.yield %arg1 : index
  }
  return %0 : index
}
func.func @main() -> index {
  %c-2 = arith.constant -2 : index
  %c0 = arith.constant 0 : index
  %0 = call @f(%c-2, %c0) : (index, index) -> index
  return %0 : index
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: index) -> index {
// output|     %c0 = arith.constant 0 : index
// output|     %true = arith.constant true
// output|     %c5 = arith.constant 5 : index
// output|     %0 = arith.remsi %arg0, %c5 : index
// output|     %1 = arith.cmpi sge, %0, %c0 : index
// output|     %2 = arith.andi %true, %1 : i1
// output|     %3 = scf.if %2 -> (index) {
// output|       scf.yield %arg0 : index
// output|     } else {
// output|       scf.yield %arg1 : index
// output|     }
// output|     return %3 : index
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,11 +1,16 @@
// detail| -#set = affine_set<()[s0, s1, s2] : (s2 mod 5 >= 0)>
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: index) -> index {
// detail| -    %0 = affine.if #set()[%arg0, %arg1, %arg0] -> (index) {
// detail| -      affine.yield %arg0 : index
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %true = arith.constant true
// detail| +    %c5 = arith.constant 5 : index
// detail| +    %0 = arith.remsi %arg0, %c5 : index
// detail| +    %1 = arith.cmpi sge, %0, %c0 : index
// detail| +    %2 = arith.andi %true, %1 : i1
// detail| +    %3 = scf.if %2 -> (index) {
// detail| +      scf.yield %arg0 : index
// detail|      } else {
// detail| -      affine.yield %arg1 : index
// detail| +      scf.yield %arg1 : index
// detail|      }
// detail| -    return %0 : index
// detail| +    return %3 : index
// detail|    }
// detail|  }
