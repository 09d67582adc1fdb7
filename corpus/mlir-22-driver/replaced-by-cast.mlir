// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: invalid-ir
// message: replaced-by-cast: the result has cyclic casts, which feed each other; a value that is replaced by an adaptor's cast is taken for one that is not replaced
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: replaced-by-cast: the result has cyclic casts, which feed each other
// ops: 4
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| type i32 (f16)
// patterns| type f32 (i8,i8)
// patterns| callback source any
// patterns| callback target any
// patterns| legal ok
// patterns| pattern t.c converter
// patterns|   replace root adaptor
// patterns| pattern t.a converter
// patterns|   rewrite root ok.x adaptor same none

func.func @f(%arg0: i32) {
  %0 = "t.c"(%arg0) : (i32) -> f32
  "t.a"(%0) : (f32) -> ()
  return
}
//
// detail| calls: applyPartialConversion, replaceOp, create
// detail| MLIR says: operand #0 does not dominate this use
// detail| "builtin.module"() ({
// detail|   "func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
// detail|   ^bb0(%arg0: i32):
// detail|     %0:2 = "glue.target1"(%1) : (f32) -> (i8, i8)
// detail|     %1 = "glue.source0"(%0#0, %0#1) : (i8, i8) -> f32
// detail|     "ok.x"(%0#0, %0#1) : (i8, i8) -> ()
// detail|     "func.return"() : () -> ()
// detail|   }) : () -> ()
// detail| }) : () -> ()
