// The canonicalization patterns.

#include "Fx/Fx.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/MapVector.h"

#include <algorithm>
#include <optional>

using namespace mlir;
using namespace fx;

namespace {

std::optional<int64_t> constantOf(Value value) {
  auto constant = value.getDefiningOp<ConstantOp>();
  return constant ? std::optional(constant.getRawAttr().getInt()) : std::nullopt;
}

Value makeConstant(OpBuilder &builder, Location loc, FixedType type, int64_t raw) {
  return ConstantOp::create(builder, loc, type, fit(raw, type, Overflow::wrap));
}

/// (x + a) + b is x + (a + b).
struct AddOfAdd : OpRewritePattern<AddOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(AddOp op, PatternRewriter &rewriter) const override {
    auto inner = op.getLhs().getDefiningOp<AddOp>();
    if (!inner || inner.getOverflow() != op.getOverflow() ||
        (op.getOverflow() != Overflow::wrap && !mistake("reassociate-saturating")))
      return failure();
    auto a = constantOf(inner.getRhs()), b = constantOf(op.getRhs());
    if (!a || !b)
      return failure();
    Value both = makeConstant(rewriter, op.getLoc(), op.getType(), *a + *b);
    rewriter.replaceOpWithNewOp<AddOp>(op, inner.getLhs(), both, op.getOverflow());
    if (mistake("erase-behind-back") && inner->use_empty())
      inner->erase();
    return success();
  }
};

/// x + -y is x - y.
struct AddOfNeg : OpRewritePattern<AddOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(AddOp op, PatternRewriter &rewriter) const override {
    auto neg = op.getRhs().getDefiningOp<NegOp>();
    if (!neg || neg.getOverflow() != Overflow::wrap || op.getOverflow() != Overflow::wrap)
      return failure();
    rewriter.replaceOpWithNewOp<SubOp>(op, op.getLhs(), neg.getInput(), Overflow::wrap);
    return success();
  }
};

/// x - c is x + -c.
struct SubToAdd : OpRewritePattern<SubOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(SubOp op, PatternRewriter &rewriter) const override {
    auto raw = constantOf(op.getRhs());
    if (!raw && !(op.getOverflow() == Overflow::wrap && mistake("cycle")))
      return failure();
    if (op.getOverflow() == Overflow::saturate && raw == op.getType().getMin() &&
        !mistake("negate-least"))
      return failure();
    Value negated = rewriter.createOrFold<NegOp>(op.getLoc(), op.getRhs(), Overflow::wrap);
    rewriter.replaceOpWithNewOp<AddOp>(op, op.getLhs(), negated, op.getOverflow());
    return success();
  }
};

/// -x * -y is x * y, where nothing is rounded.
struct MulOfNegs : OpRewritePattern<MulOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(MulOp op, PatternRewriter &rewriter) const override {
    auto lhs = op.getLhs().getDefiningOp<NegOp>(), rhs = op.getRhs().getDefiningOp<NegOp>();
    if (!lhs || !rhs || op.getType().getFraction() != 0 || op.getOverflow() != Overflow::wrap ||
        lhs.getOverflow() != Overflow::wrap || rhs.getOverflow() != Overflow::wrap)
      return failure();
    rewriter.replaceOpWithNewOp<MulOp>(op, lhs.getInput(), rhs.getInput(), Overflow::wrap,
                                       op.getRounding());
    if (lhs->use_empty() && rhs->use_empty()) {
      rewriter.eraseOp(lhs);
      if (lhs != rhs || mistake("erase-twice"))
        rewriter.eraseOp(rhs);
    }
    return success();
  }
};

/// A product with a power of two is a shift.
struct MulToShift : OpRewritePattern<MulOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(MulOp op, PatternRewriter &rewriter) const override {
    auto raw = constantOf(op.getRhs());
    if (!raw || *raw <= 0 || !llvm::isPowerOf2_64(*raw))
      return failure();
    int amount = int(llvm::Log2_64(*raw)) - int(op.getType().getFraction());
    if (amount < 0) {
      rewriter.replaceOpWithNewOp<ShrOp>(op, op.getLhs(), -amount, op.getRounding());
      return success();
    }
    bool wraps = op.getOverflow() == Overflow::wrap || mistake("shift-for-saturating");
    if (!wraps && !mistake("change-then-fail"))
      return failure();
    Value shifted = ShlOp::create(rewriter, op.getLoc(), op.getLhs(), amount);
    if (!wraps)
      return failure();
    rewriter.replaceOp(op, shifted);
    return success();
  }
};

/// -(x - y) is y - x.
struct NegOfSub : OpRewritePattern<NegOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(NegOp op, PatternRewriter &rewriter) const override {
    auto sub = op.getInput().getDefiningOp<SubOp>();
    if (!sub || sub.getOverflow() != Overflow::wrap || op.getOverflow() != Overflow::wrap)
      return failure();
    rewriter.replaceOpWithNewOp<SubOp>(op, sub.getRhs(), sub.getLhs(), Overflow::wrap);
    if (sub->use_empty() || mistake("erase-with-uses"))
      rewriter.eraseOp(sub);
    return success();
  }
};

struct ShlOfShl : OpRewritePattern<ShlOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(ShlOp op, PatternRewriter &rewriter) const override {
    auto inner = op.getInput().getDefiningOp<ShlOp>();
    if (!inner)
      return failure();
    unsigned amount = inner.getAmount() + op.getAmount();
    if (amount >= op.getType().getWidth() && !mistake("shift-too-far"))
      rewriter.replaceOp(op, makeConstant(rewriter, op.getLoc(), op.getType(), 0));
    else
      rewriter.replaceOpWithNewOp<ShlOp>(op, inner.getInput(), amount);
    return success();
  }
};

struct ShrOfShr : OpRewritePattern<ShrOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(ShrOp op, PatternRewriter &rewriter) const override {
    auto inner = op.getInput().getDefiningOp<ShrOp>();
    if (!inner || inner.getRounding() != op.getRounding() ||
        (op.getRounding() != Rounding::floor && !mistake("round-once")))
      return failure();
    unsigned amount = std::min(inner.getAmount() + op.getAmount(), op.getType().getWidth() - 1);
    rewriter.replaceOpWithNewOp<ShrOp>(op, inner.getInput(), amount, op.getRounding());
    return success();
  }
};

/// Drops a bound that every number of the type keeps.
struct DropIdleBounds : OpRewritePattern<ClampOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(ClampOp op, PatternRewriter &rewriter) const override {
    bool low = op.getLowAttr() && op.getLeast() == op.getType().getMin();
    bool high = op.getHighAttr() && op.getMost() == op.getType().getMax();
    if (low)
      rewriter.modifyOpInPlace(op, [&] { op.removeLowAttr(); });
    if (high)
      rewriter.modifyOpInPlace(op, [&] { op.removeHighAttr(); });
    return success(low || high || mistake("succeed-unchanged"));
  }
};

struct ClampOfClamp : OpRewritePattern<ClampOp> {
  ClampOfClamp(MLIRContext *context) : OpRewritePattern(context, /*benefit=*/2) {}
  LogicalResult matchAndRewrite(ClampOp op, PatternRewriter &rewriter) const override {
    auto inner = op.getInput().getDefiningOp<ClampOp>();
    if (!inner)
      return failure();
    int64_t most = mistake("absent-bound") ? inner.getHighAttr().getInt() : inner.getMost();
    int64_t low = std::clamp(inner.getLeast(), op.getLeast(), op.getMost());
    int64_t high = std::clamp(most, op.getLeast(), op.getMost());
    if (mistake("disjoint-clamps")) {
      low = std::max(inner.getLeast(), op.getLeast());
      high = std::max(low, std::min(most, op.getMost()));
    }
    rewriter.replaceOpWithNewOp<ClampOp>(op, inner.getInput(), rewriter.getI64IntegerAttr(low),
                                         rewriter.getI64IntegerAttr(high));
    return success();
  }
};

/// A term that occurs twice is doubled.
struct PairTerms : OpRewritePattern<SumOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(SumOp op, PatternRewriter &rewriter) const override {
    return mistake("order-by-address") ? pair<DenseMap<Value, unsigned>>(op, rewriter)
                                       : pair<llvm::MapVector<Value, unsigned>>(op, rewriter);
  }

  template <typename Counts> static LogicalResult pair(SumOp op, PatternRewriter &rewriter) {
    Counts counts;
    for (Value term : op.getTerms())
      ++counts[term];
    if (counts.size() == op.getTerms().size())
      return failure();
    SmallVector<Value> terms;
    for (auto [term, count] : counts) {
      if (count >= 2)
        terms.append(count / 2, ShlOp::create(rewriter, op.getLoc(), term, 1));
      if (mistake("odd-term-lost") ? count == 1 : count % 2)
        terms.push_back(term);
    }
    rewriter.replaceOpWithNewOp<SumOp>(op, op.getType(), terms);
    return success();
  }
};

/// Puts the constant of a comparison on the right.
struct ConstantToRight : OpRewritePattern<CmpOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(CmpOp op, PatternRewriter &rewriter) const override {
    if (!constantOf(op.getLhs()) || constantOf(op.getRhs()))
      return failure();
    using P = Predicate;
    static constexpr P mirrored[] = {P::eq, P::ne, P::gt, P::ge, P::lt, P::le};
    static constexpr P slipped[] = {P::eq, P::ne, P::gt, P::gt, P::lt, P::le};
    auto swap = [&] {
      op.setPredicate((mistake("mirror-le") ? slipped : mirrored)[int(op.getPredicate())]);
      op->setOperands({op.getRhs(), op.getLhs()});
    };
    if (mistake("modify-behind-back"))
      swap();
    else
      rewriter.modifyOpInPlace(op, swap);
    return success();
  }
};

/// The lesser or the greater of x and a constant is a clamp.
struct SelectToClamp : OpRewritePattern<SelectOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(SelectOp op, PatternRewriter &rewriter) const override {
    auto cmp = op.getCondition().getDefiningOp<CmpOp>();
    auto bound = op.getOnFalse().getDefiningOp<ConstantOp>();
    if (!cmp || !bound || cmp.getLhs() != op.getOnTrue() ||
        (mistake("other-bound") ? !constantOf(cmp.getRhs()) : cmp.getRhs() != op.getOnFalse()))
      return failure();
    Predicate predicate = cmp.getPredicate();
    if (predicate == Predicate::eq || predicate == Predicate::ne)
      return failure();
    IntegerAttr low, high;
    (predicate == Predicate::lt || predicate == Predicate::le ? high : low) = bound.getRawAttr();
    Location loc = op.getLoc();
    auto clamp = rewriter.replaceOpWithNewOp<ClampOp>(op, op.getOnTrue(), low, high);
    if (mistake("use-after-erase"))
      loc = op.getLoc();
    rewriter.modifyOpInPlace(clamp,
                             [&] { clamp->setLoc(rewriter.getFusedLoc({loc, cmp.getLoc()})); });
    return success();
  }
};

/// Removes a loop that leaves its number as it is.
struct DropIdleRepeat : OpRewritePattern<RepeatOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(RepeatOp op, PatternRewriter &rewriter) const override {
    Operation *yield = op.getBody()->getTerminator();
    bool isIdle = yield->getOperand(0) == op.getBody()->getArgument(0) && isMemoryEffectFree(op);
    if (!isIdle && (op.getCount() != 0 || mistake("zero-trips")))
      return failure();
    rewriter.replaceOp(op, op.getInit());
    if (mistake("parent-first"))
      rewriter.eraseOp(yield);
    return success();
  }
};

struct InlineSingleRepeat : OpRewritePattern<RepeatOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(RepeatOp op, PatternRewriter &rewriter) const override {
    if (mistake("zero-trips") ? op.getCount() > 1 : op.getCount() != 1)
      return failure();
    Operation *yield = op.getBody()->getTerminator();
    rewriter.inlineBlockBefore(op.getBody(), op, op.getInit());
    rewriter.replaceOp(op, yield->getOperands());
    rewriter.eraseOp(yield);
    return success();
  }
};

/// Moves an op that is the same in every round out of the loop.
struct HoistFromRepeat : OpRewritePattern<RepeatOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(RepeatOp op, PatternRewriter &rewriter) const override {
    auto isOutside = [&](Value value) { return value.getParentBlock() != op.getBody(); };
    for (Operation &inner : op.getBody()->without_terminator()) {
      if (inner.getNumRegions() || !isPure(&inner) || inner.hasTrait<OpTrait::ConstantLike>() ||
          !llvm::all_of(inner.getOperands(), isOutside))
        continue;
      if (mistake("hoist-past-use"))
        rewriter.moveOpAfter(&inner, op);
      else
        rewriter.moveOpBefore(&inner, op);
      return success();
    }
    return failure();
  }
};

} // namespace

#define CANONICALIZE(Op, ...)                                                                      \
  void Op::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context) {        \
    patterns.add<__VA_ARGS__>(context);                                                            \
  }

CANONICALIZE(AddOp, AddOfAdd, AddOfNeg)
CANONICALIZE(SubOp, SubToAdd)
CANONICALIZE(MulOp, MulOfNegs, MulToShift)
CANONICALIZE(NegOp, NegOfSub)
CANONICALIZE(ShlOp, ShlOfShl)
CANONICALIZE(ShrOp, ShrOfShr)
CANONICALIZE(ClampOp, DropIdleBounds, ClampOfClamp)
CANONICALIZE(SumOp, PairTerms)
CANONICALIZE(CmpOp, ConstantToRight)
CANONICALIZE(SelectOp, SelectToClamp)
CANONICALIZE(RepeatOp, DropIdleRepeat, InlineSingleRepeat, HoistFromRepeat)
