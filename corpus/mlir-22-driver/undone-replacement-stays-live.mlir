// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: rollback
// message: a pattern that was rolled back leaves a trace: a duplicate cast
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: a pattern that was rolled back leaves a trace: a duplicate cast
// involves: applyPartialConversion create replaceAllUsesWith replaceOp
// ops: 3
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| callback source any
// patterns| legal ok
// patterns| pattern t.b converter
// patterns|   replace-operand ok.x (i64)
// patterns|   replace root new
// patterns| pattern t.b benefit=4
// patterns|   replace root adaptor
// patterns|   fail

func.func @f(%arg0: f32) -> i32 {
  %0 = "t.b"(%arg0) : (f32) -> i32
  return %0 : i32
}
//
// detail| calls: applyPartialConversion, replaceOp, create, replaceAllUsesWith
// detail| --- expected
// detail| +++ actual
// detail| @@ -2,7 +2,8 @@
// detail|    "func.func"() <{function_type = (f32) -> i32, sym_name = "f"}> ({
// detail|    ^bb0(%arg0: f32 loc("-":3:8)):
// detail|      %0 = "ok.x"() : () -> i64 loc(unknown)
// detail| -    %1 = "glue.source0"(%0) : (i64) -> i32 loc(unknown)
// detail| -    "func.return"(%1) : (i32) -> () loc(unknown)
// detail| +    %1 = "glue.source0"(%0) : (i64) -> f32 loc("-":3:8)
// detail| +    %2 = "glue.source0"(%1) : (f32) -> i32 loc(unknown)
// detail| +    "func.return"(%2) : (i32) -> () loc(unknown)
// detail|    }) : () -> () loc(unknown)
// detail|  }) : () -> () loc(unknown)
// detail| \ No newline at end of file
