// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [0, 0, 0], got [poison, 0, 0]
// pass: affine-data-copy-generate
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: main
// input: [0, 0, 0]
// input: 0
// expected: [0, 0, 0]
// actual: [poison, 0, 0]
// signature: poison
// involves: affine.for
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @main(%arg0: memref<3xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 3 {
    memref.store %arg1, %arg0[%arg2] : memref<3xi32>
    affine.store %arg1, %arg0[0] : memref<3xi32>
  }
  return
}
//
// output| module {
// output|   func.func @main(%arg0: memref<3xi32>, %arg1: i32) {
// output|     %c0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %c0_0 = arith.constant 0 : index
// output|     %c0_1 = arith.constant 0 : index
// output|     %alloc = memref.alloc() : memref<1xi32, 1>
// output|     affine.for %arg2 = 0 to 3 {
// output|       memref.store %arg1, %arg0[%arg2] : memref<3xi32>
// output|       affine.store %arg1, %arg0[0] : memref<3xi32>
// output|     }
// output|     %0 = affine.load %alloc[0] : memref<1xi32, 1>
// output|     affine.store %0, %arg0[0] : memref<3xi32>
// output|     memref.dealloc %alloc : memref<1xi32, 1>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,9 +1,17 @@
// detail|  module {
// detail|    func.func @main(%arg0: memref<3xi32>, %arg1: i32) {
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c0_1 = arith.constant 0 : index
// detail| +    %alloc = memref.alloc() : memref<1xi32, 1>
// detail|      affine.for %arg2 = 0 to 3 {
// detail|        memref.store %arg1, %arg0[%arg2] : memref<3xi32>
// detail|        affine.store %arg1, %arg0[0] : memref<3xi32>
// detail|      }
// detail| +    %0 = affine.load %alloc[0] : memref<1xi32, 1>
// detail| +    affine.store %0, %arg0[0] : memref<3xi32>
// detail| +    memref.dealloc %alloc : memref<1xi32, 1>
// detail|      return
// detail|    }
// detail|  }
