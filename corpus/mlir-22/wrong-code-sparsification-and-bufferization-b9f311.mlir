// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: data race in memref.copy
// pass: sparsification-and-bufferization
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sparsification-and-bufferization)
// entry: f
// input: [0, 0]
// input: [0, 0]
// input: 2
// input: 1
// input: 0
// expected: defined behaviour
// actual: new undefined behaviour: data race in memref.copy
// signature: data race
// involves: scf.forall
// ops: 9
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sparsification-and-bufferization)'

func.func @f(%arg0: memref<2xi32>, %arg1: tensor<2xi32>, %arg2: index, %arg3: index, %arg4: index) {
  scf.parallel (%arg5) = (%arg4) to (%arg2) step (%arg3) {
    %0 = scf.forall (%arg6) in (%arg5) shared_outs(%arg7 = %arg1) -> (tensor<2xi32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg7 into %arg7[%arg6] [2] [1] : tensor<2xi32> into tensor<2xi32>
      }
    }
    %extracted = tensor.extract %0[%arg5] : tensor<2xi32>
    memref.store %extracted, %arg0[%arg5] : memref<2xi32>
  }
  return
}
func.func @main() {
  %alloc = memref.alloc() : memref<2xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0] : memref<2xi32>
  %c0_i32_0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  memref.store %c0_i32_0, %alloc[%c1] : memref<2xi32>
  %cst = arith.constant dense<0> : tensor<2xi32>
  %c2 = arith.constant 2 : index
  %c1_1 = arith.constant 1 : index
  %c0_2 = arith.constant 0 : index
  call @f(%alloc, %cst, %c2, %c1_1, %c0_2) : (memref<2xi32>, tensor<2xi32>, index, index, index) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: index, %arg3: index, %arg4: index) {
// output|     scf.parallel (%arg5) = (%arg4) to (%arg2) step (%arg3) {
// output|       scf.forall (%arg6) in (%arg5) {
// output|         %subview = memref.subview %arg1[%arg6] [2] [1] : memref<2xi32> to memref<2xi32, strided<[1], offset: ?>>
// output|         memref.copy %arg1, %subview : memref<2xi32> to memref<2xi32, strided<[1], offset: ?>>
// output|         scf.forall.in_parallel {
// output|         }
// output|       }
// output|       %0 = memref.load %arg1[%arg5] : memref<2xi32>
// output|       memref.store %0, %arg0[%arg5] : memref<2xi32>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,13 +1,14 @@
// detail|  module {
// detail| -  func.func @f(%arg0: memref<2xi32>, %arg1: tensor<2xi32>, %arg2: index, %arg3: index, %arg4: index) {
// detail| +  func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: index, %arg3: index, %arg4: index) {
// detail|      scf.parallel (%arg5) = (%arg4) to (%arg2) step (%arg3) {
// detail| -      %0 = scf.forall (%arg6) in (%arg5) shared_outs(%arg7 = %arg1) -> (tensor<2xi32>) {
// detail| +      scf.forall (%arg6) in (%arg5) {
// detail| +        %subview = memref.subview %arg1[%arg6] [2] [1] : memref<2xi32> to memref<2xi32, strided<[1], offset: ?>>
// detail| +        memref.copy %arg1, %subview : memref<2xi32> to memref<2xi32, strided<[1], offset: ?>>
// detail|          scf.forall.in_parallel {
// detail| -          tensor.parallel_insert_slice %arg7 into %arg7[%arg6] [2] [1] : tensor<2xi32> into tensor<2xi32>
// detail|          }
// detail|        }
// detail| -      %extracted = tensor.extract %0[%arg5] : tensor<2xi32>
// detail| -      memref.store %extracted, %arg0[%arg5] : memref<2xi32>
// detail| +      %0 = memref.load %arg1[%arg5] : memref<2xi32>
// detail| +      memref.store %0, %arg0[%arg5] : memref<2xi32>
// detail|      }
// detail|      return
// detail|    }
