// irsmith-finding: 1
// RUN: irsmith check %s --inject dead-ops-legalized --out %t
// END.
//
// kind: driver-contract
// message: an op was legalized although it was erased or inside a legal op
// version: irsmith 0.1.0
// inject: dead-ops-legalized
// oracle: conversion
// pipeline: builtin.module()
// signature: an op was legalized although it was erased or inside a legal op
// ops: 4
// reproduce: irsmith check FILE --inject dead-ops-legalized
//
// patterns| pattern-set 1
// patterns| legal ok
// patterns| pattern t.a
// patterns|   rewrite root t.m none () none
// patterns| pattern t.m
// patterns|   rewrite root ok.y none same none

func.func @f(%arg0: i32) {
  "t.a"(%arg0) ({
  ^bb0(%arg1: f32, %arg2: f32):
    "t.a"() : () -> ()
  }) : (i32) -> ()
  return
}
