// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: use-after-free
// message: stale-unlegalized-ops: the set of unlegalized ops holds an op that was freed; an op stays in unlegalizedOps when an op or block around it is erased
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: stale-unlegalized-ops: the set of unlegalized ops holds an op that was freed
// ops: 4
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| pattern t.a
// patterns|   erase parent

func.func @g() {
  "t.b"()[^bb2] : () -> ()
^bb1(%0: i32):  // pred: ^bb2
  return
^bb2(%1: i32, %2: i32):  // pred: ^bb0
  "t.a"()[^bb1] : () -> ()
}
//
// detail| calls: applyPartialConversion, eraseOp
