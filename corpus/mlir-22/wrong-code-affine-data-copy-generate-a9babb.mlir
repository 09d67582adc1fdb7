// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: out-of-bounds access in affine.load
// pass: affine-data-copy-generate
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: f
// input: 0
// input: [[0]]
// expected: defined behaviour
// actual: new undefined behaviour: out-of-bounds access in affine.load
// signature: out-of-bounds access
// involves: affine.store
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: index, %arg1: memref<1x1xindex>) {
  affine.store %arg0, %arg1[(symbol(%arg0) floordiv 6) * 8, 0] : memref<1x1xindex>
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<1x1xindex>
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  memref.store %c0_0, %alloc[%c0_1, %c0_2] : memref<1x1xindex>
  call @f(%c0, %alloc) : (index, memref<1x1xindex>) -> ()
  return
}
//
// output| #map = affine_map<()[s0] -> ((s0 floordiv 6) * 8)>
// output| #map1 = affine_map<()[s0] -> (0)>
// output| #map2 = affine_map<()[s0] -> ((s0 * 4) floordiv 3 - 6)>
// output| #map3 = affine_map<()[s0] -> ((s0 * 4) floordiv 3 + 1)>
// output| module {
// output|   func.func @f(%arg0: index, %arg1: memref<1x1xindex>) {
// output|     %c0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %c0_0 = arith.constant 0 : index
// output|     %c0_1 = arith.constant 0 : index
// output|     %alloc = memref.alloc() : memref<1x1xindex, 1>
// output|     %0 = affine.apply #map()[%arg0]
// output|     %1 = affine.apply #map1()[%arg0]
// output|     affine.store %arg0, %alloc[(symbol(%arg0) floordiv 6) * 8, 0] : memref<1x1xindex, 1>
// output|     affine.for %arg2 = #map2()[%arg0] to #map3()[%arg0] {
// output|       %2 = affine.load %alloc[%arg2, 0] : memref<1x1xindex, 1>
// output|       affine.store %2, %arg1[%arg2, 0] : memref<1x1xindex>
// output|     }
// output|     memref.dealloc %alloc : memref<1x1xindex, 1>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,22 @@
// detail| +#map = affine_map<()[s0] -> ((s0 floordiv 6) * 8)>
// detail| +#map1 = affine_map<()[s0] -> (0)>
// detail| +#map2 = affine_map<()[s0] -> ((s0 * 4) floordiv 3 - 6)>
// detail| +#map3 = affine_map<()[s0] -> ((s0 * 4) floordiv 3 + 1)>
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: memref<1x1xindex>) {
// detail| -    affine.store %arg0, %arg1[(symbol(%arg0) floordiv 6) * 8, 0] : memref<1x1xindex>
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c0_1 = arith.constant 0 : index
// detail| +    %alloc = memref.alloc() : memref<1x1xindex, 1>
// detail| +    %0 = affine.apply #map()[%arg0]
// detail| +    %1 = affine.apply #map1()[%arg0]
// detail| +    affine.store %arg0, %alloc[(symbol(%arg0) floordiv 6) * 8, 0] : memref<1x1xindex, 1>
// detail| +    affine.for %arg2 = #map2()[%arg0] to #map3()[%arg0] {
// detail| +      %2 = affine.load %alloc[%arg2, 0] : memref<1x1xindex, 1>
// detail| +      affine.store %2, %arg1[%arg2, 0] : memref<1x1xindex>
// detail| +    }
// detail| +    memref.dealloc %alloc : memref<1x1xindex, 1>
// detail|      return
// detail|    }
// detail|  }
