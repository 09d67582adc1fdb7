// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: data race in memref.store
// pass: one-shot-bufferize
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(one-shot-bufferize)
// entry: f
// input: 0
// expected: defined behaviour
// actual: new undefined behaviour: data race in memref.store
// signature: data race
// involves: tensor.from_elements tensor.insert
// seen-with: affine.parallel one-shot-bufferize tensor.from_elements tensor.insert
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(one-shot-bufferize)'

func.func @f(%arg0: i32) -> i32 {
  %from_elements = tensor.from_elements %arg0, %arg0, %arg0 : tensor<3xi32>
  %0 = affine.parallel (%arg1, %arg2) = (0, 0) to (4, 3) step (1, 2) reduce ("ori") -> (i32) {
    %inserted = tensor.insert %arg0 into %from_elements[%arg2] : tensor<3xi32>
    affine.yield %arg0 : i32
  }
  return %0 : i32
}
func.func @main() -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %0 = call @f(%c0_i32) : (i32) -> i32
  return %0 : i32
}
//
// output| module {
// output|   func.func @f(%arg0: i32) -> i32 {
// output|     %alloc = memref.alloc() {alignment = 64 : i64} : memref<3xi32>
// output|     %c0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %c2 = arith.constant 2 : index
// output|     memref.store %arg0, %alloc[%c0] : memref<3xi32>
// output|     memref.store %arg0, %alloc[%c1] : memref<3xi32>
// output|     memref.store %arg0, %alloc[%c2] : memref<3xi32>
// output|     %0 = affine.parallel (%arg1, %arg2) = (0, 0) to (4, 3) step (1, 2) reduce ("ori") -> (i32) {
// output|       memref.store %arg0, %alloc[%arg2] : memref<3xi32>
// output|       affine.yield %arg0 : i32
// output|     }
// output|     return %0 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,14 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32) -> i32 {
// detail| -    %from_elements = tensor.from_elements %arg0, %arg0, %arg0 : tensor<3xi32>
// detail| +    %alloc = memref.alloc() {alignment = 64 : i64} : memref<3xi32>
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c2 = arith.constant 2 : index
// detail| +    memref.store %arg0, %alloc[%c0] : memref<3xi32>
// detail| +    memref.store %arg0, %alloc[%c1] : memref<3xi32>
// detail| +    memref.store %arg0, %alloc[%c2] : memref<3xi32>
// detail|      %0 = affine.parallel (%arg1, %arg2) = (0, 0) to (4, 3) step (1, 2) reduce ("ori") -> (i32) {
// detail| -      %inserted = tensor.insert %arg0 into %from_elements[%arg2] : tensor<3xi32>
// detail| +      memref.store %arg0, %alloc[%arg2] : memref<3xi32>
// detail|        affine.yield %arg0 : i32
// detail|      }
// detail|      return %0 : i32
