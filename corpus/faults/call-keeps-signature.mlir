// irsmith-finding: 1
// RUN: irsmith check %s --inject call-keeps-signature --out %t
// END.
//
// kind: driver-contract
// message: an op was taken for legal when it was not, or the reverse
// version: irsmith 0.1.0
// inject: call-keeps-signature
// oracle: conversion
// pipeline: builtin.module()
// signature: an op was taken for legal when it was not, or the reverse
// ops: 6
// reproduce: irsmith check FILE --inject call-keeps-signature
//
// patterns| pattern-set 1
// patterns| materialize off
// patterns| listener on
// patterns| type i16 (i64)
// patterns| stock functions

func.func @g(%arg0: i16) -> (i32, i32) {
  %c0_i32 = arith.constant 0 : i32
  return %c0_i32, %c0_i32 : i32, i32
}
func.func @f(%arg0: i16, %arg1: i8, %arg2: i8) -> (i32, i8) {
  %0:2 = call @g(%arg0) : (i16) -> (i32, i32)
  return %0#1, %arg2 : i32, i8
}
