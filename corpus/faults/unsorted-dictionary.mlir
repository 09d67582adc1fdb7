// irsmith-finding: 1
// RUN: irsmith check %s --inject unsorted-dictionary --out %t
// END.
//
// kind: invalid-ir
// message: patterns that keep a program's meaning made IR that does not verify
// version: irsmith 0.1.0
// inject: unsorted-dictionary
// oracle: conversion
// pipeline: builtin.module()
// signature: patterns that keep a program's meaning made IR that does not verify
// ops: 3
// reproduce: irsmith check FILE --inject unsorted-dictionary
//
// patterns| pattern-set 1
// patterns| marked arith.constant
// patterns| pattern arith.constant
// patterns|   modify root mark

func.func @g() -> i32 {
  %c0_i32 = arith.constant 0 : i32
  return %c0_i32 : i32
}
//
// detail| error: 'arith.constant' op needs the attribute 'value'
// detail| "builtin.module"() ({
// detail|   "func.func"() <{function_type = () -> i32, sym_name = "g"}> ({
// detail|     %0 = "arith.constant"() <{value = 0 : i32}> {t.mark = 1 : i64} : () -> i32
// detail|     "func.return"(%0) : (i32) -> ()
// detail|   }) : () -> ()
// detail| }) : () -> ()
