// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: use after free in affine.store
// pass: affine-data-copy-generate
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: f
// input: [0]
// input: 0
// expected: defined behaviour
// actual: new undefined behaviour: use after free in affine.store
// signature: use after free
// involves: affine.store
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.store %arg1, %arg0[0] : memref<1xi32>
  memref.dealloc %arg0 : memref<1xi32>
  return
}
func.func @main() {
  %alloc = memref.alloc() : memref<1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0] : memref<1xi32>
  %c0_i32_0 = arith.constant 0 : i32
  call @f(%alloc, %c0_i32_0) : (memref<1xi32>, i32) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
// output|     %c0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %c0_0 = arith.constant 0 : index
// output|     %c0_1 = arith.constant 0 : index
// output|     %alloc = memref.alloc() : memref<1xi32, 1>
// output|     affine.store %arg1, %alloc[0] : memref<1xi32, 1>
// output|     memref.dealloc %arg0 : memref<1xi32>
// output|     %0 = affine.load %alloc[0] : memref<1xi32, 1>
// output|     affine.store %0, %arg0[0] : memref<1xi32>
// output|     memref.dealloc %alloc : memref<1xi32, 1>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,15 @@
// detail|  module {
// detail|    func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
// detail| -    affine.store %arg1, %arg0[0] : memref<1xi32>
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c0_1 = arith.constant 0 : index
// detail| +    %alloc = memref.alloc() : memref<1xi32, 1>
// detail| +    affine.store %arg1, %alloc[0] : memref<1xi32, 1>
// detail|      memref.dealloc %arg0 : memref<1xi32>
// detail| +    %0 = affine.load %alloc[0] : memref<1xi32, 1>
// detail| +    affine.store %0, %arg0[0] : memref<1xi32>
// detail| +    memref.dealloc %alloc : memref<1xi32, 1>
// detail|      return
// detail|    }
// detail|  }
