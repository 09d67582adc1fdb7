// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: rollback
// message: it makes a change that rollback does not undo (forced; inserted async.runtime.set_error, inserted cf.br, changed the blocks of func.func)
// pass: async-to-async-runtime
// pattern: AwaitTokenOpLowering
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(async-to-async-runtime)
// signature: `AwaitTokenOpLowering` makes a change that rollback does not undo
// seen-with: async-to-async-runtime
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(async-to-async-runtime)'

func.func @f(%arg0: !async.token, %arg1: index) {
  %0:2 = async.execute [%arg0] -> !async.value<index> {
    async.yield %arg1 : index
  }
  return
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -12,17 +12,21 @@
// detail|      %3 = "async.coro.begin"(%2) : (!async.coro.id) -> !async.coro.handle
// detail|      %4 = "async.coro.save"(%3) : (!async.coro.handle) -> !async.coro.state
// detail|      "async.runtime.resume"(%3) : (!async.coro.handle) -> ()
// detail| -    "async.coro.suspend"(%4)[^bb4, ^bb1, ^bb3] : (!async.coro.state) -> ()
// detail| +    "async.coro.suspend"(%4)[^bb5, ^bb1, ^bb4] : (!async.coro.state) -> ()
// detail|    ^bb1:  // pred: ^bb0
// detail|      "async.await"(%arg0) : (!async.token) -> ()
// detail|      "async.yield"(%arg1) : (index) -> ()
// detail|    ^bb2:  // no predecessors
// detail| +    "async.runtime.set_error"(%0) : (!async.token) -> ()
// detail| +    "async.runtime.set_error"(%1) : (!async.value<index>) -> ()
// detail| +    "cf.br"()[^bb3] : () -> ()
// detail| +  ^bb3:  // pred: ^bb2
// detail|      "async.coro.free"(%2, %3) : (!async.coro.id, !async.coro.handle) -> ()
// detail| -    "cf.br"()[^bb4] : () -> ()
// detail| -  ^bb3:  // pred: ^bb0
// detail| +    "cf.br"()[^bb5] : () -> ()
// detail| +  ^bb4:  // pred: ^bb0
// detail|      "async.coro.free"(%2, %3) : (!async.coro.id, !async.coro.handle) -> ()
// detail| -    "cf.br"()[^bb4] : () -> ()
// detail| -  ^bb4:  // 3 preds: ^bb0, ^bb2, ^bb3
// detail| +    "cf.br"()[^bb5] : () -> ()
// detail| +  ^bb5:  // 3 preds: ^bb0, ^bb3, ^bb4
// detail|      "async.coro.end"(%3) : (!async.coro.handle) -> ()
// detail|      "func.return"(%0, %1) : (!async.token, !async.value<index>) -> ()
// detail|    }) {passthrough = ["presplitcoroutine"]} : () -> ()
