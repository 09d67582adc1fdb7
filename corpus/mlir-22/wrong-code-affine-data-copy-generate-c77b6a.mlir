// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: memory of argument 1: expected [0], got [poison]
// pass: affine-data-copy-generate
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: f
// input: 0
// input: [0]
// input: 0
// expected: [0]
// actual: [poison]
// signature: poison
// involves: affine.store memref.store
// seen-with: affine-data-copy-generate affine.store memref.store
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: i32, %arg1: memref<1xi32>, %arg2: index) {
  affine.store %arg0, %arg1[0] : memref<1xi32>
  memref.store %arg0, %arg1[%arg2] : memref<1xi32>
  return
}
func.func @main() {
  %c0_i32 = arith.constant 0 : i32
  %alloc = memref.alloc() : memref<1xi32>
  %c0_i32_0 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  memref.store %c0_i32_0, %alloc[%c0] : memref<1xi32>
  %c0_1 = arith.constant 0 : index
  call @f(%c0_i32, %alloc, %c0_1) : (i32, memref<1xi32>, index) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: i32, %arg1: memref<1xi32>, %arg2: index) {
// output|     %c0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %c0_0 = arith.constant 0 : index
// output|     %c0_1 = arith.constant 0 : index
// output|     %alloc = memref.alloc() : memref<1xi32, 1>
// output|     affine.store %arg0, %arg1[0] : memref<1xi32>
// output|     memref.store %arg0, %arg1[%arg2] : memref<1xi32>
// output|     %0 = affine.load %alloc[0] : memref<1xi32, 1>
// output|     affine.store %0, %arg1[0] : memref<1xi32>
// output|     memref.dealloc %alloc : memref<1xi32, 1>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,15 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32, %arg1: memref<1xi32>, %arg2: index) {
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c0_1 = arith.constant 0 : index
// detail| +    %alloc = memref.alloc() : memref<1xi32, 1>
// detail|      affine.store %arg0, %arg1[0] : memref<1xi32>
// detail|      memref.store %arg0, %arg1[%arg2] : memref<1xi32>
// detail| +    %0 = affine.load %alloc[0] : memref<1xi32, 1>
// detail| +    affine.store %0, %arg1[0] : memref<1xi32>
// detail| +    memref.dealloc %alloc : memref<1xi32, 1>
// detail|      return
// detail|    }
// detail|  }
