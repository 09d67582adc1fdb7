// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: crash
// message: null dereference in mlir::Block::getParent (near dropped-replacement)
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: null dereference in mlir::Block::getParent (near dropped-replacement)
// involves: applyPartialConversion create replaceOp replaceOpWithMultiple
// ops: 6
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| legal ok
// patterns| pattern t.n
// patterns|   rewrite root ok.y none (f16,i64) none
// patterns|   replace new adaptor
// patterns| pattern t.b
// patterns|   rewrite root t.n adaptor same none
// patterns| pattern t.a
// patterns|   create ok.x none () none
// patterns|   replace root new

func.func @f() -> i32 {
  %0 = "t.a"() : () -> i32
  cf.br ^bb2
^bb1(%1: i32):  // pred: ^bb2
  %2 = "t.b"(%1, %0) : (i32, i32) -> i32
  cf.br ^bb2
^bb2:  // 2 preds: ^bb0, ^bb1
  "t.a"()[^bb1] : () -> ()
}
//
// detail| calls: applyPartialConversion, create, replaceOpWithMultiple, replaceOp
// detail| mlir::Block::getParent
// detail| mlir::detail::DominanceInfoBase::properlyDominatesImpl
// detail| libMLIR.so.22.1+0x63fb305
// detail| mlir::detail::ConversionPatternRewriterImpl::findOrBuildReplacementValue
// detail| libMLIR.so.22.1+0x641196b
// detail| mlir::detail::ConversionPatternRewriterImpl::applyRewrites
// detail| mlir::OperationConverter::applyConversion
// detail| libMLIR.so.22.1+0x640bf3e
// detail| libMLIR.so.22.1+0x6405eda
// detail| mlir::applyPartialConversion
