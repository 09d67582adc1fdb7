// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'async.execute' op expects region #0 to have 0 or 1 blocks
// pass: convert-scf-to-cf
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-scf-to-cf)
// signature: expects region _ to have _ or _ blocks
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-scf-to-cf)'

func.func @f(%arg0: index) {
  %token = async.execute {
    scf.index_switch %arg0
    default {
    }
    async.yield
  }
  return
}
//
// detail| <stdin>:3:14: error: 'async.execute' op expects region #0 to have 0 or 1 blocks
// detail|     %token = async.execute {
// detail|              ^
// detail| <stdin>:3:14: note: see current operation:
// detail| %0 = "async.execute"() <{operandSegmentSizes = array<i32: 0, 0>}> ({
// detail|   %1 = "arith.index_cast"(%arg0) : (index) -> i32
// detail|   "cf.switch"(%1)[^bb1] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
// detail| ^bb1:  // pred: ^bb0
// detail|   "cf.br"()[^bb2] : () -> ()
// detail| ^bb2:  // pred: ^bb1
// detail|   "async.yield"() : () -> ()
// detail| }) : () -> !async.token
