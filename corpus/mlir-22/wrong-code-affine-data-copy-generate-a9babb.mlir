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
// input: [[[[0]]]]
// input: 0
// input: 0
// expected: defined behaviour
// actual: new undefined behaviour: out-of-bounds access in affine.load
// signature: out-of-bounds access
// involves: affine.store
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<1x1x1x1xi32>, %arg1: i32, %arg2: index) {
  affine.store %arg1, %arg0[0, 0, (%arg2 floordiv 4) * 4, 0] : memref<1x1x1x1xi32>
  return
}
func.func @main() {
  %alloc = memref.alloc() : memref<1x1x1x1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0, %c0_0, %c0_1, %c0_2] : memref<1x1x1x1xi32>
  %c0_i32_3 = arith.constant 0 : i32
  %c0_4 = arith.constant 0 : index
  call @f(%alloc, %c0_i32_3, %c0_4) : (memref<1x1x1x1xi32>, i32, index) -> ()
  return
}
//
// output| #map = affine_map<(d0) -> (0)>
// output| #map1 = affine_map<(d0) -> ((d0 floordiv 4) * 4)>
// output| #map2 = affine_map<()[s0] -> (s0 - 3)>
// output| #map3 = affine_map<()[s0] -> (s0 + 1)>
// output| module {
// output|   func.func @f(%arg0: memref<1x1x1x1xi32>, %arg1: i32, %arg2: index) {
// output|     %c0 = arith.constant 0 : index
// output|     %c0_0 = arith.constant 0 : index
// output|     %c0_1 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %c0_2 = arith.constant 0 : index
// output|     %c0_3 = arith.constant 0 : index
// output|     %alloc = memref.alloc() : memref<1x1x1x1xi32, 1>
// output|     %0 = affine.apply #map(%arg2)
// output|     %1 = affine.apply #map(%arg2)
// output|     %2 = affine.apply #map1(%arg2)
// output|     %3 = affine.apply #map(%arg2)
// output|     affine.store %arg1, %alloc[0, 0, (symbol(%arg2) floordiv 4) * 4, 0] : memref<1x1x1x1xi32, 1>
// output|     affine.for %arg3 = #map2()[%arg2] to #map3()[%arg2] {
// output|       %4 = affine.load %alloc[0, 0, %arg3, 0] : memref<1x1x1x1xi32, 1>
// output|       affine.store %4, %arg0[0, 0, %arg3, 0] : memref<1x1x1x1xi32>
// output|     }
// output|     memref.dealloc %alloc : memref<1x1x1x1xi32, 1>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,26 @@
// detail| +#map = affine_map<(d0) -> (0)>
// detail| +#map1 = affine_map<(d0) -> ((d0 floordiv 4) * 4)>
// detail| +#map2 = affine_map<()[s0] -> (s0 - 3)>
// detail| +#map3 = affine_map<()[s0] -> (s0 + 1)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<1x1x1x1xi32>, %arg1: i32, %arg2: index) {
// detail| -    affine.store %arg1, %arg0[0, 0, (%arg2 floordiv 4) * 4, 0] : memref<1x1x1x1xi32>
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c0_1 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c0_2 = arith.constant 0 : index
// detail| +    %c0_3 = arith.constant 0 : index
// detail| +    %alloc = memref.alloc() : memref<1x1x1x1xi32, 1>
// detail| +    %0 = affine.apply #map(%arg2)
// detail| +    %1 = affine.apply #map(%arg2)
// detail| +    %2 = affine.apply #map1(%arg2)
// detail| +    %3 = affine.apply #map(%arg2)
// detail| +    affine.store %arg1, %alloc[0, 0, (symbol(%arg2) floordiv 4) * 4, 0] : memref<1x1x1x1xi32, 1>
// detail| +    affine.for %arg3 = #map2()[%arg2] to #map3()[%arg2] {
// detail| +      %4 = affine.load %alloc[0, 0, %arg3, 0] : memref<1x1x1x1xi32, 1>
// detail| +      affine.store %4, %arg0[0, 0, %arg3, 0] : memref<1x1x1x1xi32>
// detail| +    }
// detail| +    memref.dealloc %alloc : memref<1x1x1x1xi32, 1>
// detail|      return
// detail|    }
// detail|  }
