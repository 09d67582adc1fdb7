// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [0], got [1]
// pass: affine-loop-invariant-code-motion
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// entry: f
// input: [0]
// input: 0
// input: 1
// expected: [0]
// actual: [1]
// signature: value
// involves: affine.store
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-invariant-code-motion))'

#map = affine_map<(d0)[s0] -> (1)>
#map1 = affine_map<()[s0] -> (0)>
func.func @f(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
  affine.for %arg3 = #map(%arg1)[%arg1] to #map1()[%arg1] {
    affine.store %arg2, %arg0[] : memref<i32>
  }
  return
}
func.func @main() -> i64 {
  %alloc = memref.alloc() : memref<i32>
  %c0_i32 = arith.constant 0 : i32
  memref.store %c0_i32, %alloc[] : memref<i32>
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  call @f(%alloc, %c0, %c1_i32) : (memref<i32>, index, i32) -> ()
  %0 = memref.load %alloc[] : memref<i32>
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| #map = affine_map<(d0)[s0] -> (1)>
// output| #map1 = affine_map<()[s0] -> (0)>
// output| module {
// output|   func.func @f(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
// output|     affine.store %arg2, %arg0[] : memref<i32>
// output|     affine.for %arg3 = #map(%arg1)[%arg1] to #map1()[%arg1] {
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -2,8 +2,8 @@
// detail|  #map1 = affine_map<()[s0] -> (0)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
// detail| +    affine.store %arg2, %arg0[] : memref<i32>
// detail|      affine.for %arg3 = #map(%arg1)[%arg1] to #map1()[%arg1] {
// detail| -      affine.store %arg2, %arg0[] : memref<i32>
// detail|      }
// detail|      return
// detail|    }
