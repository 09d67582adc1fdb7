// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.delinearize_index' op no basis element may be statically non-positive
// pass: affine-loop-coalescing
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// signature: no basis element may be statically non-positive
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-coalescing))'

func.func @f(%arg0: i32, %arg1: index) -> i32 {
  %0 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (i32) {
    %1 = scf.for %arg4 = %arg1 to %arg1 step %arg1 iter_args(%arg5 = %arg3) -> (i32) {
      scf.yield %arg5 : i32
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}
//
// detail| <stdin>:3:10: error: 'affine.delinearize_index' op no basis element may be statically non-positive
// detail|     %0 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (i32) {
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %8:2 = "affine.delinearize_index"(%arg2) <{static_basis = array<i64: 0, 0>}> : (index) -> (index, index)
