// irsmith-finding: 1
// RUN: irsmith check %s --inject live-cast-dropped --out %t
// END.
//
// kind: leak
// message: 'glue.source0' is neither in the module nor freed
// version: irsmith 0.1.0
// inject: live-cast-dropped
// oracle: conversion
// pipeline: builtin.module()
// ops: 3
// reproduce: irsmith check FILE --inject live-cast-dropped
//
// patterns| pattern-set 1
// patterns| callback source any
// patterns| legal ok
// patterns| pattern t.m
// patterns|   rewrite root t.n none (i64) none
// patterns| pattern t.c converter
// patterns|   rewrite root t.m none (i16) none
// patterns| pattern t.n
// patterns|   rewrite root ok.y none same none

func.func @f(%arg0: i32) -> i32 {
  %0:2 = "t.c"(%arg0) : (i32) -> (i32, i32)
  return %0#1 : i32
}
