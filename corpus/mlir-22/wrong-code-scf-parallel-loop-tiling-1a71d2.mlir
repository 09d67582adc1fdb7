// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,3 no-min-max-bounds=true})' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 2
// END.
//
// kind: wrong-code
// message: memory of argument 1: expected [0, 0, 2], got [0, 0, 0]
// pass: scf-parallel-loop-tiling
// priority: low
// needs: non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,3 no-min-max-bounds=true})
// entry: f
// input: 2
// input: [0, 0, 0]
// input: 3
// input: 0
// expected: [0, 0, 2]
// actual: [0, 0, 0]
// signature: value
// involves: memref.store parallel-loop-tile-sizes= no-min-max-bounds=
// seen-with: memref.store scf-parallel-loop-tiling scf.parallel
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,3 no-min-max-bounds=true})'

func.func @f(%arg0: index, %arg1: memref<3xindex>, %arg2: index, %arg3: index) {
  scf.parallel (%arg4) = (%arg3) to (%arg2) step (%arg0) {
    memref.store %arg4, %arg1[%arg4] : memref<3xindex>
  }
  return
}
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %alloc = memref.alloc() : memref<3xindex>
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  memref.store %c0, %alloc[%c0_0] : memref<3xindex>
  %c0_1 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %c0_1, %alloc[%c1] : memref<3xindex>
  %c0_2 = arith.constant 0 : index
  %c2_3 = arith.constant 2 : index
  memref.store %c0_2, %alloc[%c2_3] : memref<3xindex>
  %c3 = arith.constant 3 : index
  %c0_4 = arith.constant 0 : index
  call @f(%c2, %alloc, %c3, %c0_4) : (index, memref<3xindex>, index, index) -> ()
  %c2_5 = arith.constant 2 : index
  %0 = memref.load %alloc[%c2_5] : memref<3xindex>
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: memref<3xindex>, %arg2: index, %arg3: index) {
// output|     %c0 = arith.constant 0 : index
// output|     %c2 = arith.constant 2 : index
// output|     %0 = arith.muli %arg0, %c2 : index
// output|     scf.parallel (%arg4) = (%arg3) to (%arg2) step (%0) {
// output|       scf.parallel (%arg5) = (%c0) to (%0) step (%arg0) {
// output|         %1 = arith.addi %arg5, %arg4 : index
// output|         %true = arith.constant true
// output|         %2 = arith.muli %arg5, %arg0 : index
// output|         %3 = arith.addi %2, %arg4 : index
// output|         %4 = arith.cmpi ult, %3, %arg2 : index
// output|         %5 = arith.andi %true, %4 : i1
// output|         scf.if %5 {
// output|           memref.store %1, %arg1[%1] : memref<3xindex>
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
// detail|    func.func @f(%arg0: index, %arg1: memref<3xindex>, %arg2: index, %arg3: index) {
// detail| -    scf.parallel (%arg4) = (%arg3) to (%arg2) step (%arg0) {
// detail| -      memref.store %arg4, %arg1[%arg4] : memref<3xindex>
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c2 = arith.constant 2 : index
// detail| +    %0 = arith.muli %arg0, %c2 : index
// detail| +    scf.parallel (%arg4) = (%arg3) to (%arg2) step (%0) {
// detail| +      scf.parallel (%arg5) = (%c0) to (%0) step (%arg0) {
// detail| +        %1 = arith.addi %arg5, %arg4 : index
// detail| +        %true = arith.constant true
// detail| +        %2 = arith.muli %arg5, %arg0 : index
// detail| +        %3 = arith.addi %2, %arg4 : index
// detail| +        %4 = arith.cmpi ult, %3, %arg2 : index
// detail| +        %5 = arith.andi %true, %4 : i1
// detail| +        scf.if %5 {
// detail| +          memref.store %1, %arg1[%1] : memref<3xindex>
// detail| +        }
// detail| +      }
// detail|      }
// detail|      return
// detail|    }
