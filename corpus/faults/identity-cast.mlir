// irsmith-finding: 1
// RUN: irsmith check %s --inject identity-cast --out %t
// END.
//
// kind: driver-contract
// message: a conversion failed for want of a materialization that it had
// version: irsmith 0.1.0
// inject: identity-cast
// oracle: conversion
// pipeline: builtin.module()
// signature: a conversion failed for want of a materialization that it had
// ops: 3
// reproduce: irsmith check FILE --inject identity-cast
//
// patterns| pattern-set 1
// patterns| legal ok
// patterns| pattern t.b
// patterns|   rewrite root ok.x new same none

func.func @f() -> i32 {
  %0 = "t.b"() : () -> i32
  return %0 : i32
}
