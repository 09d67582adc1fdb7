// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparsification-and-bufferization)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true},convert-bufferization-to-memref,convert-linalg-to-loops,scf-forall-to-for,memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: new undefined behaviour: sizes or strides do not fit in memref.alloc
// pass: sparsification-and-bufferization
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(sparsification-and-bufferization)
// entry: f
// input: -4351
// input: [0]
// input: [0, 0]
// expected: defined behaviour
// actual: new undefined behaviour: sizes or strides do not fit in memref.alloc
// signature: sizes or strides do not fit
// involves: scf.forall tensor.pad
// ops: 9
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(sparsification-and-bufferization)'

func.func @f(%arg0: index, %arg1: tensor<1xindex>, %arg2: tensor<2xindex>) -> tensor<2xindex> {
  %0 = scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg2) -> (tensor<2xindex>) {
    %padded = tensor.pad %arg1 low[2] high[%arg0] {
    ^bb0(%arg5: index):
      tensor.yield %arg5 : index
    } : tensor<1xindex> to tensor<?xindex>
    %extracted = tensor.extract %padded[%arg3] : tensor<?xindex>
    %from_elements = tensor.from_elements %extracted, %arg3 : tensor<2xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %from_elements into %arg4[%arg3] [2] [1] : tensor<2xindex> into tensor<2xindex>
    }
  }
  return %0 : tensor<2xindex>
}
func.func @main() -> i64 {
  %c-4351 = arith.constant -4351 : index
  %cst = arith.constant dense<0> : tensor<1xindex>
  %cst_0 = arith.constant dense<0> : tensor<2xindex>
  %0 = call @f(%c-4351, %cst, %cst_0) : (index, tensor<1xindex>, tensor<2xindex>) -> tensor<2xindex>
  %c0 = arith.constant 0 : index
  %extracted = tensor.extract %0[%c0] : tensor<2xindex>
  %1 = arith.index_cast %extracted : index to i64
  return %1 : i64
}
//
// output| #map = affine_map<()[s0, s1, s2] -> (s0 + s1 + s2)>
// output| #map1 = affine_map<()[s0] -> (s0 + 3)>
// output| module {
// output|   func.func @f(%arg0: index, %arg1: memref<1xindex>, %arg2: memref<2xindex>) -> memref<2xindex> {
// output|     %c0 = arith.constant 0 : index
// output|     %dim = memref.dim %arg1, %c0 : memref<1xindex>
// output|     %c2 = arith.constant 2 : index
// output|     %0 = affine.apply #map()[%dim, %c2, %arg0]
// output|     %c0_0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %1 = affine.apply #map1()[%arg0]
// output|     %alloc = memref.alloc(%1) {alignment = 64 : i64} : memref<?xindex>
// output|     linalg.map outs(%alloc : memref<?xindex>) (%init: index) {
// output|       %2 = linalg.index 0 : index
// output|       linalg.yield %2 : index
// output|     }
// output|     %subview = memref.subview %alloc[2] [1] [1] : memref<?xindex> to memref<1xindex, strided<[1], offset: 2>>
// output|     memref.copy %arg1, %subview : memref<1xindex> to memref<1xindex, strided<[1], offset: 2>>
// output|     scf.forall (%arg3) in (%arg0) {
// output|       %2 = memref.load %alloc[%arg3] : memref<?xindex>
// output|       %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<2xindex>
// output|       %c0_2 = arith.constant 0 : index
// output|       %c1_3 = arith.constant 1 : index
// output|       memref.store %2, %alloc_1[%c0_2] : memref<2xindex>
// output|       memref.store %arg3, %alloc_1[%c1_3] : memref<2xindex>
// output|       %subview_4 = memref.subview %arg2[%arg3] [2] [1] : memref<2xindex> to memref<2xindex, strided<[1], offset: ?>>
// output|       memref.copy %alloc_1, %subview_4 : memref<2xindex> to memref<2xindex, strided<[1], offset: ?>>
// output|       scf.forall.in_parallel {
// output|       }
// output|     }
// output|     return %arg2 : memref<2xindex>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,16 +1,33 @@
// detail| +#map = affine_map<()[s0, s1, s2] -> (s0 + s1 + s2)>
// detail| +#map1 = affine_map<()[s0] -> (s0 + 3)>
// detail|  module {
// detail| -  func.func @f(%arg0: index, %arg1: tensor<1xindex>, %arg2: tensor<2xindex>) -> tensor<2xindex> {
// detail| -    %0 = scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg2) -> (tensor<2xindex>) {
// detail| -      %padded = tensor.pad %arg1 low[2] high[%arg0] {
// detail| -      ^bb0(%arg5: index):
// detail| -        tensor.yield %arg5 : index
// detail| -      } : tensor<1xindex> to tensor<?xindex>
// detail| -      %extracted = tensor.extract %padded[%arg3] : tensor<?xindex>
// detail| -      %from_elements = tensor.from_elements %extracted, %arg3 : tensor<2xindex>
// detail| +  func.func @f(%arg0: index, %arg1: memref<1xindex>, %arg2: memref<2xindex>) -> memref<2xindex> {
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %dim = memref.dim %arg1, %c0 : memref<1xindex>
// detail| +    %c2 = arith.constant 2 : index
// detail| +    %0 = affine.apply #map()[%dim, %c2, %arg0]
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %1 = affine.apply #map1()[%arg0]
// detail| +    %alloc = memref.alloc(%1) {alignment = 64 : i64} : memref<?xindex>
// detail| +    linalg.map outs(%alloc : memref<?xindex>) (%init: index) {
// detail| +      %2 = linalg.index 0 : index
// detail| +      linalg.yield %2 : index
// detail| +    }
// detail| +    %subview = memref.subview %alloc[2] [1] [1] : memref<?xindex> to memref<1xindex, strided<[1], offset: 2>>
// detail| +    memref.copy %arg1, %subview : memref<1xindex> to memref<1xindex, strided<[1], offset: 2>>
// detail| +    scf.forall (%arg3) in (%arg0) {
// detail| +      %2 = memref.load %alloc[%arg3] : memref<?xindex>
// detail| +      %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<2xindex>
// detail| +      %c0_2 = arith.constant 0 : index
// detail| +      %c1_3 = arith.constant 1 : index
// detail| +      memref.store %2, %alloc_1[%c0_2] : memref<2xindex>
// detail| +      memref.store %arg3, %alloc_1[%c1_3] : memref<2xindex>
// detail| +      %subview_4 = memref.subview %arg2[%arg3] [2] [1] : memref<2xindex> to memref<2xindex, strided<[1], offset: ?>>
// detail| +      memref.copy %alloc_1, %subview_4 : memref<2xindex> to memref<2xindex, strided<[1], offset: ?>>
// detail|        scf.forall.in_parallel {
// detail| -        tensor.parallel_insert_slice %from_elements into %arg4[%arg3] [2] [1] : tensor<2xindex> into tensor<2xindex>
// detail|        }
// detail|      }
// detail| -    return %0 : tensor<2xindex>
// detail| +    return %arg2 : memref<2xindex>
// detail|    }
// detail|  }
