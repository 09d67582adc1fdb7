// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(async-to-async-runtime)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(async-to-async-runtime)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'affine.if' op expects region #0 to have 0 or 1 blocks
// pass: async-to-async-runtime
// priority: low
// needs: pass-order
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(async-to-async-runtime)
// signature: expects region _ to have _ or _ blocks
// seen-with: async-to-async-runtime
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
// output| #set = affine_set<() : (0 == 0)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index, i32, !async.group) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg3: index, %arg4: i32, %arg5: !async.group):
// output|     %7:2 = "func.call"(%arg5, %arg3, %arg4) <{callee = @async_execute_fn}> : (!async.group, index, i32) -> (!async.token, !async.value<i32>)
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output|   "func.func"() <{function_type = (!async.group, index, i32) -> (!async.token, !async.value<i32>), sym_name = "async_execute_fn", sym_visibility = "private"}> ({
// output|   ^bb0(%arg0: !async.group, %arg1: index, %arg2: i32):
// output|     %0 = "async.runtime.create"() : () -> !async.token
// output|     %1 = "async.runtime.create"() : () -> !async.value<i32>
// output|     %2 = "async.coro.id"() : () -> !async.coro.id
// output|     %3 = "async.coro.begin"(%2) : (!async.coro.id) -> !async.coro.handle
// output|     %4 = "async.coro.save"(%3) : (!async.coro.handle) -> !async.coro.state
// output|     "async.runtime.resume"(%3) : (!async.coro.handle) -> ()
// output|     "async.coro.suspend"(%4)[^bb5, ^bb1, ^bb4] : (!async.coro.state) -> ()
// output|   ^bb1:  // pred: ^bb0
// output|     "affine.if"() <{condition = #set}> ({
// output|       %5 = "async.coro.save"(%3) : (!async.coro.handle) -> !async.coro.state
// output|       "async.runtime.await_and_resume"(%arg0, %3) : (!async.group, !async.coro.handle) -> ()
// output|       "async.coro.suspend"(%5)[^bb5, ^bb1, ^bb4] : (!async.coro.state) -> ()
// output|     ^bb1:  // pred: ^bb0
// output|       %6 = "async.runtime.is_error"(%arg0) : (!async.group) -> i1
// output|       "cf.cond_br"(%6)[^bb2, ^bb2] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// output|     ^bb2:  // pred: ^bb1
// output|       "affine.yield"() : () -> ()
// output|     }, {
// output|     }) : () -> ()
// output|     "async.runtime.store"(%arg2, %1) : (i32, !async.value<i32>) -> ()
// output|     "async.runtime.set_available"(%1) : (!async.value<i32>) -> ()
// output|     "async.runtime.set_available"(%0) : (!async.token) -> ()
// output|     "cf.br"()[^bb3] : () -> ()
// output|   ^bb2:  // pred: ^bb1
// output|     "async.runtime.set_error"(%0) : (!async.token) -> ()
// output|     "async.runtime.set_error"(%1) : (!async.value<i32>) -> ()
// output|     "cf.br"()[^bb3] : () -> ()
// output|   ^bb3:  // 2 preds: ^bb1, ^bb2
// output|     "async.coro.free"(%2, %3) : (!async.coro.id, !async.coro.handle) -> ()
// output|     "cf.br"()[^bb5] : () -> ()
// output|   ^bb4:  // 2 preds: ^bb0, ^bb0
// output|     "async.coro.free"(%2, %3) : (!async.coro.id, !async.coro.handle) -> ()
// output|     "cf.br"()[^bb5] : () -> ()
// output|   ^bb5:  // 4 preds: ^bb0, ^bb0, ^bb3, ^bb4
// output|     "async.coro.end"(%3) : (!async.coro.handle) -> ()
// output|     "func.return"(%0, %1) : (!async.token, !async.value<i32>) -> ()
// output|   }) {passthrough = ["presplitcoroutine"]} : () -> ()
// output| }) : () -> ()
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
