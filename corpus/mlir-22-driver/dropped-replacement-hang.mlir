// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: hang
// message: dropped-replacement: the driver does not finish; a replacement that is itself replaced by nothing is taken for one that still exists
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: dropped-replacement: the driver does not finish
// ops: 9
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| type i16 (f16)
// patterns| legal ok
// patterns| pattern t.a
// patterns|   rewrite root t.m adaptor same none
// patterns| pattern t.b converter
// patterns|   replace-operand ok.x converted
// patterns|   rewrite root ok.y none same inline
// patterns| pattern t.m
// patterns|   replace-operand t.n converted
// patterns|   erase new
// patterns|   replace root adaptor

func.func @f() {
  "t.c"()[^bb1, ^bb3] : () -> ()
^bb1(%0: i16):  // 2 preds: ^bb0, ^bb3
  "t.b"()[^bb3, ^bb2] : () -> ()
^bb2(%1: f32):  // pred: ^bb1
  "t.a"()[^bb3] : () -> ()
^bb3(%2: i32, %3: i16):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb3
  "t.b"() ({
    "t.b"(%3) : (i16) -> ()
  }, {
    %4 = "t.a"(%3) : (i16) -> i32
    "t.b"() : () -> ()
  }) : () -> ()
  "t.c"()[^bb1, ^bb3] : () -> ()
}
//
// detail| calls: applyPartialConversion, create, replaceOp, inlineRegionBefore, replaceAllUsesWith, eraseOp
// detail| mlir::OperationConverter::applyConversion
// detail| libMLIR.so.22.1+0x640bf3e
// detail| libMLIR.so.22.1+0x6405eda
// detail| mlir::applyPartialConversion
