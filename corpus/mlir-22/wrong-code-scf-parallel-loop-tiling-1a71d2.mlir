// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,3 no-min-max-bounds=true})' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 1: expected [0, -2147483647, 0], got [0, -2147483647, 3]
// pass: scf-parallel-loop-tiling
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,3 no-min-max-bounds=true})
// entry: f
// input: 2
// input: [1, -2147483647, 3]
// input: 3
// input: 0
// input: 0
// expected: [0, -2147483647, 0]
// actual: [0, -2147483647, 3]
// signature: value
// involves: memref.store parallel-loop-tile-sizes= no-min-max-bounds=
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,3 no-min-max-bounds=true})'

func.func @f(%arg0: index, %arg1: memref<3xi32>, %arg2: index, %arg3: index, %arg4: i32) {
  scf.parallel (%arg5) = (%arg3) to (%arg2) step (%arg0) {
    memref.store %arg4, %arg1[%arg5] : memref<3xi32>
  }
  return
}
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %alloc = memref.alloc() : memref<3xi32>
  %c1_i32 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  memref.store %c1_i32, %alloc[%c0] : memref<3xi32>
  %c-2147483647_i32 = arith.constant -2147483647 : i32
  %c1 = arith.constant 1 : index
  memref.store %c-2147483647_i32, %alloc[%c1] : memref<3xi32>
  %c3_i32 = arith.constant 3 : i32
  %c2_0 = arith.constant 2 : index
  memref.store %c3_i32, %alloc[%c2_0] : memref<3xi32>
  %c3 = arith.constant 3 : index
  %c0_1 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  call @f(%c2, %alloc, %c3, %c0_1, %c0_i32) : (index, memref<3xi32>, index, index, i32) -> ()
  %c2_2 = arith.constant 2 : index
  %0 = memref.load %alloc[%c2_2] : memref<3xi32>
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: memref<3xi32>, %arg2: index, %arg3: index, %arg4: i32) {
// output|     %c0 = arith.constant 0 : index
// output|     %c2 = arith.constant 2 : index
// output|     %0 = arith.muli %arg0, %c2 : index
// output|     scf.parallel (%arg5) = (%arg3) to (%arg2) step (%0) {
// output|       scf.parallel (%arg6) = (%c0) to (%0) step (%arg0) {
// output|         %1 = arith.addi %arg6, %arg5 : index
// output|         %true = arith.constant true
// output|         %2 = arith.muli %arg6, %arg0 : index
// output|         %3 = arith.addi %2, %arg5 : index
// output|         %4 = arith.cmpi ult, %3, %arg2 : index
// output|         %5 = arith.andi %true, %4 : i1
// output|         scf.if %5 {
// output|           memref.store %arg4, %arg1[%1] : memref<3xi32>
// output|         }
// output|       }
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,20 @@
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: memref<3xi32>, %arg2: index, %arg3: index, %arg4: i32) {
// detail| -    scf.parallel (%arg5) = (%arg3) to (%arg2) step (%arg0) {
// detail| -      memref.store %arg4, %arg1[%arg5] : memref<3xi32>
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c2 = arith.constant 2 : index
// detail| +    %0 = arith.muli %arg0, %c2 : index
// detail| +    scf.parallel (%arg5) = (%arg3) to (%arg2) step (%0) {
// detail| +      scf.parallel (%arg6) = (%c0) to (%0) step (%arg0) {
// detail| +        %1 = arith.addi %arg6, %arg5 : index
// detail| +        %true = arith.constant true
// detail| +        %2 = arith.muli %arg6, %arg0 : index
// detail| +        %3 = arith.addi %2, %arg5 : index
// detail| +        %4 = arith.cmpi ult, %3, %arg2 : index
// detail| +        %5 = arith.andi %true, %4 : i1
// detail| +        scf.if %5 {
// detail| +          memref.store %arg4, %arg1[%1] : memref<3xi32>
// detail| +        }
// detail| +      }
// detail|      }
// detail|      return
// detail|    }
