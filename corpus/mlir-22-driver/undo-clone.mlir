// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: use-after-free
// message: undo-clone: freed memory is written to; undoing a clone frees a block's arguments before an earlier block's uses of them
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: undo-clone: freed memory is written to
// ops: 7
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| pattern t.b
// patterns|   rewrite root ok.y none same clone

func.func @f() {
  "t.c"() ({
    "t.b"() ({
      "t.b"()[^bb2] : () -> ()
    ^bb1:  // pred: ^bb2
      "t.c"(%0) : (i32) -> ()
    ^bb2(%0: i32):  // pred: ^bb0
      "t.c"()[^bb1] : () -> ()
    }) : () -> ()
  }) : () -> ()
  return
}
//
// detail| calls: applyPartialConversion, create, cloneRegionBefore, replaceOp
