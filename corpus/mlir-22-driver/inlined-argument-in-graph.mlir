// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: invalid-ir
// message: the result does not verify: null operand found
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: null operand found
// involves: applyPartialConversion create eraseBlock inlineBlockBefore replaceOp
// ops: 5
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| legal *
// patterns| illegal t.c
// patterns| pattern t.c
// patterns|   erase-block body
// patterns|   inline-body
// patterns|   rewrite root ok.y none same none

func.func @f() {
  "t.b"() ({
    %0 = "t.c"(%0) ({
    ^bb0:
    }, {
    ^bb0(%arg0: f32):
      "t.a"(%arg0) : (f32) -> ()
    }) : (f32) -> f32
  }) : () -> ()
  return
}
//
// detail| calls: applyPartialConversion, eraseBlock, inlineBlockBefore, create, replaceOp
// detail| MLIR says: null operand found
// detail| "builtin.module"() ({
// detail|   "func.func"() <{function_type = () -> (), sym_name = "f"}> ({
// detail|     "t.b"() ({
// detail|       "t.a"(<<NULL VALUE>>) : (<<NULL TYPE>>) -> () loc(unknown)
// detail|       %0 = "ok.y"() : () -> f32 loc(unknown)
// detail|     }) : () -> () loc(unknown)
// detail|     "func.return"() : () -> () loc(unknown)
// detail|   }) : () -> () loc(unknown)
// detail| }) : () -> () loc(unknown)
