// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: division by zero or by poison in affine.delinearize_index
// pass: affine-loop-coalescing
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// entry: f
// input: 2
// input: 1
// expected: defined behaviour
// actual: new undefined behaviour: division by zero or by poison in affine.delinearize_index
// signature: division by zero or by poison
// involves: scf.for
// seen-with: affine-loop-coalescing scf.for
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-coalescing))'

func.func @f(%arg0: index, %arg1: index) {
  scf.for %arg2 = %arg0 to %arg1 step %arg1 {
    scf.for %arg3 = %arg0 to %arg1 step %arg1 {
    }
  }
  return
}
func.func @main() {
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  call @f(%c2, %c1) : (index, index) -> ()
  return
}
//
// output| #map = affine_map<()[s0, s1] -> ((-s0 + s1) ceildiv s1)>
// output| #map1 = affine_map<()[s0, s1] -> (((-s0 + s1) ceildiv s1) * ((-s0 + s1) ceildiv s1))>
// output| #map2 = affine_map<(d0)[s0, s1] -> (d0 * s1 + s0)>
// output| module {
// output|   func.func @f(%arg0: index, %arg1: index) {
// output|     %0 = affine.apply #map()[%arg0, %arg1]
// output|     %c0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %1 = affine.apply #map()[%arg0, %arg1]
// output|     %c0_0 = arith.constant 0 : index
// output|     %c1_1 = arith.constant 1 : index
// output|     %2 = affine.apply #map()[%arg0, %arg1]
// output|     %3 = affine.apply #map1()[%arg0, %arg1]
// output|     scf.for %arg2 = %c0 to %3 step %c1 {
// output|       %4:2 = affine.delinearize_index %arg2 into (%0, %1) : index, index
// output|       %5 = affine.apply #map2(%4#1)[%arg0, %arg1]
// output|       %6 = affine.apply #map2(%4#0)[%arg0, %arg1]
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,20 @@
// detail| +#map = affine_map<()[s0, s1] -> ((-s0 + s1) ceildiv s1)>
// detail| +#map1 = affine_map<()[s0, s1] -> (((-s0 + s1) ceildiv s1) * ((-s0 + s1) ceildiv s1))>
// detail| +#map2 = affine_map<(d0)[s0, s1] -> (d0 * s1 + s0)>
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: index) {
// detail| -    scf.for %arg2 = %arg0 to %arg1 step %arg1 {
// detail| -      scf.for %arg3 = %arg0 to %arg1 step %arg1 {
// detail| -      }
// detail| +    %0 = affine.apply #map()[%arg0, %arg1]
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %1 = affine.apply #map()[%arg0, %arg1]
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c1_1 = arith.constant 1 : index
// detail| +    %2 = affine.apply #map()[%arg0, %arg1]
// detail| +    %3 = affine.apply #map1()[%arg0, %arg1]
// detail| +    scf.for %arg2 = %c0 to %3 step %c1 {
// detail| +      %4:2 = affine.delinearize_index %arg2 into (%0, %1) : index, index
// detail| +      %5 = affine.apply #map2(%4#1)[%arg0, %arg1]
// detail| +      %6 = affine.apply #map2(%4#0)[%arg0, %arg1]
// detail|      }
// detail|      return
// detail|    }
