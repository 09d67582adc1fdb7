// irsmith-finding: 1
// RUN: irsmith check %s --inject pending-cast-erased --out %t
// END.
//
// kind: use-after-free
// message: 'builtin.unrealized_conversion_cast' was used after it was freed during commit
// version: irsmith 0.1.0
// inject: pending-cast-erased
// oracle: conversion
// pipeline: builtin.module()
// ops: 3
// reproduce: irsmith check FILE --inject pending-cast-erased
//
// patterns| pattern-set 1
// patterns| type f32 (f16,i64)
// patterns| legal ok
// patterns| stock functions
// patterns| pattern t.c
// patterns|   rewrite root t.n none same none
// patterns| pattern t.n
// patterns|   rewrite root ok.y none same none

func.func @f(%arg0: f32) {
  "t.c"(%arg0) : (f32) -> ()
  return
}
