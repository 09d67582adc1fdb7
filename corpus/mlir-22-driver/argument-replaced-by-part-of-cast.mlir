// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: invalid-ir
// message: the result does not verify: null operand found (near replaced-by-cast)
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: null operand found (near replaced-by-cast)
// involves: applyPartialConversion inlineBlockBefore replaceOp
// ops: 4
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| type i32 (i8,i8)
// patterns| type f32 (i8,i8)
// patterns| pattern t.c converter
// patterns| pattern t.b converter
// patterns|   inline-body
// patterns|   replace root new

func.func @f(%arg0: f32) {
  "t.b"(%arg0) ({
  ^bb0(%arg1: i32):
    "t.c"(%arg1) : (i32) -> ()
  }) : (f32) -> ()
  return
}
//
// detail| calls: applyPartialConversion, inlineBlockBefore, replaceOp
// detail| MLIR says: null operand found
// detail| "builtin.module"() ({
// detail|   "func.func"() <{function_type = (f32) -> (), sym_name = "f"}> ({
// detail|   ^bb0(%arg0: f32 loc("-":3:8)):
// detail|     "t.c"(<<NULL VALUE>>) : (<<NULL TYPE>>) -> () loc(unknown)
// detail|     "func.return"() : () -> () loc(unknown)
// detail|   }) : () -> () loc(unknown)
// detail| }) : () -> () loc(unknown)
