// irsmith-finding: 1
// RUN: irsmith check %s --inject block-erased-at-once --out %t
// END.
//
// kind: use-after-free
// message: a block was used after it was freed
// version: irsmith 0.1.0
// inject: block-erased-at-once
// oracle: conversion
// pipeline: builtin.module()
// ops: 2
// reproduce: irsmith check FILE --inject block-erased-at-once
//
// patterns| pattern-set 1
// patterns| type f32 (f16,i64)
// patterns| stock functions

func.func @f(%arg0: f32) {
  return
}
