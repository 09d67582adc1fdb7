// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected 7, got 0
// pass: affine-simplify-min-max
// pattern: SimplifyAffineMaxOp
// priority: low
// needs: extreme-constant
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-simplify-min-max))
// entry: f
// input: 0
// expected: 7
// actual: 0
// signature: value
// involves: affine.max
// seen-with: affine-simplify-min-max affine.max
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-simplify-min-max))'

#map = affine_map<()[s0, s1] -> (s0, s1, 7)>
func.func @f(%arg0: index) -> index {
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  %0 = affine.max #map()[%arg0, %c-9223372036854775808]
  return %0 : index
}
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %0 = call @f(%c0) : (index) -> index
  return %0 : index
}
//
// output| #map = affine_map<()[s0] -> ((-9223372036854775807 - 1), s0)>
// output| module {
// output|   func.func @f(%arg0: index) -> index {
// output|     %0 = affine.max #map()[%arg0]
// output|     return %0 : index
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,7 @@
// detail| -#map = affine_map<()[s0, s1] -> (s0, s1, 7)>
// detail| +#map = affine_map<()[s0] -> ((-9223372036854775807 - 1), s0)>
// detail|  module {
// detail|    func.func @f(%arg0: index) -> index {
// detail| -    %c-9223372036854775808 = arith.constant -9223372036854775808 : index
// detail| -    %0 = affine.max #map()[%arg0, %c-9223372036854775808]
// detail| +    %0 = affine.max #map()[%arg0]
// detail|      return %0 : index
// detail|    }
// detail|  }
