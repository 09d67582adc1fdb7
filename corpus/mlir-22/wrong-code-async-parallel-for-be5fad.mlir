// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: memory of argument 2: expected [[1, 1], [1, 1]], got [[1, 1], [1, 0]]
// pass: async-parallel-for
// pattern: AsyncParallelForRewrite
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(async-parallel-for)
// entry: f
// input: 1
// input: 0
// input: [[1, 1], [1, 1]]
// expected: [[1, 1], [1, 1]]
// actual: [[1, 1], [1, 0]]
// signature: value
// involves: scf.parallel
// seen-with: async-parallel-for memref.store scf.parallel
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(async-parallel-for)'

func.func @f(%arg0: index, %arg1: index, %arg2: memref<2x2xindex>) {
  scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg1, %arg1) step (%arg0, %arg0) {
    memref.store %arg1, %arg2[%arg3, %arg4] : memref<2x2xindex>
  }
  return
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<2x2xindex>
  %c1_0 = arith.constant 1 : index
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  memref.store %c1_0, %alloc[%c0_1, %c0_2] : memref<2x2xindex>
  %c1_3 = arith.constant 1 : index
  %c0_4 = arith.constant 0 : index
  %c1_5 = arith.constant 1 : index
  memref.store %c1_3, %alloc[%c0_4, %c1_5] : memref<2x2xindex>
  %c1_6 = arith.constant 1 : index
  %c1_7 = arith.constant 1 : index
  %c0_8 = arith.constant 0 : index
  memref.store %c1_6, %alloc[%c1_7, %c0_8] : memref<2x2xindex>
  %c1_9 = arith.constant 1 : index
  %c1_10 = arith.constant 1 : index
  %c1_11 = arith.constant 1 : index
  memref.store %c1_9, %alloc[%c1_10, %c1_11] : memref<2x2xindex>
  call @f(%c1, %c0, %alloc) : (index, index, memref<2x2xindex>) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: index, %arg2: memref<2x2xindex>) {
// output|     %c32 = arith.constant 32 : index
// output|     %c1 = arith.constant 1 : index
// output|     %c0 = arith.constant 0 : index
// output|     %c1000 = arith.constant 1000 : index
// output|     %0 = arith.subi %arg1, %arg0 : index
// output|     %1 = arith.ceildivsi %0, %arg0 : index
// output|     %2 = arith.subi %arg1, %arg0 : index
// output|     %3 = arith.ceildivsi %2, %arg0 : index
// output|     %4 = arith.muli %1, %3 : index
// output|     %5 = arith.cmpi eq, %4, %c0 : index
// output|     scf.if %5 {
// output|     } else {
// output|       %6 = arith.ceildivsi %4, %c32 : index
// output|       %7 = arith.maxsi %6, %c1000 : index
// output|       %8 = arith.minsi %4, %7 : index
// output|       %9 = arith.ceildivsi %4, %8 : index
// output|       %10 = arith.cmpi eq, %9, %c1 : index
// output|       scf.if %10 {
// output|         func.call @parallel_compute_fn(%c0, %8, %1, %3, %arg0, %arg0, %arg1, %arg1, %arg0, %arg0, %arg1, %arg2) : (index, index, index, index, index, index, index, index, index, index, index, memref<2x2xindex>) -> ()
// output|       } else {
// output|         %11 = arith.subi %9, %c1 : index
// output|         %12 = async.create_group %11 : !async.group
// output|         func.call @async_dispatch_fn(%12, %c0, %9, %8, %1, %3, %arg0, %arg0, %arg1, %arg1, %arg0, %arg0, %arg1, %arg2) : (!async.group, index, index, index, index, index, index, index, index, index, index, index, index, memref<2x2xindex>) -> ()
// output|         async.await_all %12
// output|       }
// output|     }
// output|     return
// output|   }
// output|   func.func private @parallel_compute_fn(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index, %arg8: index, %arg9: index, %arg10: index, %arg11: memref<2x2xindex>) {
// output|     %c0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %0 = arith.muli %arg2, %arg3 : index
// output|     %1 = arith.muli %arg0, %arg1 : index
// output|     %2 = arith.addi %1, %arg1 : index
// output|     %3 = arith.minsi %2, %0 : index
// output|     %4 = arith.subi %3, %c1 : index
// output|     %5 = arith.remsi %1, %arg3 : index
// output|     %6 = arith.divsi %1, %arg3 : index
// output|     %7 = arith.remsi %6, %arg2 : index
// output|     %8 = arith.remsi %4, %arg3 : index
// output|     %9 = arith.divsi %4, %arg3 : index
// output|     %10 = arith.remsi %9, %arg2 : index
// output|     %11 = arith.addi %10, %c1 : index
// output|     %12 = arith.addi %8, %c1 : index
// output|     scf.for %arg12 = %7 to %11 step %c1 {
// output|       %13 = arith.muli %arg12, %arg8 : index
// output|       %14 = arith.addi %arg4, %13 : index
// output|       %15 = arith.cmpi eq, %arg12, %7 : index
// output|       %16 = arith.cmpi eq, %arg12, %10 : index
// output|       %17 = arith.select %15, %5, %c0 : index
// output|       %18 = arith.select %16, %12, %arg3 : index
// output|       scf.for %arg13 = %17 to %18 step %c1 {
// output|         %19 = arith.muli %arg13, %arg9 : index
// output|         %20 = arith.addi %arg5, %19 : index
// output|         memref.store %arg10, %arg11[%14, %20] : memref<2x2xindex>
// output|       }
// output|     }
// output|     return
// output|   }
// output|   func.func private @async_dispatch_fn(%arg0: !async.group, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index, %arg8: index, %arg9: index, %arg10: index, %arg11: index, %arg12: index, %arg13: memref<2x2xindex>) {
// output|     %c1 = arith.constant 1 : index
// output|     %c2 = arith.constant 2 : index
// output|     %0:2 = scf.while (%arg14 = %arg1, %arg15 = %arg2) : (index, index) -> (index, index) {
// output|       %1 = arith.subi %arg15, %arg14 : index
// output|       %2 = arith.cmpi sgt, %1, %c1 : index
// output|       scf.condition(%2) %arg14, %arg15 : index, index
// output|     } do {
// output|     ^bb0(%arg14: index, %arg15: index):
// output|       %1 = arith.subi %arg15, %arg14 : index
// output|       %2 = arith.divsi %1, %c2 : index
// output|       %3 = arith.addi %arg14, %2 : index
// output|       %token = async.execute {
// output|         func.call @async_dispatch_fn(%arg0, %3, %arg15, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13) : (!async.group, index, index, index, index, index, index, index, index, index, index, index, index, memref<2x2xindex>) -> ()
// output|         async.yield
// output|       }
// output|       %4 = async.add_to_group %token, %arg0 : !async.token
// output|       scf.yield %arg14, %3 : index, index
// output|     }
// output|     call @parallel_compute_fn(%arg1, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13) : (index, index, index, index, index, index, index, index, index, index, index, memref<2x2xindex>) -> ()
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,84 @@
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: index, %arg2: memref<2x2xindex>) {
// detail| -    scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg1, %arg1) step (%arg0, %arg0) {
// detail| -      memref.store %arg1, %arg2[%arg3, %arg4] : memref<2x2xindex>
// detail| +    %c32 = arith.constant 32 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1000 = arith.constant 1000 : index
// detail| +    %0 = arith.subi %arg1, %arg0 : index
// detail| +    %1 = arith.ceildivsi %0, %arg0 : index
// detail| +    %2 = arith.subi %arg1, %arg0 : index
// detail| +    %3 = arith.ceildivsi %2, %arg0 : index
// detail| +    %4 = arith.muli %1, %3 : index
// detail| +    %5 = arith.cmpi eq, %4, %c0 : index
// detail| +    scf.if %5 {
// detail| +    } else {
// detail| +      %6 = arith.ceildivsi %4, %c32 : index
// detail| +      %7 = arith.maxsi %6, %c1000 : index
// detail| +      %8 = arith.minsi %4, %7 : index
// detail| +      %9 = arith.ceildivsi %4, %8 : index
// detail| +      %10 = arith.cmpi eq, %9, %c1 : index
// detail| +      scf.if %10 {
// detail| +        func.call @parallel_compute_fn(%c0, %8, %1, %3, %arg0, %arg0, %arg1, %arg1, %arg0, %arg0, %arg1, %arg2) : (index, index, index, index, index, index, index, index, index, index, index, memref<2x2xindex>) -> ()
// detail| +      } else {
// detail| +        %11 = arith.subi %9, %c1 : index
// detail| +        %12 = async.create_group %11 : !async.group
// detail| +        func.call @async_dispatch_fn(%12, %c0, %9, %8, %1, %3, %arg0, %arg0, %arg1, %arg1, %arg0, %arg0, %arg1, %arg2) : (!async.group, index, index, index, index, index, index, index, index, index, index, index, index, memref<2x2xindex>) -> ()
// detail| +        async.await_all %12
// detail| +      }
// detail| +    }
// detail| +    return
// detail| +  }
// detail| +  func.func private @parallel_compute_fn(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index, %arg8: index, %arg9: index, %arg10: index, %arg11: memref<2x2xindex>) {
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %0 = arith.muli %arg2, %arg3 : index
// detail| +    %1 = arith.muli %arg0, %arg1 : index
// detail| +    %2 = arith.addi %1, %arg1 : index
// detail| +    %3 = arith.minsi %2, %0 : index
// detail| +    %4 = arith.subi %3, %c1 : index
// detail| +    %5 = arith.remsi %1, %arg3 : index
// detail| +    %6 = arith.divsi %1, %arg3 : index
// detail| +    %7 = arith.remsi %6, %arg2 : index
// detail| +    %8 = arith.remsi %4, %arg3 : index
// detail| +    %9 = arith.divsi %4, %arg3 : index
// detail| +    %10 = arith.remsi %9, %arg2 : index
// detail| +    %11 = arith.addi %10, %c1 : index
// detail| +    %12 = arith.addi %8, %c1 : index
// detail| +    scf.for %arg12 = %7 to %11 step %c1 {
// detail| +      %13 = arith.muli %arg12, %arg8 : index
// detail| +      %14 = arith.addi %arg4, %13 : index
// detail| +      %15 = arith.cmpi eq, %arg12, %7 : index
// detail| +      %16 = arith.cmpi eq, %arg12, %10 : index
// detail| +      %17 = arith.select %15, %5, %c0 : index
// detail| +      %18 = arith.select %16, %12, %arg3 : index
// detail| +      scf.for %arg13 = %17 to %18 step %c1 {
// detail| +        %19 = arith.muli %arg13, %arg9 : index
// detail| +        %20 = arith.addi %arg5, %19 : index
// detail| +        memref.store %arg10, %arg11[%14, %20] : memref<2x2xindex>
// detail| +      }
// detail| +    }
// detail| +    return
// detail| +  }
// detail| +  func.func private @async_dispatch_fn(%arg0: !async.group, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index, %arg8: index, %arg9: index, %arg10: index, %arg11: index, %arg12: index, %arg13: memref<2x2xindex>) {
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c2 = arith.constant 2 : index
// detail| +    %0:2 = scf.while (%arg14 = %arg1, %arg15 = %arg2) : (index, index) -> (index, index) {
// detail| +      %1 = arith.subi %arg15, %arg14 : index
// detail| +      %2 = arith.cmpi sgt, %1, %c1 : index
// detail| +      scf.condition(%2) %arg14, %arg15 : index, index
// detail| +    } do {
// detail| +    ^bb0(%arg14: index, %arg15: index):
// detail| +      %1 = arith.subi %arg15, %arg14 : index
// detail| +      %2 = arith.divsi %1, %c2 : index
// detail| +      %3 = arith.addi %arg14, %2 : index
// detail| +      %token = async.execute {
// detail| +        func.call @async_dispatch_fn(%arg0, %3, %arg15, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13) : (!async.group, index, index, index, index, index, index, index, index, index, index, index, index, memref<2x2xindex>) -> ()
// detail| +        async.yield
// detail| +      }
// detail| +      %4 = async.add_to_group %token, %arg0 : !async.token
// detail| +      scf.yield %arg14, %3 : index, index
// detail|      }
// detail| +    call @parallel_compute_fn(%arg1, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13) : (index, index, index, index, index, index, index, index, index, index, index, memref<2x2xindex>) -> ()
// detail|      return
// detail|    }
// detail|  }
