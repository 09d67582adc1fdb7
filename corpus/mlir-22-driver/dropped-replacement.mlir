// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: invalid-ir
// message: dropped-replacement: the result has cyclic casts, which feed each other; a replacement that is itself replaced by nothing is taken for one that still exists
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: dropped-replacement: the result has cyclic casts, which feed each other
// ops: 4
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| callback source any
// patterns| legal ok
// patterns| pattern t.m converter
// patterns|   rewrite root ok.x none () none
// patterns| pattern t.a converter
// patterns|   rewrite root t.m none (f16) none

func.func @f() {
  %0 = "t.a"() : () -> i32
  %1 = arith.addi %0, %0 : i32
  return
}
//
// detail| calls: applyPartialConversion, create, replaceOp, replaceOpWithMultiple
// detail| MLIR says: operand #0 does not dominate this use
// detail| "builtin.module"() ({
// detail|   "func.func"() <{function_type = () -> (), sym_name = "f"}> ({
// detail|     "ok.x"() : () -> ()
// detail|     %0 = "glue.source0"(%1) : (f16) -> i32
// detail|     %1 = "glue.source0"(%0) : (i32) -> f16
// detail|     %2 = "arith.addi"(%0, %0) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
// detail|     "func.return"() : () -> ()
// detail|   }) : () -> ()
// detail| }) : () -> ()
