// irsmith-finding: 1
// RUN: irsmith check %s --inject rollback-frees-parent-first --out %t
// END.
//
// kind: erase-order
// message: 'ok.x' was freed during rollback while it still held a block
// version: irsmith 0.1.0
// inject: rollback-frees-parent-first
// oracle: conversion
// pipeline: builtin.module()
// signature: during rollback
// ops: 4
// reproduce: irsmith check FILE --inject rollback-frees-parent-first
//
// patterns| pattern-set 1
// patterns| pattern t.b
// patterns|   rewrite root ok.x none () inline

func.func @f(%arg0: i32) {
  "t.b"(%arg0, %arg0) ({
  ^bb0(%arg1: i32):
    "t.a"(%arg1, %arg0) : (i32, i32) -> ()
  }) : (i32, i32) -> ()
  return
}
