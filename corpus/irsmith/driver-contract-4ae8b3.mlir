// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: the results with and without rollback differ
// version: irsmith 0.1.0
// oracle: conversion
// pipeline: builtin.module()
// signature: the results with and without rollback differ
// ops: 6
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| legal ok.y
// patterns| pattern t.a
// patterns|   move previous next
// patterns|   move previous parent
// patterns|   erase root
// patterns| pattern t.b
// patterns|   rewrite root ok.y none same inline

func.func @f() {
  "t.b"() ({
    %0 = "t.b"() : () -> i32
    "t.a"() : () -> ()
    "t.b"(%0) : (i32) -> ()
  }) : () -> ()
  return
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,7 @@
// detail|  "builtin.module"() ({
// detail|    "func.func"() <{function_type = () -> (), sym_name = "f"}> ({
// detail| +    %0 = "ok.y"() : () -> i32
// detail|      "ok.y"() ({
// detail| -      %0 = "ok.y"() : () -> i32
// detail|        "ok.y"() : () -> ()
// detail|      }) : () -> ()
// detail|      "func.return"() : () -> ()
