// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [[[[0, 0, 0]]]], got [[[[0, poison, poison]]]]
// pass: affine-data-copy-generate
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// entry: f
// input: [[[[0, 0, 0]]]]
// input: 0
// input: 0
// expected: [[[[0, 0, 0]]]]
// actual: [[[[0, poison, poison]]]]
// signature: poison
// involves: affine.store
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<1x1x1x3xi32>, %arg1: index, %arg2: i32) {
  affine.store %arg2, %arg0[0, 0, 0, %arg1 mod 3] : memref<1x1x1x3xi32>
  return
}
func.func @main() -> i64 {
  %alloc = memref.alloc() : memref<1x1x1x3xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0, %c0_0, %c0_1, %c0_2] : memref<1x1x1x3xi32>
  %c0_i32_3 = arith.constant 0 : i32
  %c0_4 = arith.constant 0 : index
  %c0_5 = arith.constant 0 : index
  %c0_6 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %c0_i32_3, %alloc[%c0_4, %c0_5, %c0_6, %c1] : memref<1x1x1x3xi32>
  %c0_i32_7 = arith.constant 0 : i32
  %c0_8 = arith.constant 0 : index
  %c0_9 = arith.constant 0 : index
  %c0_10 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  memref.store %c0_i32_7, %alloc[%c0_8, %c0_9, %c0_10, %c2] : memref<1x1x1x3xi32>
  %c0_11 = arith.constant 0 : index
  %c0_i32_12 = arith.constant 0 : i32
  call @f(%alloc, %c0_11, %c0_i32_12) : (memref<1x1x1x3xi32>, index, i32) -> ()
  %c0_13 = arith.constant 0 : index
  %c0_14 = arith.constant 0 : index
  %c0_15 = arith.constant 0 : index
  %c1_16 = arith.constant 1 : index
  %0 = memref.load %alloc[%c0_13, %c0_14, %c0_15, %c1_16] : memref<1x1x1x3xi32>
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| #map = affine_map<(d0) -> (0)>
// output| #map1 = affine_map<(d0) -> (d0 mod 3)>
// output| module {
// output|   func.func @f(%arg0: memref<1x1x1x3xi32>, %arg1: index, %arg2: i32) {
// output|     %c0 = arith.constant 0 : index
// output|     %c0_0 = arith.constant 0 : index
// output|     %c0_1 = arith.constant 0 : index
// output|     %c3 = arith.constant 3 : index
// output|     %c0_2 = arith.constant 0 : index
// output|     %c0_3 = arith.constant 0 : index
// output|     %alloc = memref.alloc() : memref<1x1x1x3xi32, 1>
// output|     %0 = affine.apply #map(%arg1)
// output|     %1 = affine.apply #map(%arg1)
// output|     %2 = affine.apply #map(%arg1)
// output|     %3 = affine.apply #map1(%arg1)
// output|     affine.store %arg2, %alloc[0, 0, 0, symbol(%arg1) mod 3] : memref<1x1x1x3xi32, 1>
// output|     affine.for %arg3 = 0 to 3 {
// output|       %4 = affine.load %alloc[0, 0, 0, %arg3] : memref<1x1x1x3xi32, 1>
// output|       affine.store %4, %arg0[0, 0, 0, %arg3] : memref<1x1x1x3xi32>
// output|     }
// output|     memref.dealloc %alloc : memref<1x1x1x3xi32, 1>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,24 @@
// detail| +#map = affine_map<(d0) -> (0)>
// detail| +#map1 = affine_map<(d0) -> (d0 mod 3)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<1x1x1x3xi32>, %arg1: index, %arg2: i32) {
// detail| -    affine.store %arg2, %arg0[0, 0, 0, %arg1 mod 3] : memref<1x1x1x3xi32>
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c0_1 = arith.constant 0 : index
// detail| +    %c3 = arith.constant 3 : index
// detail| +    %c0_2 = arith.constant 0 : index
// detail| +    %c0_3 = arith.constant 0 : index
// detail| +    %alloc = memref.alloc() : memref<1x1x1x3xi32, 1>
// detail| +    %0 = affine.apply #map(%arg1)
// detail| +    %1 = affine.apply #map(%arg1)
// detail| +    %2 = affine.apply #map(%arg1)
// detail| +    %3 = affine.apply #map1(%arg1)
// detail| +    affine.store %arg2, %alloc[0, 0, 0, symbol(%arg1) mod 3] : memref<1x1x1x3xi32, 1>
// detail| +    affine.for %arg3 = 0 to 3 {
// detail| +      %4 = affine.load %alloc[0, 0, 0, %arg3] : memref<1x1x1x3xi32, 1>
// detail| +      affine.store %4, %arg0[0, 0, 0, %arg3] : memref<1x1x1x3xi32>
// detail| +    }
// detail| +    memref.dealloc %alloc : memref<1x1x1x3xi32, 1>
// detail|      return
// detail|    }
// detail|  }
