// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: invalid-ir
// message: 'scf.parallel' op needs its constant steps to be positive
// pass: canonicalize
// version: irsmith 0.1.0
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: 'scf.parallel' op needs its constant steps to be positive
// ops: 8
// reproduce: irsmith check FILE --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: i32, %arg1: memref<1x1x1x1xi32>) {
  %c1 = arith.constant 1 : index
  %0 = index.rems %c1, %c1
  %1 = scf.parallel (%arg2) = (%0) to (%0) step (%0) init (%arg0) -> i32 {
    memref.copy %arg1, %arg1 : memref<1x1x1x1xi32> to memref<1x1x1x1xi32>
    scf.reduce(%arg0 : i32) {
    ^bb0(%arg3: i32, %arg4: i32):
      scf.reduce.return %arg3 : i32
    }
  }
  return
}
