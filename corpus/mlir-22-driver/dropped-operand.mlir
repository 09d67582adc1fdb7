// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: invalid-ir
// message: dropped-operand: the result has cyclic casts, which feed each other; an operand that was replaced by nothing is taken for one that was not replaced
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: dropped-operand: the result has cyclic casts, which feed each other
// ops: 5
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| materialize off
// patterns| type i32 (f16,i64)
// patterns| legal ok
// patterns| marked-twice t.c
// patterns| pattern t.a
// patterns|   rewrite root ok.x none () none
// patterns| pattern t.c converter recursion=1
// patterns|   modify root mark

func.func @f() -> (i32, i32) {
  %0 = "t.a"() : () -> i32
  cf.br ^bb1
^bb1:  // 2 preds: ^bb0, ^bb1
  "t.c"(%0) : (i32) -> ()
  "t.c"()[^bb1] : () -> ()
}
//
// detail| calls: applyPartialConversion, create, replaceOpWithMultiple, modifyOpInPlace
// detail| MLIR says: operand #0 does not dominate this use
// detail| "builtin.module"() ({
// detail|   "func.func"() <{function_type = () -> (i32, i32), sym_name = "f"}> ({
// detail|     "ok.x"() : () -> ()
// detail|     %0:2 = "builtin.unrealized_conversion_cast"(%1) : (i32) -> (f16, i64)
// detail|     %1 = "builtin.unrealized_conversion_cast"(%0#0, %0#1) : (f16, i64) -> i32
// detail|     "cf.br"()[^bb1] : () -> ()
// detail|   ^bb1:  // 2 preds: ^bb0, ^bb1
// detail|     "t.c"(%1) {t.mark = 2 : i64} : (i32) -> ()
// detail|     "t.c"()[^bb1] {t.mark = 2 : i64} : () -> ()
// detail|   }) : () -> ()
// detail| }) : () -> ()
