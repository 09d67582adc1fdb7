// irsmith-finding: 1
// RUN: irsmith check %s --inject stale-replacement-chain --out %t
// END.
//
// kind: driver-contract
// message: a pattern was given a value that had been replaced
// version: irsmith 0.1.0
// inject: stale-replacement-chain
// oracle: conversion
// pipeline: builtin.module()
// signature: a pattern was given a value that had been replaced
// ops: 4
// reproduce: irsmith check FILE --inject stale-replacement-chain
//
// patterns| pattern-set 1
// patterns| legal ok
// patterns| pattern t.c
// patterns|   rewrite root t.n none same none
// patterns| pattern t.n
// patterns|   rewrite root ok.y none same none

func.func @f(%arg0: i32) {
  %0 = "t.c"(%arg0, %arg0) : (i32, i32) -> f32
  "t.c"(%0) : (f32) -> ()
  return
}
