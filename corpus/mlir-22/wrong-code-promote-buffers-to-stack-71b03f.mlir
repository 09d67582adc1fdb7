// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected [0], got poison
// pass: promote-buffers-to-stack
// priority: low
// needs: exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(promote-buffers-to-stack))
// entry: f
// input: 0
// expected: [0]
// actual: poison
// signature: poison
// involves: !nested-memref memref.alloc
// seen-with: !nested-memref memref.alloc memref.alloca memref.load memref.store promote-buffers-to-stack
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(promote-buffers-to-stack))'

func.func @f(%arg0: i32) -> memref<i32> {
  %alloca = memref.alloca() : memref<memref<i32>>
  %alloc = memref.alloc() : memref<i32>
  memref.store %arg0, %alloc[] : memref<i32>
  memref.store %alloc, %alloca[] : memref<memref<i32>>
  %0 = memref.load %alloca[] : memref<memref<i32>>
  return %0 : memref<i32>
}
func.func @main() -> memref<i32> {
  %c0_i32 = arith.constant 0 : i32
  %0 = call @f(%c0_i32) : (i32) -> memref<i32>
  return %0 : memref<i32>
}
//
// output| module {
// output|   func.func @f(%arg0: i32) -> memref<i32> {
// output|     %alloca = memref.alloca() : memref<memref<i32>>
// output|     %alloca_0 = memref.alloca() : memref<i32>
// output|     memref.store %arg0, %alloca_0[] : memref<i32>
// output|     memref.store %alloca_0, %alloca[] : memref<memref<i32>>
// output|     %0 = memref.load %alloca[] : memref<memref<i32>>
// output|     return %0 : memref<i32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,9 +1,9 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32) -> memref<i32> {
// detail|      %alloca = memref.alloca() : memref<memref<i32>>
// detail| -    %alloc = memref.alloc() : memref<i32>
// detail| -    memref.store %arg0, %alloc[] : memref<i32>
// detail| -    memref.store %alloc, %alloca[] : memref<memref<i32>>
// detail| +    %alloca_0 = memref.alloca() : memref<i32>
// detail| +    memref.store %arg0, %alloca_0[] : memref<i32>
// detail| +    memref.store %alloca_0, %alloca[] : memref<memref<i32>>
// detail|      %0 = memref.load %alloca[] : memref<memref<i32>>
// detail|      return %0 : memref<i32>
// detail|    }
