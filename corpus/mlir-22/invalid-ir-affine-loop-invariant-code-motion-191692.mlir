// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: operand #0 does not dominate this use
// pass: affine-loop-invariant-code-motion
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// signature: operand _ does not dominate this use
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-invariant-code-motion))'

func.func @f(%arg0: i1, %arg1: index) -> index {
  %0 = affine.for %arg2 = 0 to 3 iter_args(%arg3 = %arg1) -> (index) {
    %1 = scf.if %arg0 -> (index) {
      scf.yield %arg2 : index
    } else {
      scf.yield %arg1 : index
    }
    affine.yield %1 : index
  }
  return %0 : index
}
//
// detail| <stdin>:5:9: error: operand #0 does not dominate this use
// detail|         scf.yield %arg2 : index
// detail|         ^
// detail| <stdin>:5:9: note: see current operation: "scf.yield"(%arg2) : (index) -> ()
// detail| <stdin>:3:10: note: operand defined as a block argument (block #0 neither in a parent nor in a child region)
// detail|     %0 = affine.for %arg2 = 0 to 3 iter_args(%arg3 = %arg1) -> (index) {
// detail|          ^
