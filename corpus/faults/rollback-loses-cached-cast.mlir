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
// ops: 5
// reproduce: irsmith check FILE --inject rollback-loses-cached-cast
//
// patterns| pattern-set 1
// patterns| type i32 (i16)
// patterns| callback target any
// patterns| legal ok
// patterns| pattern t.a converter
// patterns|   rewrite root ok.x adaptor same none

func.func @f(%arg0: i32) {
  "t.b"(%arg0, %arg0) ({
  ^bb0(%arg1: i32):
    "t.a"(%arg1, %arg0) : (i32, i32) -> ()
  }) : (i32, i32) -> ()
  %0:2 = "t.a"(%arg0) : (i32) -> (i32, i32)
  return
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -2,12 +2,13 @@
// detail|    "func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
// detail|    ^bb0(%arg0: i32):
// detail|      %0 = "glue.target0"(%arg0) : (i32) -> i16
// detail| +    %1 = "glue.target0"(%arg0) : (i32) -> i16
// detail|      "t.b"(%arg0, %arg0) ({
// detail|      ^bb0(%arg1: i32):
// detail| -      %2 = "glue.target0"(%arg1) : (i32) -> i16
// detail| -      "ok.x"(%2, %0) : (i16, i16) -> ()
// detail| +      %3 = "glue.target0"(%arg1) : (i32) -> i16
// detail| +      "ok.x"(%3, %1) : (i16, i16) -> ()
// detail|      }) : (i32, i32) -> ()
// detail| -    %1:2 = "ok.x"(%0) : (i16) -> (i32, i32)
// detail| +    %2:2 = "ok.x"(%0) : (i16) -> (i32, i32)
// detail|      "func.return"() : () -> ()
// detail|    }) : () -> ()
// detail|  }) : () -> ()
