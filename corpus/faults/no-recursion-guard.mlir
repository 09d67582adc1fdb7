// irsmith-finding: 1
// RUN: irsmith check %s --inject no-recursion-guard --out %t
// END.
//
// kind: driver-contract
// message: a pattern was applied to its own product
// version: irsmith 0.1.0
// inject: no-recursion-guard
// oracle: conversion
// pipeline: builtin.module()
// signature: a pattern was applied to its own product
// ops: 4
// reproduce: irsmith check FILE --inject no-recursion-guard
//
// patterns| pattern-set 1
// patterns| pattern t.a
// patterns|   rewrite root same none same none

func.func @f(%arg0: i32) {
  "t.a"(%arg0) ({
  ^bb0(%arg1: f32, %arg2: f32):
    "t.a"() : () -> ()
  }) : (i32) -> ()
  return
}
