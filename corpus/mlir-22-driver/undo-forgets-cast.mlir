// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: rollback
// message: undo-forgets-cast: a pattern that was rolled back leaves a trace: a duplicate cast; undoing a replacement deletes the value's cached cast instead of restoring it
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: undo-forgets-cast: a pattern that was rolled back leaves a trace: a duplicate cast
// ops: 6
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| materialize off
// patterns| type i32 (i64)
// patterns| stock functions
// patterns| stock scf
// patterns| pattern t.c
// patterns|   replace-operand ok.x converted

func.func @f(%arg0: index) -> (f32, i32) {
  %c0_i32 = arith.constant 0 : i32
  %0 = scf.index_switch %arg0 -> i32
  default {
    scf.yield %c0_i32 : i32
  }
  %1 = "t.c"(%c0_i32) : (i32) -> f32
  return %1, %c0_i32 : f32, i32
}
//
// detail| calls: applyPartialConversion, convertRegionTypes, modifyOpInPlace, create, inlineRegionBefore, replaceOp, replaceAllUsesWith
// detail| --- expected
// detail| +++ actual
// detail| @@ -3,10 +3,11 @@
// detail|    ^bb0(%arg0: index loc("-":3:8)):
// detail|      %0 = "arith.constant"() <{value = 0 : i32}> : () -> i32 loc(unknown)
// detail|      %1 = "builtin.unrealized_conversion_cast"(%0) : (i32) -> i64 loc(unknown)
// detail| -    %2 = "scf.index_switch"(%arg0) <{cases = array<i64>}> ({
// detail| -      "scf.yield"(%1) : (i64) -> () loc(unknown)
// detail| +    %2 = "builtin.unrealized_conversion_cast"(%0) : (i32) -> i64 loc(unknown)
// detail| +    %3 = "scf.index_switch"(%arg0) <{cases = array<i64>}> ({
// detail| +      "scf.yield"(%2) : (i64) -> () loc(unknown)
// detail|      }) : (index) -> i64 loc(unknown)
// detail| -    %3 = "t.c"(%0) : (i32) -> f32 loc(unknown)
// detail| -    "func.return"(%3, %1) : (f32, i64) -> () loc(unknown)
// detail| +    %4 = "t.c"(%0) : (i32) -> f32 loc(unknown)
// detail| +    "func.return"(%4, %1) : (f32, i64) -> () loc(unknown)
// detail|    }) : () -> () loc(unknown)
// detail|  }) : () -> () loc(unknown)
// detail| \ No newline at end of file
