// irsmith-finding: 1
// RUN: irsmith check %s --inject moved-blocks-unconverted --out %t
// END.
//
// kind: driver-contract
// message: a block that was moved into a converted region kept its types
// version: irsmith 0.1.0
// inject: moved-blocks-unconverted
// oracle: conversion
// pipeline: builtin.module()
// signature: a block that was moved into a converted region kept its types
// ops: 4
// reproduce: irsmith check FILE --inject moved-blocks-unconverted
//
// patterns| pattern-set 1
// patterns| type i8 (i64)
// patterns| legal arith
// patterns| stock functions
// patterns| stock scf-to-cf

func.func @g(%arg0: i8, %arg1: i32) {
  %0 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (i8) : i32 {
    scf.yield %arg0 : i8
  }
  return
}
