// fx-strength-reduce: a pass on upstream's ops alone, which needs no tests to be fuzzed.

#include "Fx/Fx.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;
using namespace fx;

namespace {

/// A division by a power of two is a shift.
struct DivisionToShift : OpRewritePattern<arith::DivSIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::DivSIOp op, PatternRewriter &rewriter) const override {
    APInt divisor;
    if (!isa<IntegerType>(op.getType()) || !matchPattern(op.getRhs(), m_ConstantInt(&divisor)) ||
        !divisor.isStrictlyPositive() || !divisor.isPowerOf2())
      return failure();
    Location loc = op.getLoc();
    auto constant = [&](int64_t value) -> Value {
      return arith::ConstantIntOp::create(rewriter, loc, op.getType(), value);
    };
    Value dividend = op.getLhs();
    // A shift rounds down and a division towards zero, so a negative dividend is raised first.
    if (!mistake("shift-rounds-down")) {
      Value last = constant(divisor.getBitWidth() - 1);
      Value sign = arith::ShRSIOp::create(rewriter, loc, dividend, last);
      Value mask =
          arith::ConstantOp::create(rewriter, loc, IntegerAttr::get(op.getType(), divisor - 1));
      Value bias = arith::AndIOp::create(rewriter, loc, sign, mask);
      dividend = arith::AddIOp::create(rewriter, loc, dividend, bias);
    }
    rewriter.replaceOpWithNewOp<arith::ShRSIOp>(op, dividend, constant(divisor.logBase2()));
    return success();
  }
};

struct StrengthReduce : PassWrapper<StrengthReduce, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StrengthReduce)

  StringRef getArgument() const override { return "fx-strength-reduce"; }
  StringRef getDescription() const override { return "Turn divisions into shifts"; }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<DivisionToShift>(&getContext());
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};

} // namespace

void fx::registerStrengthReduce() { PassRegistration<StrengthReduce>(); }
