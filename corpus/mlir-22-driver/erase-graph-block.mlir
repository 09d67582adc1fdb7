// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: use-after-free
// message: erase-graph-block: only without rollback, freed memory is written to; without rollback, eraseBlock frees a value before an earlier op that uses it
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: erase-graph-block: freed memory is written to
// ops: 5
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| legal ok
// patterns| pattern t.c
// patterns|   erase-block tail
// patterns|   rewrite root ok.x none same none

func.func @f() {
  "t.c"() ({
    "t.c"(%0) : (i32) -> ()
    %0 = "t.a"() : () -> i32
  }) : () -> ()
  return
}
//
// detail| calls: applyPartialConversion, eraseBlock, create, replaceOp
