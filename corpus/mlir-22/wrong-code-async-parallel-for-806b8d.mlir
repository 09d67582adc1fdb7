// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(async-parallel-for)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(async-func-to-async-runtime,async-to-async-runtime,async-runtime-ref-counting,convert-async-to-llvm,memref-expand,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 1: expected [0, 0, 0], got [0, 0, 2]
// pass: async-parallel-for
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(async-parallel-for)
// entry: f
// input: 1
// input: [0, 0, 0]
// input: 2
// expected: [0, 0, 0]
// actual: [0, 0, 2]
// signature: value
// involves: scf.parallel
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(async-parallel-for)'

func.func @f(%arg0: index, %arg1: memref<3xindex>, %arg2: index) {
  scf.parallel (%arg3) = (%arg2) to (%arg0) step (%arg0) {
    memref.store %arg3, %arg1[%arg3] : memref<3xindex>
  }
  return
}
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<3xindex>
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  memref.store %c0, %alloc[%c0_0] : memref<3xindex>
  %c0_1 = arith.constant 0 : index
  %c1_2 = arith.constant 1 : index
  memref.store %c0_1, %alloc[%c1_2] : memref<3xindex>
  %c0_3 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  memref.store %c0_3, %alloc[%c2] : memref<3xindex>
  %c2_4 = arith.constant 2 : index
  call @f(%c1, %alloc, %c2_4) : (index, memref<3xindex>, index) -> ()
  %c2_5 = arith.constant 2 : index
  %0 = memref.load %alloc[%c2_5] : memref<3xindex>
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: memref<3xindex>, %arg2: index) {
// output|     %c32 = arith.constant 32 : index
// output|     %c1 = arith.constant 1 : index
// output|     %c0 = arith.constant 0 : index
// output|     %c1000 = arith.constant 1000 : index
// output|     %0 = arith.subi %arg0, %arg2 : index
// output|     %1 = arith.ceildivsi %0, %arg0 : index
// output|     %2 = arith.cmpi eq, %1, %c0 : index
// output|     scf.if %2 {
// output|     } else {
// output|       %3 = arith.ceildivsi %1, %c32 : index
// output|       %4 = arith.maxsi %3, %c1000 : index
// output|       %5 = arith.minsi %1, %4 : index
// output|       %6 = arith.ceildivsi %1, %5 : index
// output|       %7 = arith.cmpi eq, %6, %c1 : index
// output|       scf.if %7 {
// output|         func.call @parallel_compute_fn(%c0, %5, %1, %arg2, %arg0, %arg0, %arg1) : (index, index, index, index, index, index, memref<3xindex>) -> ()
// output|       } else {
// output|         %8 = arith.subi %6, %c1 : index
// output|         %9 = async.create_group %8 : !async.group
// output|         func.call @async_dispatch_fn(%9, %c0, %6, %5, %1, %arg2, %arg0, %arg0, %arg1) : (!async.group, index, index, index, index, index, index, index, memref<3xindex>) -> ()
// output|         async.await_all %9
// output|       }
// output|     }
// output|     return
// output|   }
// output|   func.func private @parallel_compute_fn(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: memref<3xindex>) {
// output|     %c1 = arith.constant 1 : index
// output|     %0 = arith.muli %arg0, %arg1 : index
// output|     %1 = arith.addi %0, %arg1 : index
// output|     %2 = arith.minsi %1, %arg2 : index
// output|     %3 = arith.subi %2, %c1 : index
// output|     %4 = arith.remsi %0, %arg2 : index
// output|     %5 = arith.remsi %3, %arg2 : index
// output|     %6 = arith.addi %5, %c1 : index
// output|     scf.for %arg7 = %4 to %6 step %c1 {
// output|       %7 = arith.muli %arg7, %arg5 : index
// output|       %8 = arith.addi %arg3, %7 : index
// output|       memref.store %8, %arg6[%8] : memref<3xindex>
// output|     }
// output|     return
// output|   }
// output|   func.func private @async_dispatch_fn(%arg0: !async.group, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index, %arg8: memref<3xindex>) {
// output|     %c1 = arith.constant 1 : index
// output|     %c2 = arith.constant 2 : index
// output|     %0:2 = scf.while (%arg9 = %arg1, %arg10 = %arg2) : (index, index) -> (index, index) {
// output|       %1 = arith.subi %arg10, %arg9 : index
// output|       %2 = arith.cmpi sgt, %1, %c1 : index
// output|       scf.condition(%2) %arg9, %arg10 : index, index
// output|     } do {
// output|     ^bb0(%arg9: index, %arg10: index):
// output|       %1 = arith.subi %arg10, %arg9 : index
// output|       %2 = arith.divsi %1, %c2 : index
// output|       %3 = arith.addi %arg9, %2 : index
// output|       %token = async.execute {
// output|         func.call @async_dispatch_fn(%arg0, %3, %arg10, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8) : (!async.group, index, index, index, index, index, index, index, memref<3xindex>) -> ()
// output|         async.yield
// output|       }
// output|       %4 = async.add_to_group %token, %arg0 : !async.token
// output|       scf.yield %arg9, %3 : index, index
// output|     }
// output|     call @parallel_compute_fn(%arg1, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8) : (index, index, index, index, index, index, memref<3xindex>) -> ()
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,66 @@
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: memref<3xindex>, %arg2: index) {
// detail| -    scf.parallel (%arg3) = (%arg2) to (%arg0) step (%arg0) {
// detail| -      memref.store %arg3, %arg1[%arg3] : memref<3xindex>
// detail| +    %c32 = arith.constant 32 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c1000 = arith.constant 1000 : index
// detail| +    %0 = arith.subi %arg0, %arg2 : index
// detail| +    %1 = arith.ceildivsi %0, %arg0 : index
// detail| +    %2 = arith.cmpi eq, %1, %c0 : index
// detail| +    scf.if %2 {
// detail| +    } else {
// detail| +      %3 = arith.ceildivsi %1, %c32 : index
// detail| +      %4 = arith.maxsi %3, %c1000 : index
// detail| +      %5 = arith.minsi %1, %4 : index
// detail| +      %6 = arith.ceildivsi %1, %5 : index
// detail| +      %7 = arith.cmpi eq, %6, %c1 : index
// detail| +      scf.if %7 {
// detail| +        func.call @parallel_compute_fn(%c0, %5, %1, %arg2, %arg0, %arg0, %arg1) : (index, index, index, index, index, index, memref<3xindex>) -> ()
// detail| +      } else {
// detail| +        %8 = arith.subi %6, %c1 : index
// detail| +        %9 = async.create_group %8 : !async.group
// detail| +        func.call @async_dispatch_fn(%9, %c0, %6, %5, %1, %arg2, %arg0, %arg0, %arg1) : (!async.group, index, index, index, index, index, index, index, memref<3xindex>) -> ()
// detail| +        async.await_all %9
// detail| +      }
// detail| +    }
// detail| +    return
// detail| +  }
// detail| +  func.func private @parallel_compute_fn(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: memref<3xindex>) {
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %0 = arith.muli %arg0, %arg1 : index
// detail| +    %1 = arith.addi %0, %arg1 : index
// detail| +    %2 = arith.minsi %1, %arg2 : index
// detail| +    %3 = arith.subi %2, %c1 : index
// detail| +    %4 = arith.remsi %0, %arg2 : index
// detail| +    %5 = arith.remsi %3, %arg2 : index
// detail| +    %6 = arith.addi %5, %c1 : index
// detail| +    scf.for %arg7 = %4 to %6 step %c1 {
// detail| +      %7 = arith.muli %arg7, %arg5 : index
// detail| +      %8 = arith.addi %arg3, %7 : index
// detail| +      memref.store %8, %arg6[%8] : memref<3xindex>
// detail|      }
// detail|      return
// detail|    }
// detail| +  func.func private @async_dispatch_fn(%arg0: !async.group, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index, %arg8: memref<3xindex>) {
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c2 = arith.constant 2 : index
// detail| +    %0:2 = scf.while (%arg9 = %arg1, %arg10 = %arg2) : (index, index) -> (index, index) {
// detail| +      %1 = arith.subi %arg10, %arg9 : index
// detail| +      %2 = arith.cmpi sgt, %1, %c1 : index
// detail| +      scf.condition(%2) %arg9, %arg10 : index, index
// detail| +    } do {
// detail| +    ^bb0(%arg9: index, %arg10: index):
// detail| +      %1 = arith.subi %arg10, %arg9 : index
// detail| +      %2 = arith.divsi %1, %c2 : index
// detail| +      %3 = arith.addi %arg9, %2 : index
// detail| +      %token = async.execute {
// detail| +        func.call @async_dispatch_fn(%arg0, %3, %arg10, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8) : (!async.group, index, index, index, index, index, index, index, memref<3xindex>) -> ()
// detail| +        async.yield
// detail| +      }
// detail| +      %4 = async.add_to_group %token, %arg0 : !async.token
// detail| +      scf.yield %arg9, %3 : index, index
// detail| +    }
// detail| +    call @parallel_compute_fn(%arg1, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8) : (index, index, index, index, index, index, memref<3xindex>) -> ()
// detail| +    return
// detail| +  }
// detail|  }
