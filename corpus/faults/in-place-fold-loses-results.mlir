// irsmith-finding: 1
// RUN: irsmith check %s --inject in-place-fold-loses-results --out %t
// END.
//
// kind: driver-contract
// message: a fold left the results of an op without replacements
// version: irsmith 0.1.0
// inject: in-place-fold-loses-results
// oracle: conversion
// pipeline: builtin.module()
// signature: a fold left the results of an op without replacements
// ops: 4
// reproduce: irsmith check FILE --inject in-place-fold-loses-results
//
// patterns| pattern-set 1

func.func @f(%arg0: i32) {
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.addi %c0_i32, %arg0 : i32
  return
}
