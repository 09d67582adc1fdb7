// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: dimensional operand cannot be used as a symbol
// pass: scf-for-loop-peeling
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-for-loop-peeling)
// signature: bystander
// involves: affine.for scf.for
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-for-loop-peeling)'

func.func @f(%arg0: memref<1x1xi32>) {
  affine.for %arg1 = 1 to 2 {
    %0 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg1) -> (index) {
      scf.yield %arg2 : index
    }
    %1 = arith.index_cast %0 : index to i32
    affine.store %1, %arg0[0, 0] : memref<1x1xi32>
  }
  return
}
//
// detail| <stdin>:4:12: error: dimensional operand cannot be used as a symbol
// detail|       %0 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg1) -> (index) {
// detail|            ^
// detail| <stdin>:4:12: note: see current operation: %0 = "affine.apply"(%arg1, %arg1, %arg1) <{map = affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>}> : (index, index, index) -> index
