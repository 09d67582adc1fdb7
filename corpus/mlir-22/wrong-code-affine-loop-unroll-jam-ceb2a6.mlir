// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [0], got [1]
// pass: affine-loop-unroll-jam
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-unroll-jam))
// entry: f
// input: [0]
// input: 2
// input: 1
// expected: [0]
// actual: [1]
// signature: value
// involves: affine.for
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-unroll-jam))'

func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: i32) {
  affine.for %arg3 = %arg1 to 1 {
    affine.store %arg2, %arg0[0] : memref<1xi32>
  }
  return
}
func.func @main() -> i64 {
  %alloc = memref.alloc() : memref<1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0] : memref<1xi32>
  %c2 = arith.constant 2 : index
  %c1_i32 = arith.constant 1 : i32
  call @f(%alloc, %c2, %c1_i32) : (memref<1xi32>, index, i32) -> ()
  %c0_0 = arith.constant 0 : index
  %0 = memref.load %alloc[%c0_0] : memref<1xi32>
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| #map = affine_map<()[s0] -> (s0 + ((-s0 + 1) floordiv 4) * 4)>
// output| module {
// output|   func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: i32) {
// output|     affine.for %arg3 = %arg1 to #map()[%arg1] step 4 {
// output|       affine.store %arg2, %arg0[0] : memref<1xi32>
// output|       affine.store %arg2, %arg0[0] : memref<1xi32>
// output|       affine.store %arg2, %arg0[0] : memref<1xi32>
// output|       affine.store %arg2, %arg0[0] : memref<1xi32>
// output|     }
// output|     affine.for %arg3 = #map()[%arg1] to 1 {
// output|       affine.store %arg2, %arg0[0] : memref<1xi32>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,13 @@
// detail| +#map = affine_map<()[s0] -> (s0 + ((-s0 + 1) floordiv 4) * 4)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: i32) {
// detail| -    affine.for %arg3 = %arg1 to 1 {
// detail| +    affine.for %arg3 = %arg1 to #map()[%arg1] step 4 {
// detail| +      affine.store %arg2, %arg0[0] : memref<1xi32>
// detail| +      affine.store %arg2, %arg0[0] : memref<1xi32>
// detail| +      affine.store %arg2, %arg0[0] : memref<1xi32>
// detail| +      affine.store %arg2, %arg0[0] : memref<1xi32>
// detail| +    }
// detail| +    affine.for %arg3 = #map()[%arg1] to 1 {
// detail|        affine.store %arg2, %arg0[0] : memref<1xi32>
// detail|      }
// detail|      return
