// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(async-to-async-runtime)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.if' op expects region #0 to have 0 or 1 blocks
// pass: async-to-async-runtime
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(async-to-async-runtime)
// signature: expects region _ to have _ or _ blocks
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(async-to-async-runtime)'

#set = affine_set<()[s0] : (0 == 0)>
func.func @f(%arg0: index, %arg1: i32, %arg2: !async.group) {
  %0:2 = async.execute -> !async.value<i32> {
    affine.if #set()[%arg0] {
      async.await_all %arg2
    }
    async.yield %arg1 : i32
  }
  return
}
//
// detail| <stdin>:4:7: error: 'affine.if' op expects region #0 to have 0 or 1 blocks
// detail|       affine.if affine_set<()[s0] : (0 == 0)>()[%arg0] {
// detail|       ^
// detail| <stdin>:4:7: note: see current operation:
// detail| "affine.if"() <{condition = affine_set<() : (0 == 0)>}> ({
// detail|   %5 = "async.coro.save"(%3) : (!async.coro.handle) -> !async.coro.state
// detail|   "async.runtime.await_and_resume"(%arg0, %3) : (!async.group, !async.coro.handle) -> ()
// detail|   "async.coro.suspend"(%5)[^bb5, ^bb1, ^bb4] : (!async.coro.state) -> ()
// detail| ^bb1:  // pred: ^bb0
// detail|   %6 = "async.runtime.is_error"(%arg0) : (!async.group) -> i1
// detail|   "cf.cond_br"(%6)[^bb2, ^bb2] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// detail| ^bb2:  // pred: ^bb1
// detail|   "affine.yield"() : () -> ()
// detail| }, {
// detail| }) : () -> ()
