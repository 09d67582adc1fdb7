// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 1: expected [0], got [1]
// pass: affine-loop-unroll
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-unroll))
// entry: f
// input: 1
// input: [0]
// input: 1
// expected: [0]
// actual: [1]
// signature: value
// involves: affine.for
// seen-with: affine-loop-unroll affine.for affine.store
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-unroll))'

func.func @f(%arg0: index, %arg1: memref<i32>, %arg2: i32) {
  affine.for %arg3 = 8 to %arg0 {
    affine.store %arg2, %arg1[] : memref<i32>
  }
  return
}
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<i32>
  %c0_i32 = arith.constant 0 : i32
  memref.store %c0_i32, %alloc[] : memref<i32>
  %c1_i32 = arith.constant 1 : i32
  call @f(%c1, %alloc, %c1_i32) : (index, memref<i32>, i32) -> ()
  %0 = memref.load %alloc[] : memref<i32>
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| #map = affine_map<()[s0] -> ((s0 floordiv 4) * 4)>
// output| module {
// output|   func.func @f(%arg0: index, %arg1: memref<i32>, %arg2: i32) {
// output|     affine.for %arg3 = 8 to #map()[%arg0] step 4 {
// output|       affine.store %arg2, %arg1[] : memref<i32>
// output|       affine.store %arg2, %arg1[] : memref<i32>
// output|       affine.store %arg2, %arg1[] : memref<i32>
// output|       affine.store %arg2, %arg1[] : memref<i32>
// output|     }
// output|     affine.for %arg3 = #map()[%arg0] to %arg0 {
// output|       affine.store %arg2, %arg1[] : memref<i32>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,13 @@
// detail| +#map = affine_map<()[s0] -> ((s0 floordiv 4) * 4)>
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: memref<i32>, %arg2: i32) {
// detail| -    affine.for %arg3 = 8 to %arg0 {
// detail| +    affine.for %arg3 = 8 to #map()[%arg0] step 4 {
// detail| +      affine.store %arg2, %arg1[] : memref<i32>
// detail| +      affine.store %arg2, %arg1[] : memref<i32>
// detail| +      affine.store %arg2, %arg1[] : memref<i32>
// detail| +      affine.store %arg2, %arg1[] : memref<i32>
// detail| +    }
// detail| +    affine.for %arg3 = #map()[%arg0] to %arg0 {
// detail|        affine.store %arg2, %arg1[] : memref<i32>
// detail|      }
// detail|      return
