// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: a pattern is given operands of other types
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: a pattern is given operands of other types
// involves: applyPartialConversion create inlineBlockBefore replaceOp replaceOpWithMultiple
// ops: 7
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| type f32 (i8,i8)
// patterns| legal ok
// patterns| pattern t.c
// patterns|   inline-body
// patterns|   replace root new
// patterns| pattern t.a converter
// patterns|   rewrite root ok.y none same none
// patterns| pattern t.n
// patterns|   rewrite root ok.x none same none
// patterns| pattern t.c converter
// patterns|   rewrite root t.n none converted none

func.func @f() {
  %0 = "t.c"() : () -> f32
  "t.c"(%0) ({
  ^bb0(%arg0: f32):
    "t.a"(%arg0) : (f32) -> ()
  }) : (f32) -> ()
  "t.b"() ({
    "t.c"(%0) : (f32) -> ()
  }) : () -> ()
  return
}
//
// detail| calls: applyPartialConversion, create, replaceOpWithMultiple, replaceOp, inlineBlockBefore
// detail| MLIR says: failed to legalize unresolved materialization from ('i8', 'i8', 'i8') to ('f32') that remained live after conversion
// detail| after 5 tries of patterns, which count from 0
// detail| expected: pattern 0 on 't.c' (i8, i8)
// detail| MLIR tries: pattern 0 on 't.c' (i8, i8, i8)
