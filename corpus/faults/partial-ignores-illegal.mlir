// irsmith-finding: 1
// RUN: irsmith check %s --inject partial-ignores-illegal --out %t
// END.
//
// kind: driver-contract
// message: a conversion went on past an op that had to be legalized
// version: irsmith 0.1.0
// inject: partial-ignores-illegal
// oracle: conversion
// pipeline: builtin.module()
// signature: a conversion went on past an op that had to be legalized
// ops: 3
// reproduce: irsmith check FILE --inject partial-ignores-illegal
//
// patterns| pattern-set 1
// patterns| illegal t.c

func.func @f(%arg0: i32) -> i32 {
  %0:2 = "t.c"(%arg0) : (i32) -> (i32, i32)
  return %0#0 : i32
}
