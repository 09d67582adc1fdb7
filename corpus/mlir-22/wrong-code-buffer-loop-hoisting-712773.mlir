// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(buffer-loop-hoisting))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: result 0: expected 0, got 1
// pass: buffer-loop-hoisting
// priority: low
// needs: exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(buffer-loop-hoisting))
// entry: f
// input: 2
// input: [0]
// input: 1
// input: 0
// expected: 0
// actual: 1
// signature: value
// involves: !nested-memref memref.alloc
// seen-with: !nested-memref buffer-loop-hoisting memref.alloc memref.alloca memref.load memref.store scf.for
// ops: 11
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(buffer-loop-hoisting))'

func.func @f(%arg0: i32, %arg1: memref<i32>, %arg2: i32, %arg3: i32) -> i32 {
  %alloca = memref.alloca() : memref<memref<i32>>
  memref.store %arg1, %alloca[] : memref<memref<i32>>
  %0 = scf.for %arg4 = %arg3 to %arg0 step %arg2 iter_args(%arg5 = %arg3) -> (i32) : i32 {
    %alloc = memref.alloc() : memref<i32>
    memref.store %arg4, %alloc[] : memref<i32>
    %1 = memref.load %alloca[] : memref<memref<i32>>
    %2 = memref.load %1[] : memref<i32>
    memref.store %alloc, %alloca[] : memref<memref<i32>>
    scf.yield %2 : i32
  }
  return %0 : i32
}
func.func @main() -> i64 {
  %c2_i32 = arith.constant 2 : i32
  %alloc = memref.alloc() : memref<i32>
  %c0_i32 = arith.constant 0 : i32
  memref.store %c0_i32, %alloc[] : memref<i32>
  %c1_i32 = arith.constant 1 : i32
  %c0_i32_0 = arith.constant 0 : i32
  %0 = call @f(%c2_i32, %alloc, %c1_i32, %c0_i32_0) : (i32, memref<i32>, i32, i32) -> i32
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: i32, %arg1: memref<i32>, %arg2: i32, %arg3: i32) -> i32 {
// output|     %alloca = memref.alloca() : memref<memref<i32>>
// output|     memref.store %arg1, %alloca[] : memref<memref<i32>>
// output|     %alloc = memref.alloc() : memref<i32>
// output|     %0 = scf.for %arg4 = %arg3 to %arg0 step %arg2 iter_args(%arg5 = %arg3) -> (i32) : i32 {
// output|       memref.store %arg4, %alloc[] : memref<i32>
// output|       %1 = memref.load %alloca[] : memref<memref<i32>>
// output|       %2 = memref.load %1[] : memref<i32>
// output|       memref.store %alloc, %alloca[] : memref<memref<i32>>
// output|       scf.yield %2 : i32
// output|     }
// output|     return %0 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -2,8 +2,8 @@
// detail|    func.func @f(%arg0: i32, %arg1: memref<i32>, %arg2: i32, %arg3: i32) -> i32 {
// detail|      %alloca = memref.alloca() : memref<memref<i32>>
// detail|      memref.store %arg1, %alloca[] : memref<memref<i32>>
// detail| +    %alloc = memref.alloc() : memref<i32>
// detail|      %0 = scf.for %arg4 = %arg3 to %arg0 step %arg2 iter_args(%arg5 = %arg3) -> (i32) : i32 {
// detail| -      %alloc = memref.alloc() : memref<i32>
// detail|        memref.store %arg4, %alloc[] : memref<i32>
// detail|        %1 = memref.load %alloca[] : memref<memref<i32>>
// detail|        %2 = memref.load %1[] : memref<i32>
