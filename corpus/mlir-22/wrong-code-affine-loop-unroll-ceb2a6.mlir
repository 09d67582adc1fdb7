// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 1: expected [[[0]]], got [[[-1]]]
// pass: affine-loop-unroll
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-unroll))
// entry: f
// input: 0
// input: [[[0]]]
// expected: [[[0]]]
// actual: [[[-1]]]
// signature: value
// involves: affine.for
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-unroll))'

func.func @f(%arg0: index, %arg1: memref<1x1x1xindex>) {
  affine.for %arg2 = 1 to %arg0 {
    affine.store %arg2, %arg1[0, 0, 0] : memref<1x1x1xindex>
  }
  return
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<1x1x1xindex>
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  %c0_3 = arith.constant 0 : index
  memref.store %c0_0, %alloc[%c0_1, %c0_2, %c0_3] : memref<1x1x1xindex>
  call @f(%c0, %alloc) : (index, memref<1x1x1xindex>) -> ()
  %c0_4 = arith.constant 0 : index
  %c0_5 = arith.constant 0 : index
  %c0_6 = arith.constant 0 : index
  %0 = memref.load %alloc[%c0_4, %c0_5, %c0_6] : memref<1x1x1xindex>
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| #map = affine_map<()[s0] -> (((s0 - 1) floordiv 4) * 4 + 1)>
// output| #map1 = affine_map<(d0) -> (d0 + 1)>
// output| #map2 = affine_map<(d0) -> (d0 + 2)>
// output| #map3 = affine_map<(d0) -> (d0 + 3)>
// output| module {
// output|   func.func @f(%arg0: index, %arg1: memref<1x1x1xindex>) {
// output|     affine.for %arg2 = 1 to #map()[%arg0] step 4 {
// output|       affine.store %arg2, %arg1[0, 0, 0] : memref<1x1x1xindex>
// output|       %0 = affine.apply #map1(%arg2)
// output|       affine.store %0, %arg1[0, 0, 0] : memref<1x1x1xindex>
// output|       %1 = affine.apply #map2(%arg2)
// output|       affine.store %1, %arg1[0, 0, 0] : memref<1x1x1xindex>
// output|       %2 = affine.apply #map3(%arg2)
// output|       affine.store %2, %arg1[0, 0, 0] : memref<1x1x1xindex>
// output|     }
// output|     affine.for %arg2 = #map()[%arg0] to %arg0 {
// output|       affine.store %arg2, %arg1[0, 0, 0] : memref<1x1x1xindex>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,19 @@
// detail| +#map = affine_map<()[s0] -> (((s0 - 1) floordiv 4) * 4 + 1)>
// detail| +#map1 = affine_map<(d0) -> (d0 + 1)>
// detail| +#map2 = affine_map<(d0) -> (d0 + 2)>
// detail| +#map3 = affine_map<(d0) -> (d0 + 3)>
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: memref<1x1x1xindex>) {
// detail| -    affine.for %arg2 = 1 to %arg0 {
// detail| +    affine.for %arg2 = 1 to #map()[%arg0] step 4 {
// detail| +      affine.store %arg2, %arg1[0, 0, 0] : memref<1x1x1xindex>
// detail| +      %0 = affine.apply #map1(%arg2)
// detail| +      affine.store %0, %arg1[0, 0, 0] : memref<1x1x1xindex>
// detail| +      %1 = affine.apply #map2(%arg2)
// detail| +      affine.store %1, %arg1[0, 0, 0] : memref<1x1x1xindex>
// detail| +      %2 = affine.apply #map3(%arg2)
// detail| +      affine.store %2, %arg1[0, 0, 0] : memref<1x1x1xindex>
// detail| +    }
// detail| +    affine.for %arg2 = #map()[%arg0] to %arg0 {
// detail|        affine.store %arg2, %arg1[0, 0, 0] : memref<1x1x1xindex>
// detail|      }
// detail|      return
