// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: invalid-ir
// message: 'scf.parallel' op constant step operand must be positive
// pass: async-parallel-for
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: repeat
// pipeline: builtin.module(async-parallel-for)
// signature: constant step operand must be positive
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
