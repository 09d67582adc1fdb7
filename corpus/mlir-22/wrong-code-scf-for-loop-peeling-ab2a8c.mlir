// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling{peel-front=true})' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [[[[0, 0], [0, 0]]]], got [[[[0, 0], [0, 1]]]]
// pass: scf-for-loop-peeling
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-for-loop-peeling{peel-front=true})
// entry: f
// input: [[[[0, 0], [0, 0]]]]
// input: 1
// input: 1
// expected: [[[[0, 0], [0, 0]]]]
// actual: [[[[0, 0], [0, 1]]]]
// signature: value
// involves: scf.for peel-front=
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-for-loop-peeling{peel-front=true})'

func.func @f(%arg0: memref<1x1x2x2xi32>, %arg1: index, %arg2: i32) {
  scf.for %arg3 = %arg1 to %arg1 step %arg1 {
    affine.store %arg2, %arg0[0, 0, 1, 1] : memref<1x1x2x2xi32>
  }
  return
}
func.func @main() -> i64 {
  %alloc = memref.alloc() : memref<1x1x2x2xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0, %c0_0, %c0_1, %c0_2] : memref<1x1x2x2xi32>
  %c0_i32_3 = arith.constant 0 : i32
  %c0_4 = arith.constant 0 : index
  %c0_5 = arith.constant 0 : index
  %c0_6 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %c0_i32_3, %alloc[%c0_4, %c0_5, %c0_6, %c1] : memref<1x1x2x2xi32>
  %c0_i32_7 = arith.constant 0 : i32
  %c0_8 = arith.constant 0 : index
  %c0_9 = arith.constant 0 : index
  %c1_10 = arith.constant 1 : index
  %c0_11 = arith.constant 0 : index
  memref.store %c0_i32_7, %alloc[%c0_8, %c0_9, %c1_10, %c0_11] : memref<1x1x2x2xi32>
  %c0_i32_12 = arith.constant 0 : i32
  %c0_13 = arith.constant 0 : index
  %c0_14 = arith.constant 0 : index
  %c1_15 = arith.constant 1 : index
  %c1_16 = arith.constant 1 : index
  memref.store %c0_i32_12, %alloc[%c0_13, %c0_14, %c1_15, %c1_16] : memref<1x1x2x2xi32>
  %c1_17 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  call @f(%alloc, %c1_17, %c1_i32) : (memref<1x1x2x2xi32>, index, i32) -> ()
  %c0_18 = arith.constant 0 : index
  %c0_19 = arith.constant 0 : index
  %c1_20 = arith.constant 1 : index
  %c1_21 = arith.constant 1 : index
  %0 = memref.load %alloc[%c0_18, %c0_19, %c1_20, %c1_21] : memref<1x1x2x2xi32>
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| #map = affine_map<()[s0, s1] -> (s0 + s1)>
// output| module {
// output|   func.func @f(%arg0: memref<1x1x2x2xi32>, %arg1: index, %arg2: i32) {
// output|     %0 = affine.apply #map()[%arg1, %arg1]
// output|     scf.for %arg3 = %arg1 to %0 step %arg1 {
// output|       affine.store %arg2, %arg0[0, 0, 1, 1] : memref<1x1x2x2xi32>
// output|     }
// output|     scf.for %arg3 = %0 to %arg1 step %arg1 {
// output|       affine.store %arg2, %arg0[0, 0, 1, 1] : memref<1x1x2x2xi32>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,11 @@
// detail| +#map = affine_map<()[s0, s1] -> (s0 + s1)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<1x1x2x2xi32>, %arg1: index, %arg2: i32) {
// detail| -    scf.for %arg3 = %arg1 to %arg1 step %arg1 {
// detail| +    %0 = affine.apply #map()[%arg1, %arg1]
// detail| +    scf.for %arg3 = %arg1 to %0 step %arg1 {
// detail| +      affine.store %arg2, %arg0[0, 0, 1, 1] : memref<1x1x2x2xi32>
// detail| +    }
// detail| +    scf.for %arg3 = %0 to %arg1 step %arg1 {
// detail|        affine.store %arg2, %arg0[0, 0, 1, 1] : memref<1x1x2x2xi32>
// detail|      }
// detail|      return
