// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: a pattern failed after editing, or made what cannot be legalized, without rollback, in `scf.parallel`
// pass: convert-scf-to-cf
// version: irsmith 0.1.0
// oracle: passes
// pipeline: builtin.module(convert-scf-to-cf{allow-pattern-rollback=false})
// signature: a pattern failed after editing, or made what cannot be legalized, without rollback, in `scf.parallel`
// ops: 5
// reproduce: irsmith check FILE --pipeline 'builtin.module(convert-scf-to-cf{allow-pattern-rollback=false})'

func.func @f(%arg0: i32, %arg1: index) -> i32 {
  %0 = scf.parallel (%arg2, %arg3) = (%arg1, %arg1) to (%arg1, %arg1) step (%arg1, %arg1) init (%arg0) -> i32 {
    scf.reduce(%arg0 : i32) {
    ^bb0(%arg4: i32, %arg5: i32):
      scf.reduce.return %arg4 : i32
    }
  }
  return %0 : i32
}
