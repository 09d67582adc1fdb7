// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: out-of-bounds access in affine.store
// pass: affine-loop-unroll
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-unroll))
// entry: f
// input: [0]
// input: 0
// input: 0
// expected: defined behaviour
// actual: new undefined behaviour: out-of-bounds access in affine.store
// signature: out-of-bounds access
// involves: affine.for
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-unroll))'

func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: i32) {
  affine.for %arg3 = 1 to %arg1 {
    affine.store %arg2, %arg0[1] : memref<1xi32>
  }
  return
}
func.func @main() {
  %alloc = memref.alloc() : memref<1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0] : memref<1xi32>
  %c0_0 = arith.constant 0 : index
  %c0_i32_1 = arith.constant 0 : i32
  call @f(%alloc, %c0_0, %c0_i32_1) : (memref<1xi32>, index, i32) -> ()
  return
}
//
// output| #map = affine_map<()[s0] -> (((s0 - 1) floordiv 4) * 4 + 1)>
// output| module {
// output|   func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: i32) {
// output|     affine.for %arg3 = 1 to #map()[%arg1] step 4 {
// output|       affine.store %arg2, %arg0[1] : memref<1xi32>
// output|       affine.store %arg2, %arg0[1] : memref<1xi32>
// output|       affine.store %arg2, %arg0[1] : memref<1xi32>
// output|       affine.store %arg2, %arg0[1] : memref<1xi32>
// output|     }
// output|     affine.for %arg3 = #map()[%arg1] to %arg1 {
// output|       affine.store %arg2, %arg0[1] : memref<1xi32>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,13 @@
// detail| +#map = affine_map<()[s0] -> (((s0 - 1) floordiv 4) * 4 + 1)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: i32) {
// detail| -    affine.for %arg3 = 1 to %arg1 {
// detail| +    affine.for %arg3 = 1 to #map()[%arg1] step 4 {
// detail| +      affine.store %arg2, %arg0[1] : memref<1xi32>
// detail| +      affine.store %arg2, %arg0[1] : memref<1xi32>
// detail| +      affine.store %arg2, %arg0[1] : memref<1xi32>
// detail| +      affine.store %arg2, %arg0[1] : memref<1xi32>
// detail| +    }
// detail| +    affine.for %arg3 = #map()[%arg1] to %arg1 {
// detail|        affine.store %arg2, %arg0[1] : memref<1xi32>
// detail|      }
// detail|      return
