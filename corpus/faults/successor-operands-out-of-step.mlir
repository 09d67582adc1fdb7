// irsmith-finding: 1
// RUN: irsmith check %s --inject successor-operands-out-of-step --out %t
// END.
//
// kind: invalid-ir
// message: patterns that keep a program's meaning made IR that does not verify
// version: irsmith 0.1.0
// inject: successor-operands-out-of-step
// oracle: conversion
// pipeline: builtin.module()
// signature: patterns that keep a program's meaning made IR that does not verify
// ops: 5
// reproduce: irsmith check FILE --inject successor-operands-out-of-step
//
// patterns| pattern-set 1
// patterns| type i16 (i64)
// patterns| stock functions

func.func @f(%arg0: i32, %arg1: i1, %arg2: i16, %arg3: i1, %arg4: i32, %arg5: i16) {
  cf.cond_br %arg1, ^bb1, ^bb2(%arg0, %arg5 : i32, i16)
^bb1:  // pred: ^bb0
  cf.cond_br %arg3, ^bb2(%arg4, %arg2 : i32, i16), ^bb3(%arg4 : i32)
^bb2(%0: i32, %1: i16):  // 2 preds: ^bb0, ^bb1
  return
^bb3(%2: i32):  // pred: ^bb1
  return
}
//
// detail| error: 'cf.cond_br' op has operands for a successor of types (), but needs (i32, i64)
// detail| "builtin.module"() ({
// detail|   "func.func"() <{function_type = (i32, i1, i64, i1, i32, i64) -> (), sym_name = "f"}> ({
// detail|   ^bb0(%arg0: i32, %arg1: i1, %arg2: i64, %arg3: i1, %arg4: i32, %arg5: i64):
// detail|     "cf.cond_br"(%arg1)[^bb1, ^bb2] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// detail|   ^bb1:  // pred: ^bb0
// detail|     "cf.cond_br"(%arg3, %arg4, %arg2, %arg4, %arg2)[^bb2, ^bb3] <{operandSegmentSizes = array<i32: 1, 2, 2>}> : (i1, i32, i64, i32, i64) -> ()
// detail|   ^bb2(%0: i32, %1: i64):  // 2 preds: ^bb0, ^bb1
// detail|     "func.return"() : () -> ()
// detail|   ^bb3(%2: i32):  // pred: ^bb1
// detail|     "func.return"() : () -> ()
// detail|   }) : () -> ()
// detail| }) : () -> ()
