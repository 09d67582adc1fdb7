// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: crash
// message: undo-region-of-new-op: null dereference in mlir::detail::ConversionPatternRewriterImpl::undoRewrites; undoing an op's creation orphans the blocks that were inlined into its OperationState
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: undo-region-of-new-op: null dereference in mlir::detail::ConversionPatternRewriterImpl::undoRewrites
// ops: 3
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| pattern t.b
// patterns|   rewrite root ok.x none same adopt

func.func @f() {
  "t.b"() ({
  ^bb0:
  }) : () -> ()
  return
}
//
// detail| calls: applyPartialConversion, inlineRegionBefore(OperationState), replaceOp
// detail| libMLIR.so.22.1+0x64124cd
// detail| mlir::detail::ConversionPatternRewriterImpl::undoRewrites
// detail| libMLIR.so.22.1+0x6409116
// detail| libMLIR.so.22.1+0x6409d2e
// detail| libMLIR.so.22.1+0x61beeca
// detail| mlir::PatternApplicator::matchAndRewrite
// detail| libMLIR.so.22.1+0x6400b5d
// detail| mlir::OperationConverter::convert
// detail| mlir::OperationConverter::applyConversion
// detail| libMLIR.so.22.1+0x640bf3e
// detail| libMLIR.so.22.1+0x6405eda
// detail| mlir::applyPartialConversion
