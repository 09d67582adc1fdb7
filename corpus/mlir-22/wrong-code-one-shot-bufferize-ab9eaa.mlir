// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: data race in memref.store
// pass: one-shot-bufferize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(one-shot-bufferize)
// entry: f
// input: [[0, 0], [0, 0], [0, 0]]
// input: 0
// input: [0, 0]
// input: 2
// input: 1
// input: 0
// expected: defined behaviour
// actual: new undefined behaviour: data race in memref.store
// signature: data race
// involves: tensor.insert tensor.insert_slice
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(one-shot-bufferize)'

func.func @f(%arg0: tensor<3x2xi32>, %arg1: i32, %arg2: tensor<2xi32>, %arg3: index, %arg4: index, %arg5: index) {
  %inserted_slice = tensor.insert_slice %arg2 into %arg0[%arg3, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<3x2xi32>
  scf.parallel (%arg6, %arg7) = (%arg5, %arg5) to (%arg3, %arg3) step (%arg4, %arg4) {
    %inserted = tensor.insert %arg1 into %inserted_slice[%arg6, %arg5] : tensor<3x2xi32>
  }
  return
}
func.func @main() {
  %cst = arith.constant dense<0> : tensor<3x2xi32>
  %c0_i32 = arith.constant 0 : i32
  %cst_0 = arith.constant dense<0> : tensor<2xi32>
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  call @f(%cst, %c0_i32, %cst_0, %c2, %c1, %c0) : (tensor<3x2xi32>, i32, tensor<2xi32>, index, index, index) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: tensor<3x2xi32>, %arg1: i32, %arg2: tensor<2xi32>, %arg3: index, %arg4: index, %arg5: index) {
// output|     %0 = bufferization.to_buffer %arg2 : tensor<2xi32> to memref<2xi32, strided<[?], offset: ?>>
// output|     %1 = bufferization.to_buffer %arg0 : tensor<3x2xi32> to memref<3x2xi32, strided<[?, ?], offset: ?>>
// output|     %alloc = memref.alloc() {alignment = 64 : i64} : memref<3x2xi32>
// output|     memref.copy %1, %alloc : memref<3x2xi32, strided<[?, ?], offset: ?>> to memref<3x2xi32>
// output|     %subview = memref.subview %alloc[%arg3, 0] [1, 2] [1, 1] : memref<3x2xi32> to memref<2xi32, strided<[1], offset: ?>>
// output|     memref.copy %0, %subview : memref<2xi32, strided<[?], offset: ?>> to memref<2xi32, strided<[1], offset: ?>>
// output|     scf.parallel (%arg6, %arg7) = (%arg5, %arg5) to (%arg3, %arg3) step (%arg4, %arg4) {
// output|       memref.store %arg1, %alloc[%arg6, %arg5] : memref<3x2xi32>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,13 @@
// detail|  module {
// detail|    func.func @f(%arg0: tensor<3x2xi32>, %arg1: i32, %arg2: tensor<2xi32>, %arg3: index, %arg4: index, %arg5: index) {
// detail| -    %inserted_slice = tensor.insert_slice %arg2 into %arg0[%arg3, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<3x2xi32>
// detail| +    %0 = bufferization.to_buffer %arg2 : tensor<2xi32> to memref<2xi32, strided<[?], offset: ?>>
// detail| +    %1 = bufferization.to_buffer %arg0 : tensor<3x2xi32> to memref<3x2xi32, strided<[?, ?], offset: ?>>
// detail| +    %alloc = memref.alloc() {alignment = 64 : i64} : memref<3x2xi32>
// detail| +    memref.copy %1, %alloc : memref<3x2xi32, strided<[?, ?], offset: ?>> to memref<3x2xi32>
// detail| +    %subview = memref.subview %alloc[%arg3, 0] [1, 2] [1, 1] : memref<3x2xi32> to memref<2xi32, strided<[1], offset: ?>>
// detail| +    memref.copy %0, %subview : memref<2xi32, strided<[?], offset: ?>> to memref<2xi32, strided<[1], offset: ?>>
// detail|      scf.parallel (%arg6, %arg7) = (%arg5, %arg5) to (%arg3, %arg3) step (%arg4, %arg4) {
// detail| -      %inserted = tensor.insert %arg1 into %inserted_slice[%arg6, %arg5] : tensor<3x2xi32>
// detail| +      memref.store %arg1, %alloc[%arg6, %arg5] : memref<3x2xi32>
// detail|      }
// detail|      return
// detail|    }
