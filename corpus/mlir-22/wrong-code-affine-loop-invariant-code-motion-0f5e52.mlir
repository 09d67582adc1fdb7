// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 9
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [[[7], [9]]], got [[[7], [0]]]
// pass: affine-loop-invariant-code-motion
// priority: low
// needs: empty-loop
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: f
// input: [[[7], [9]]]
// input: 0
// expected: [[[7], [9]]]
// actual: [[[7], [0]]]
// signature: value
// involves: affine.store
// seen-with: affine-loop-invariant-code-motion affine.for affine.store
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-invariant-code-motion))'

func.func @f(%arg0: memref<1x2x1xi32>, %arg1: i32) {
  affine.for %arg2 = 1 to 1 {
    affine.store %arg1, %arg0[0, 1, 0] : memref<1x2x1xi32>
  }
  return
}
func.func @main() -> i64 {
  %alloc = memref.alloc() : memref<1x2x1xi32>
  %c7_i32 = arith.constant 7 : i32
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  memref.store %c7_i32, %alloc[%c0, %c0_0, %c0_1] : memref<1x2x1xi32>
  %c9_i32 = arith.constant 9 : i32
  %c0_2 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_3 = arith.constant 0 : index
  memref.store %c9_i32, %alloc[%c0_2, %c1, %c0_3] : memref<1x2x1xi32>
  %c0_i32 = arith.constant 0 : i32
  call @f(%alloc, %c0_i32) : (memref<1x2x1xi32>, i32) -> ()
  %c0_4 = arith.constant 0 : index
  %c1_5 = arith.constant 1 : index
  %c0_6 = arith.constant 0 : index
  %0 = memref.load %alloc[%c0_4, %c1_5, %c0_6] : memref<1x2x1xi32>
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: memref<1x2x1xi32>, %arg1: i32) {
// output|     affine.store %arg1, %arg0[0, 1, 0] : memref<1x2x1xi32>
// output|     affine.for %arg2 = 1 to 1 {
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,7 @@
// detail|  module {
// detail|    func.func @f(%arg0: memref<1x2x1xi32>, %arg1: i32) {
// detail| +    affine.store %arg1, %arg0[0, 1, 0] : memref<1x2x1xi32>
// detail|      affine.for %arg2 = 1 to 1 {
// detail| -      affine.store %arg1, %arg0[0, 1, 0] : memref<1x2x1xi32>
// detail|      }
// detail|      return
// detail|    }
