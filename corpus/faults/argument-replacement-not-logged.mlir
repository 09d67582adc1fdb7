// irsmith-finding: 1
// RUN: irsmith check %s --inject argument-replacement-not-logged --out %t
// END.
//
// kind: use-after-free
// message: a result of 't.decoy' was used after it was freed during rollback
// version: irsmith 0.1.0
// inject: argument-replacement-not-logged
// oracle: conversion
// pipeline: builtin.module()
// ops: 3
// reproduce: irsmith check FILE --inject argument-replacement-not-logged
//
// patterns| pattern-set 1
// patterns| pattern t.c

func.func @f(%arg0: i32) -> i32 {
  %0:2 = "t.c"(%arg0) : (i32) -> (i32, i32)
  return %0#0 : i32
}
