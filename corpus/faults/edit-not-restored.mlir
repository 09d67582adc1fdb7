// irsmith-finding: 1
// RUN: irsmith check %s --inject edit-not-restored --out %t
// END.
//
// kind: rollback
// message: a conversion that failed or only analysed changed the IR
// version: irsmith 0.1.0
// inject: edit-not-restored
// oracle: conversion
// pipeline: builtin.module()
// signature: a conversion that failed or only analysed changed the IR
// ops: 2
// reproduce: irsmith check FILE --inject edit-not-restored
//
// patterns| pattern-set 1
// patterns| mode analysis
// patterns| type i32 (i8,i8)
// patterns| stock functions

func.func @f(%arg0: i32, %arg1: f32, %arg2: i32) {
  return
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -2,7 +2,7 @@
// detail|    has a region
// detail|    holds ^bb0
// detail|  op 1 'func.func' in ^bb0
// detail| -  has [("function_type", "(i32, f32, i32) -> ()"), ("sym_name", "\"f\"")] at Unknown
// detail| +  has [("function_type", "(i8, i8, f32, i8, i8) -> ()"), ("sym_name", "\"f\"")] at Unknown
// detail|    has a region
// detail|    holds ^bb1
// detail|      defines %0: i32
