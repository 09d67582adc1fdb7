// irsmith-finding: 1
// RUN: irsmith check %s --inject benefit-before-depth --out %t
// END.
//
// kind: driver-contract
// message: a pattern or fold was tried out of turn
// version: irsmith 0.1.0
// inject: benefit-before-depth
// oracle: conversion
// pipeline: builtin.module()
// signature: a pattern or fold was tried out of turn
// ops: 4
// reproduce: irsmith check FILE --inject benefit-before-depth
//
// patterns| pattern-set 1
// patterns| pattern t.c
// patterns| pattern t.c benefit=6 generates=(t.m)
// patterns| pattern t.m

func.func @f(%arg0: i32) {
  "t.c"(%arg0, %arg0) ({
    "t.b"() : () -> ()
  }) : (i32, i32) -> ()
  return
}
