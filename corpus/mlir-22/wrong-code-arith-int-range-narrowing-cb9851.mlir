// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,16,32})' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 1: expected [[[0]]], got [[[254]]]
// pass: arith-int-range-narrowing
// pattern: NarrowElementwise
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,16,32})
// entry: f
// input: -2
// input: [[[0]]]
// input: 0
// expected: [[[0]]]
// actual: [[[254]]]
// signature: value
// involves: arith.extui arith.minsi int-bitwidths-supported=
// seen-with: arith-int-range-narrowing arith.extui arith.minsi i8 memref.store
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,16,32})'

func.func @f(%arg0: i8, %arg1: memref<1x1x1xi32>, %arg2: index) {
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.extui %arg0 : i8 to i32
  %1 = arith.minsi %c0_i32, %0 : i32
  memref.store %1, %arg1[%arg2, %arg2, %arg2] : memref<1x1x1xi32>
  return
}
func.func @main() -> i64 {
  %c-2_i8 = arith.constant -2 : i8
  %alloc = memref.alloc() : memref<1x1x1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0, %c0_0, %c0_1] : memref<1x1x1xi32>
  %c0_2 = arith.constant 0 : index
  call @f(%c-2_i8, %alloc, %c0_2) : (i8, memref<1x1x1xi32>, index) -> ()
  %c0_3 = arith.constant 0 : index
  %c0_4 = arith.constant 0 : index
  %c0_5 = arith.constant 0 : index
  %0 = memref.load %alloc[%c0_3, %c0_4, %c0_5] : memref<1x1x1xi32>
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: i8, %arg1: memref<1x1x1xi32>, %arg2: index) {
// output|     %c0_i8 = arith.constant 0 : i8
// output|     %0 = arith.minsi %arg0, %c0_i8 : i8
// output|     %1 = arith.extui %0 : i8 to i32
// output|     memref.store %1, %arg1[%arg2, %arg2, %arg2] : memref<1x1x1xi32>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,8 @@
// detail|  module {
// detail|    func.func @f(%arg0: i8, %arg1: memref<1x1x1xi32>, %arg2: index) {
// detail| -    %c0_i32 = arith.constant 0 : i32
// detail| -    %0 = arith.extui %arg0 : i8 to i32
// detail| -    %1 = arith.minsi %c0_i32, %0 : i32
// detail| +    %c0_i8 = arith.constant 0 : i8
// detail| +    %0 = arith.minsi %arg0, %c0_i8 : i8
// detail| +    %1 = arith.extui %0 : i8 to i32
// detail|      memref.store %1, %arg1[%arg2, %arg2, %arg2] : memref<1x1x1xi32>
// detail|      return
// detail|    }
