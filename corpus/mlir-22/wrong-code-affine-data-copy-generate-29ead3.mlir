// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [[[0]]], got [[[poison]]]
// pass: affine-data-copy-generate
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: f
// input: [[[0]]]
// expected: [[[0]]]
// actual: [[[poison]]]
// signature: poison
// involves: affine.store affine.vector_load
// seen-with: affine-data-copy-generate affine.for affine.store affine.vector_load vector.extract
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<1x1x1xi32>) {
  affine.for %arg1 = 1 to 3 {
    %0 = affine.vector_load %arg0[0, 0, 0] : memref<1x1x1xi32>, vector<1xi32>
    %1 = vector.extract %0[0] : i32 from vector<1xi32>
    affine.store %1, %arg0[0, 0, 0] : memref<1x1x1xi32>
  }
  return
}
func.func @main() {
  %alloc = memref.alloc() : memref<1x1x1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0, %c0_0, %c0_1] : memref<1x1x1xi32>
  call @f(%alloc) : (memref<1x1x1xi32>) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: memref<1x1x1xi32>) {
// output|     %c0 = arith.constant 0 : index
// output|     %c0_0 = arith.constant 0 : index
// output|     %c0_1 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %c0_2 = arith.constant 0 : index
// output|     %c0_3 = arith.constant 0 : index
// output|     %alloc = memref.alloc() : memref<1x1x1xi32, 1>
// output|     affine.for %arg1 = 1 to 3 {
// output|       %1 = affine.vector_load %alloc[0, 0, 0] : memref<1x1x1xi32, 1>, vector<1xi32>
// output|       %2 = vector.extract %1[0] : i32 from vector<1xi32>
// output|       affine.store %2, %alloc[0, 0, 0] : memref<1x1x1xi32, 1>
// output|     }
// output|     %0 = affine.load %alloc[0, 0, 0] : memref<1x1x1xi32, 1>
// output|     affine.store %0, %arg0[0, 0, 0] : memref<1x1x1xi32>
// output|     memref.dealloc %alloc : memref<1x1x1xi32, 1>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,10 +1,20 @@
// detail|  module {
// detail|    func.func @f(%arg0: memref<1x1x1xi32>) {
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c0_1 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c0_2 = arith.constant 0 : index
// detail| +    %c0_3 = arith.constant 0 : index
// detail| +    %alloc = memref.alloc() : memref<1x1x1xi32, 1>
// detail|      affine.for %arg1 = 1 to 3 {
// detail| -      %0 = affine.vector_load %arg0[0, 0, 0] : memref<1x1x1xi32>, vector<1xi32>
// detail| -      %1 = vector.extract %0[0] : i32 from vector<1xi32>
// detail| -      affine.store %1, %arg0[0, 0, 0] : memref<1x1x1xi32>
// detail| +      %1 = affine.vector_load %alloc[0, 0, 0] : memref<1x1x1xi32, 1>, vector<1xi32>
// detail| +      %2 = vector.extract %1[0] : i32 from vector<1xi32>
// detail| +      affine.store %2, %alloc[0, 0, 0] : memref<1x1x1xi32, 1>
// detail|      }
// detail| +    %0 = affine.load %alloc[0, 0, 0] : memref<1x1x1xi32, 1>
// detail| +    affine.store %0, %arg0[0, 0, 0] : memref<1x1x1xi32>
// detail| +    memref.dealloc %alloc : memref<1x1x1xi32, 1>
// detail|      return
// detail|    }
// detail|  }
