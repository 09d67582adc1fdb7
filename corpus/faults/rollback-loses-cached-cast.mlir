// irsmith-finding: 1
// RUN: irsmith check %s --inject rollback-loses-cached-cast --out %t
// END.
//
// kind: rollback
// message: adding patterns that always fail changed the result
// version: irsmith 0.1.0
// inject: rollback-loses-cached-cast
// oracle: conversion
// pipeline: builtin.module()
// signature: adding patterns that always fail changed the result
// ops: 7
// reproduce: irsmith check FILE --inject rollback-loses-cached-cast
//
// patterns| pattern-set 1
// patterns| type i32 (i64)
// patterns| callback target any
// patterns| legal ok
// patterns| pattern t.n
// patterns|   rewrite root ok.y adaptor same none
// patterns| pattern t.c converter
// patterns|   rewrite root t.n adaptor same none
// patterns| pattern t.a benefit=3 converter
// patterns|   rewrite next t.m original same none
// patterns|   rewrite root ok.x adaptor (i16) inline
// patterns| pattern t.a benefit=3 converter
// patterns|   replace-operand ok.x converted
// patterns|   replace parent new
// patterns|   rewrite child t.m original converted adopt
// patterns|   rewrite root u.stuck adaptor converted adopt
// patterns|   convert-regions new

func.func @f(%arg0: i32) {
  "t.c"(%arg0, %arg0) ({
    %cst = arith.constant 0.000000e+00 : f32
    "t.c"(%cst) : (f32) -> ()
  }) : (i32, i32) -> ()
  "t.a"(%arg0)[^bb2, ^bb1] : (i32) -> ()
^bb1(%0: f32, %1: i32):  // pred: ^bb0
  return
^bb2(%2: i32):  // pred: ^bb0
  return
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -2,11 +2,12 @@
// detail|    "func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
// detail|    ^bb0(%arg0: i32):
// detail|      %0 = "glue.target0"(%arg0) : (i32) -> i64
// detail| -    "ok.y"(%0, %0) : (i64, i64) -> ()
// detail| +    %1 = "glue.target0"(%arg0) : (i32) -> i64
// detail| +    "ok.y"(%1, %1) : (i64, i64) -> ()
// detail|      "ok.x"(%0)[^bb2, ^bb1] : (i64) -> ()
// detail| -  ^bb1(%1: f32, %2: i32):  // pred: ^bb0
// detail| +  ^bb1(%2: f32, %3: i32):  // pred: ^bb0
// detail|      "func.return"() : () -> ()
// detail| -  ^bb2(%3: i32):  // pred: ^bb0
// detail| +  ^bb2(%4: i32):  // pred: ^bb0
// detail|      "func.return"() : () -> ()
// detail|    }) : () -> ()
// detail|  }) : () -> ()
