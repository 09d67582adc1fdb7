// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: crash
// message: clone-empty-region: null dereference in mlir::Block::getParentOp; cloneRegionBefore reads the first block of a region that has none
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: clone-empty-region: null dereference in mlir::Block::getParentOp
// ops: 3
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| pattern t.a
// patterns|   rewrite root ok.y none same clone

func.func @f() {
  "t.a"() ({
  }) : () -> ()
  return
}
//
// detail| calls: applyPartialConversion, create, cloneRegionBefore, replaceOp
// detail| mlir::Block::getParentOp
// detail| mlir::detail::ConversionPatternRewriterImpl::notifyBlockInserted
// detail| mlir::OpBuilder::cloneRegionBefore
// detail| mlir::OpBuilder::cloneRegionBefore
// detail| mlir::ConversionPattern::matchAndRewrite
// detail| libMLIR.so.22.1+0x61beea7
// detail| mlir::PatternApplicator::matchAndRewrite
// detail| libMLIR.so.22.1+0x6400b5d
// detail| mlir::OperationConverter::convert
// detail| mlir::OperationConverter::applyConversion
// detail| libMLIR.so.22.1+0x640bf3e
// detail| libMLIR.so.22.1+0x6405eda
// detail| mlir::applyPartialConversion
