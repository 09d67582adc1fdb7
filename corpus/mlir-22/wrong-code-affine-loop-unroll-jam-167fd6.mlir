// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: out-of-bounds access in vector.transfer_write
// pass: affine-loop-unroll-jam
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-unroll-jam))
// entry: f
// input: [0]
// input: 2
// input: [0]
// expected: defined behaviour
// actual: new undefined behaviour: out-of-bounds access in vector.transfer_write
// signature: out-of-bounds access
// involves: affine.for
// seen-with: affine-loop-unroll-jam affine.for vector.transfer_write
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-unroll-jam))'

func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: vector<1xi32>) {
  affine.for %arg3 = %arg1 to 1 {
    vector.transfer_write %arg2, %arg0[%arg3] : vector<1xi32>, memref<1xi32>
  }
  return
}
func.func @main() {
  %alloc = memref.alloc() : memref<1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0] : memref<1xi32>
  %c2 = arith.constant 2 : index
  %cst = arith.constant dense<0> : vector<1xi32>
  call @f(%alloc, %c2, %cst) : (memref<1xi32>, index, vector<1xi32>) -> ()
  return
}
//
// output| #map = affine_map<()[s0] -> (s0 + ((-s0 + 1) floordiv 4) * 4)>
// output| #map1 = affine_map<(d0) -> (d0 + 1)>
// output| #map2 = affine_map<(d0) -> (d0 + 2)>
// output| #map3 = affine_map<(d0) -> (d0 + 3)>
// output| module {
// output|   func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: vector<1xi32>) {
// output|     affine.for %arg3 = %arg1 to #map()[%arg1] step 4 {
// output|       vector.transfer_write %arg2, %arg0[%arg3] : vector<1xi32>, memref<1xi32>
// output|       %0 = affine.apply #map1(%arg3)
// output|       vector.transfer_write %arg2, %arg0[%0] : vector<1xi32>, memref<1xi32>
// output|       %1 = affine.apply #map2(%arg3)
// output|       vector.transfer_write %arg2, %arg0[%1] : vector<1xi32>, memref<1xi32>
// output|       %2 = affine.apply #map3(%arg3)
// output|       vector.transfer_write %arg2, %arg0[%2] : vector<1xi32>, memref<1xi32>
// output|     }
// output|     affine.for %arg3 = #map()[%arg1] to 1 {
// output|       vector.transfer_write %arg2, %arg0[%arg3] : vector<1xi32>, memref<1xi32>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,19 @@
// detail| +#map = affine_map<()[s0] -> (s0 + ((-s0 + 1) floordiv 4) * 4)>
// detail| +#map1 = affine_map<(d0) -> (d0 + 1)>
// detail| +#map2 = affine_map<(d0) -> (d0 + 2)>
// detail| +#map3 = affine_map<(d0) -> (d0 + 3)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: vector<1xi32>) {
// detail| -    affine.for %arg3 = %arg1 to 1 {
// detail| +    affine.for %arg3 = %arg1 to #map()[%arg1] step 4 {
// detail| +      vector.transfer_write %arg2, %arg0[%arg3] : vector<1xi32>, memref<1xi32>
// detail| +      %0 = affine.apply #map1(%arg3)
// detail| +      vector.transfer_write %arg2, %arg0[%0] : vector<1xi32>, memref<1xi32>
// detail| +      %1 = affine.apply #map2(%arg3)
// detail| +      vector.transfer_write %arg2, %arg0[%1] : vector<1xi32>, memref<1xi32>
// detail| +      %2 = affine.apply #map3(%arg3)
// detail| +      vector.transfer_write %arg2, %arg0[%2] : vector<1xi32>, memref<1xi32>
// detail| +    }
// detail| +    affine.for %arg3 = #map()[%arg1] to 1 {
// detail|        vector.transfer_write %arg2, %arg0[%arg3] : vector<1xi32>, memref<1xi32>
// detail|      }
// detail|      return
