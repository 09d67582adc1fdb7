// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: the result is not what the patterns' calls come to
// priority: high
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: the result is not what the patterns' calls come to
// involves: applyPartialConversion convertRegionTypes create modifyOpInPlace replaceAllUsesWith replaceOp
// ops: 4
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| type f32 (i64)
// patterns| callback source any
// patterns| legal ok
// patterns| stock functions
// patterns| pattern t.a converter
// patterns|   replace-argument here ok.x ()
// patterns|   replace root new

func.func @f(%arg0: f32) {
  "t.c"(%arg0) : (f32) -> ()
  "t.a"() : () -> ()
  return
}
//
// detail| calls: applyPartialConversion, convertRegionTypes, modifyOpInPlace, create, replaceAllUsesWith, replaceOp
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,10 +1,9 @@
// detail|  "builtin.module"() ({
// detail|    "func.func"() <{function_type = (i64) -> (), sym_name = "f"}> ({
// detail|    ^bb0(%arg0: i64):
// detail| -    %0 = "glue.source0"() : () -> i64
// detail| -    %1 = "glue.source0"(%0) : (i64) -> f32
// detail| +    %0 = "glue.source0"(%arg0) : (i64) -> f32
// detail|      "ok.x"() : () -> ()
// detail| -    "t.c"(%1) : (f32) -> ()
// detail| +    "t.c"(%0) : (f32) -> ()
// detail|      "func.return"() : () -> ()
// detail|    }) : () -> ()
// detail|  }) : () -> ()
