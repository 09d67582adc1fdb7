// irsmith-finding: 1
// RUN: irsmith check %s --inject live-cast-dropped --out %t
// END.
//
// kind: leak
// message: 'glue.target0' is neither in the module nor freed
// version: irsmith 0.1.0
// inject: live-cast-dropped
// oracle: conversion
// pipeline: builtin.module()
// ops: 4
// reproduce: irsmith check FILE --inject live-cast-dropped
//
// patterns| pattern-set 1
// patterns| type f32 (f16)
// patterns| callback target any
// patterns| legal ok
// patterns| pattern t.m
// patterns|   rewrite root ok.y none same none
// patterns| pattern t.c benefit=2 generates=(t.m) converter
// patterns|   create ok.x adaptor (i16) clone
// patterns|   rewrite root t.m adaptor () inline

func.func @f(%arg0: i32) {
  %0:2 = "t.c"(%arg0) : (i32) -> (i32, f32)
  %1 = "t.c"(%0#1) : (f32) -> f32
  return
}
