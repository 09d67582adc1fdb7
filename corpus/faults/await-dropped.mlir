// irsmith-finding: 1
// RUN: irsmith check %s --inject await-dropped --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: data race in memref.store
// pass: async-to-async-runtime
// version: irsmith 0.1.0
// inject: await-dropped
// oracle: passes
// pipeline: builtin.module(async-to-async-runtime)
// entry: f
// input: [0]
// input: 0
// input: 0
// expected: defined behaviour
// actual: new undefined behaviour: data race in memref.store
// signature: data race
// involves: async.execute
// ops: 8
// reproduce: irsmith check FILE --pipeline 'builtin.module(async-to-async-runtime)' --inject await-dropped

func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: index) {
  %0:2 = async.execute -> !async.value<i32> {
    memref.store %arg1, %arg0[%arg2] : memref<1xi32>
    async.yield %arg1 : i32
  }
  %token = async.execute [%0#0] {
    memref.store %arg1, %arg0[%arg2] : memref<1xi32>
    async.yield
  }
  return
}
func.func @main() {
  %alloc = memref.alloc() : memref<1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0] : memref<1xi32>
  %c0_i32_0 = arith.constant 0 : i32
  %c0_1 = arith.constant 0 : index
  call @f(%alloc, %c0_i32_0, %c0_1) : (memref<1xi32>, i32, index) -> ()
  return
}
//
// output| module {
// output|   func.func private @task_1(%arg0: i32, %arg1: memref<1xi32>, %arg2: index) -> (!async.token, !async.value<i32>) {
// output|     %0 = async.runtime.create : !async.token
// output|     %1 = async.runtime.create : !async.value<i32>
// output|     %2 = async.coro.id
// output|     %3 = async.coro.begin %2
// output|     %4 = async.coro.save %3
// output|     async.runtime.resume %3
// output|     async.coro.suspend %4, ^bb4, ^bb1, ^bb3
// output|   ^bb1:  // pred: ^bb0
// output|     memref.store %arg0, %arg1[%arg2] : memref<1xi32>
// output|     async.runtime.store %arg0, %1 : !async.value<i32>
// output|     async.runtime.set_available %1 : !async.value<i32>
// output|     async.runtime.set_available %0 : !async.token
// output|     cf.br ^bb3
// output|   ^bb2:  // no predecessors
// output|     async.runtime.set_error %0 : !async.token
// output|     async.runtime.set_error %1 : !async.value<i32>
// output|     cf.br ^bb3
// output|   ^bb3:  // 3 preds: ^bb0, ^bb1, ^bb2
// output|     async.coro.free %2, %3
// output|     cf.br ^bb4
// output|   ^bb4:  // 2 preds: ^bb0, ^bb3
// output|     async.coro.end %3
// output|     return %0, %1 : !async.token, !async.value<i32>
// output|   }
// output|   func.func private @task_2(%arg0: !async.token, %arg1: i32, %arg2: memref<1xi32>, %arg3: index) -> !async.token {
// output|     %0 = async.runtime.create : !async.token
// output|     %1 = async.coro.id
// output|     %2 = async.coro.begin %1
// output|     %3 = async.coro.save %2
// output|     async.runtime.resume %2
// output|     async.coro.suspend %3, ^bb4, ^bb1, ^bb3
// output|   ^bb1:  // pred: ^bb0
// output|     memref.store %arg1, %arg2[%arg3] : memref<1xi32>
// output|     async.runtime.set_available %0 : !async.token
// output|     cf.br ^bb3
// output|   ^bb2:  // no predecessors
// output|     async.runtime.set_error %0 : !async.token
// output|     cf.br ^bb3
// output|   ^bb3:  // 3 preds: ^bb0, ^bb1, ^bb2
// output|     async.coro.free %1, %2
// output|     cf.br ^bb4
// output|   ^bb4:  // 2 preds: ^bb0, ^bb3
// output|     async.coro.end %2
// output|     return %0 : !async.token
// output|   }
// output|   func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: index) {
// output|     %0:2 = call @task_1(%arg1, %arg0, %arg2) : (i32, memref<1xi32>, index) -> (!async.token, !async.value<i32>)
// output|     %1 = call @task_2(%0#0, %arg1, %arg0, %arg2) : (!async.token, i32, memref<1xi32>, index) -> !async.token
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,13 +1,53 @@
// detail|  module {
// detail| +  func.func private @task_1(%arg0: i32, %arg1: memref<1xi32>, %arg2: index) -> (!async.token, !async.value<i32>) {
// detail| +    %0 = async.runtime.create : !async.token
// detail| +    %1 = async.runtime.create : !async.value<i32>
// detail| +    %2 = async.coro.id
// detail| +    %3 = async.coro.begin %2
// detail| +    %4 = async.coro.save %3
// detail| +    async.runtime.resume %3
// detail| +    async.coro.suspend %4, ^bb4, ^bb1, ^bb3
// detail| +  ^bb1:  // pred: ^bb0
// detail| +    memref.store %arg0, %arg1[%arg2] : memref<1xi32>
// detail| +    async.runtime.store %arg0, %1 : !async.value<i32>
// detail| +    async.runtime.set_available %1 : !async.value<i32>
// detail| +    async.runtime.set_available %0 : !async.token
// detail| +    cf.br ^bb3
// detail| +  ^bb2:  // no predecessors
// detail| +    async.runtime.set_error %0 : !async.token
// detail| +    async.runtime.set_error %1 : !async.value<i32>
// detail| +    cf.br ^bb3
// detail| +  ^bb3:  // 3 preds: ^bb0, ^bb1, ^bb2
// detail| +    async.coro.free %2, %3
// detail| +    cf.br ^bb4
// detail| +  ^bb4:  // 2 preds: ^bb0, ^bb3
// detail| +    async.coro.end %3
// detail| +    return %0, %1 : !async.token, !async.value<i32>
// detail| +  }
// detail| +  func.func private @task_2(%arg0: !async.token, %arg1: i32, %arg2: memref<1xi32>, %arg3: index) -> !async.token {
// detail| +    %0 = async.runtime.create : !async.token
// detail| +    %1 = async.coro.id
// detail| +    %2 = async.coro.begin %1
// detail| +    %3 = async.coro.save %2
// detail| +    async.runtime.resume %2
// detail| +    async.coro.suspend %3, ^bb4, ^bb1, ^bb3
// detail| +  ^bb1:  // pred: ^bb0
// detail| +    memref.store %arg1, %arg2[%arg3] : memref<1xi32>
// detail| +    async.runtime.set_available %0 : !async.token
// detail| +    cf.br ^bb3
// detail| +  ^bb2:  // no predecessors
// detail| +    async.runtime.set_error %0 : !async.token
// detail| +    cf.br ^bb3
// detail| +  ^bb3:  // 3 preds: ^bb0, ^bb1, ^bb2
// detail| +    async.coro.free %1, %2
// detail| +    cf.br ^bb4
// detail| +  ^bb4:  // 2 preds: ^bb0, ^bb3
// detail| +    async.coro.end %2
// detail| +    return %0 : !async.token
// detail| +  }
// detail|    func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: index) {
// detail| -    %0:2 = async.execute -> !async.value<i32> {
// detail| -      memref.store %arg1, %arg0[%arg2] : memref<1xi32>
// detail| -      async.yield %arg1 : i32
// detail| -    }
// detail| -    %token = async.execute [%0#0] {
// detail| -      memref.store %arg1, %arg0[%arg2] : memref<1xi32>
// detail| -      async.yield
// detail| -    }
// detail| +    %0:2 = call @task_1(%arg1, %arg0, %arg2) : (i32, memref<1xi32>, index) -> (!async.token, !async.value<i32>)
// detail| +    %1 = call @task_2(%0#0, %arg1, %arg0, %arg2) : (!async.token, i32, memref<1xi32>, index) -> !async.token
// detail|      return
// detail|    }
// detail|  }
