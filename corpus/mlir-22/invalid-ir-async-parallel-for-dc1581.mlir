// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(async-parallel-for)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(async-parallel-for)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'scf.parallel' op constant step operand must be positive
// pass: async-parallel-for
// pattern: fold arith.muli
// priority: low
// needs: undefined-input
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(async-parallel-for)
// signature: constant step operand must be positive
// seen-with: async-parallel-for
// ops: 12
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(async-parallel-for)'

func.func @f(%arg0: i32, %arg1: index, %arg2: memref<1x1x1xi32>, %arg3: i64) {
  %c0 = arith.constant 0 : index
  %0 = scf.parallel (%arg4) = (%c0) to (%arg1) step (%arg1) init (%arg3) -> i64 {
    %1 = arith.muli %c0, %arg4 : index
    memref.copy %arg2, %arg2 : memref<1x1x1xi32> to memref<1x1x1xi32>
    %2 = scf.parallel (%arg5) = (%c0) to (%1) step (%1) init (%arg0) -> i32 {
      scf.reduce(%arg0 : i32) {
      ^bb0(%arg6: i32, %arg7: i32):
        scf.reduce.return %arg6 : i32
      }
    }
    %3 = arith.extsi %2 : i32 to i64
    scf.reduce(%3 : i64) {
    ^bb0(%arg5: i64, %arg6: i64):
      scf.reduce.return %arg5 : i64
    }
  }
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i32, index, memref<1x1x1xi32>, i64) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: i32, %arg1: index, %arg2: memref<1x1x1xi32>, %arg3: i64):
// output|     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %1 = "scf.parallel"(%0, %arg1, %arg1, %arg3) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
// output|     ^bb0(%arg4: index):
// output|       "memref.copy"(%arg2, %arg2) : (memref<1x1x1xi32>, memref<1x1x1xi32>) -> ()
// output|       %2 = "scf.parallel"(%0, %0, %0, %arg0) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
// output|       ^bb0(%arg7: index):
// output|         "scf.reduce"(%arg0) ({
// output|         ^bb0(%arg8: i32, %arg9: i32):
// output|           "scf.reduce.return"(%arg8) : (i32) -> ()
// output|         }) : (i32) -> ()
// output|       }) : (index, index, index, i32) -> i32
// output|       %3 = "arith.extsi"(%2) : (i32) -> i64
// output|       "scf.reduce"(%3) ({
// output|       ^bb0(%arg5: i64, %arg6: i64):
// output|         "scf.reduce.return"(%arg5) : (i64) -> ()
// output|       }) : (i64) -> ()
// output|     }) : (index, index, index, i64) -> i64
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:7:12: error: 'scf.parallel' op constant step operand must be positive
// detail|       %2 = scf.parallel (%arg5) = (%c0) to (%1) step (%1) init (%arg0) -> i32 {
// detail|            ^
// detail| <stdin>:7:12: note: see current operation:
// detail| %2 = "scf.parallel"(%0, %0, %0, %arg0) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
// detail| ^bb0(%arg7: index):
// detail|   "scf.reduce"(%arg0) ({
// detail|   ^bb0(%arg8: i32, %arg9: i32):
// detail|     "scf.reduce.return"(%arg8) : (i32) -> ()
// detail|   }) : (i32) -> ()
// detail| }) : (index, index, index, i32) -> i32
