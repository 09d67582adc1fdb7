// irsmith-finding: 1
// RUN: irsmith check %s --inject moved-blocks-unconverted --out %t
// END.
//
// kind: driver-contract
// message: a block that was moved into a converted region kept its types
// version: irsmith 0.1.0
// inject: moved-blocks-unconverted
// oracle: conversion
// pipeline: builtin.module()
// signature: a block that was moved into a converted region kept its types
// ops: 5
// reproduce: irsmith check FILE --inject moved-blocks-unconverted
//
// patterns| pattern-set 1
// patterns| type i32 ()
// patterns| legal ok
// patterns| pattern t.c converter
// patterns|   rewrite root ok.x none same adopt
// patterns|   convert-regions new
// patterns| pattern t.b
// patterns|   rewrite root t.n none same none
// patterns| pattern t.n
// patterns|   add-block here ok.x (i32)
// patterns|   rewrite root ok.x none same none

func.func @f() {
  "t.c"() ({
    %c0_i32 = arith.constant 0 : i32
    "t.b"(%c0_i32, %c0_i32) : (i32, i32) -> ()
  }) : () -> ()
  return
}
