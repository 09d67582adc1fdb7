// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [[[[0]]], [[[0]]], [[[0]]]], got [[[[0]]], [[[poison]]], [[[poison]]]]
// pass: affine-data-copy-generate
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: f
// input: [[[[0]]], [[[0]]], [[[0]]]]
// input: 0
// input: 0
// expected: [[[[0]]], [[[0]]], [[[0]]]]
// actual: [[[[0]]], [[[poison]]], [[[poison]]]]
// signature: poison
// involves: affine.store
// seen-with: affine-data-copy-generate affine.store
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<3x1x1x1xi32>, %arg1: i32, %arg2: index) {
  affine.store %arg1, %arg0[symbol(%arg2) mod 3, 0, 0, 0] : memref<3x1x1x1xi32>
  return
}
func.func @main() {
  %alloc = memref.alloc() : memref<3x1x1x1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0, %c0_0, %c0_1, %c0_2] : memref<3x1x1x1xi32>
  %c0_i32_3 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %c0_4 = arith.constant 0 : index
  %c0_5 = arith.constant 0 : index
  %c0_6 = arith.constant 0 : index
  memref.store %c0_i32_3, %alloc[%c1, %c0_4, %c0_5, %c0_6] : memref<3x1x1x1xi32>
  %c0_i32_7 = arith.constant 0 : i32
  %c2 = arith.constant 2 : index
  %c0_8 = arith.constant 0 : index
  %c0_9 = arith.constant 0 : index
  %c0_10 = arith.constant 0 : index
  memref.store %c0_i32_7, %alloc[%c2, %c0_8, %c0_9, %c0_10] : memref<3x1x1x1xi32>
  %c0_i32_11 = arith.constant 0 : i32
  %c0_12 = arith.constant 0 : index
  call @f(%alloc, %c0_i32_11, %c0_12) : (memref<3x1x1x1xi32>, i32, index) -> ()
  return
}
//
// output| #map = affine_map<()[s0] -> (s0 mod 3)>
// output| #map1 = affine_map<()[s0] -> (0)>
// output| module {
// output|   func.func @f(%arg0: memref<3x1x1x1xi32>, %arg1: i32, %arg2: index) {
// output|     %c0 = arith.constant 0 : index
// output|     %c0_0 = arith.constant 0 : index
// output|     %c0_1 = arith.constant 0 : index
// output|     %c3 = arith.constant 3 : index
// output|     %c0_2 = arith.constant 0 : index
// output|     %c0_3 = arith.constant 0 : index
// output|     %alloc = memref.alloc() : memref<3x1x1x1xi32, 1>
// output|     %0 = affine.apply #map()[%arg2]
// output|     %1 = affine.apply #map1()[%arg2]
// output|     %2 = affine.apply #map1()[%arg2]
// output|     %3 = affine.apply #map1()[%arg2]
// output|     affine.store %arg1, %alloc[symbol(%arg2) mod 3, 0, 0, 0] : memref<3x1x1x1xi32, 1>
// output|     affine.for %arg3 = 0 to 3 {
// output|       %4 = affine.load %alloc[%arg3, 0, 0, 0] : memref<3x1x1x1xi32, 1>
// output|       affine.store %4, %arg0[%arg3, 0, 0, 0] : memref<3x1x1x1xi32>
// output|     }
// output|     memref.dealloc %alloc : memref<3x1x1x1xi32, 1>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,24 @@
// detail| +#map = affine_map<()[s0] -> (s0 mod 3)>
// detail| +#map1 = affine_map<()[s0] -> (0)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<3x1x1x1xi32>, %arg1: i32, %arg2: index) {
// detail| -    affine.store %arg1, %arg0[symbol(%arg2) mod 3, 0, 0, 0] : memref<3x1x1x1xi32>
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c0_1 = arith.constant 0 : index
// detail| +    %c3 = arith.constant 3 : index
// detail| +    %c0_2 = arith.constant 0 : index
// detail| +    %c0_3 = arith.constant 0 : index
// detail| +    %alloc = memref.alloc() : memref<3x1x1x1xi32, 1>
// detail| +    %0 = affine.apply #map()[%arg2]
// detail| +    %1 = affine.apply #map1()[%arg2]
// detail| +    %2 = affine.apply #map1()[%arg2]
// detail| +    %3 = affine.apply #map1()[%arg2]
// detail| +    affine.store %arg1, %alloc[symbol(%arg2) mod 3, 0, 0, 0] : memref<3x1x1x1xi32, 1>
// detail| +    affine.for %arg3 = 0 to 3 {
// detail| +      %4 = affine.load %alloc[%arg3, 0, 0, 0] : memref<3x1x1x1xi32, 1>
// detail| +      affine.store %4, %arg0[%arg3, 0, 0, 0] : memref<3x1x1x1xi32>
// detail| +    }
// detail| +    memref.dealloc %alloc : memref<3x1x1x1xi32, 1>
// detail|      return
// detail|    }
// detail|  }
