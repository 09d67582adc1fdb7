// A pass plugin whose rewrites change what a program computes only as far as MLIR allows. Any
// finding in it is a false alarm.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

Value constant(IRRewriter &rewriter, Operation *at, Type type, int64_t value) {
  return arith::ConstantOp::create(rewriter, at->getLoc(), rewriter.getIntegerAttr(type, value));
}

void commute(IRRewriter &, Operation *op) {
  if (op->hasTrait<OpTrait::IsCommutative>() && op->getNumOperands() == 2)
    op->setOperands({op->getOperand(1), op->getOperand(0)});
}

bool mayReassociate(Operation *op) {
  if (isa<arith::AddFOp, arith::MulFOp>(op))
    return arith::bitEnumContainsAll(
        cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr().getValue(),
        arith::FastMathFlags::reassoc);
  return isa<arith::AddIOp, arith::MulIOp, arith::AndIOp, arith::OrIOp, arith::XOrIOp,
             arith::MinSIOp, arith::MinUIOp, arith::MaxSIOp, arith::MaxUIOp>(op);
}

/// `(a op b) op c` becomes `a op (b op c)`, without the flags that held only for the old order.
void reassociate(IRRewriter &rewriter, Operation *op) {
  Operation *inner = mayReassociate(op) ? op->getOperand(0).getDefiningOp() : nullptr;
  if (!inner || inner->getName() != op->getName() || !mayReassociate(inner))
    return;
  auto combine = [&](Value lhs, Value rhs) {
    return rewriter.create(op->getLoc(), op->getName().getIdentifier(), {lhs, rhs}, lhs.getType())
        ->getResult(0);
  };
  Value rest = combine(inner->getOperand(1), op->getOperand(1));
  rewriter.replaceOp(op, combine(inner->getOperand(0), rest));
}

/// Gives a value to what was poison or undefined.
void refine(IRRewriter &rewriter, Operation *op) {
  if (op->getNumResults() != 1 || !isa<IntegerType>(op->getResult(0).getType()))
    return;
  Type type = op->getResult(0).getType();
  if (isa<ub::PoisonOp>(op))
    return rewriter.replaceOp(op, constant(rewriter, op, type, 0));
  if (isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(op) && type.getIntOrFloatBitWidth() > 3) {
    Value last = constant(rewriter, op, type, type.getIntOrFloatBitWidth() - 1);
    return op->setOperand(1,
                          arith::MinUIOp::create(rewriter, op->getLoc(), op->getOperand(1), last));
  }
  if (isa<arith::RemSIOp, arith::RemUIOp>(op) && op->getOperand(0) == op->getOperand(1))
    return rewriter.replaceOp(op, constant(rewriter, op, type, 0));
  if (auto select = dyn_cast<arith::SelectOp>(op))
    if (select.getTrueValue().getDefiningOp<ub::PoisonOp>())
      return rewriter.replaceOp(op, select.getFalseValue());
  if (auto quotient = dyn_cast<arith::DivSIOp>(op))
    if (auto product = quotient.getLhs().getDefiningOp<arith::MulIOp>())
      if (product.hasNoSignedWrap() && product.getRhs() == quotient.getRhs())
        return rewriter.replaceOp(op, product.getLhs());
  if (auto sum = dyn_cast<arith::AddIOp>(op))
    sum.setOverflowFlags(arith::IntegerOverflowFlags::none);
}

using Rewrite = void (*)(IRRewriter &, Operation *);

struct RewriteEach : PassWrapper<RewriteEach, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RewriteEach)

  RewriteEach(StringRef name, Rewrite rewrite) : name(name), rewrite(rewrite) {}

  StringRef getArgument() const override { return name; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    // Users first, so that each still sees the ops that the input had.
    getOperation()->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
      if (op == getOperation())
        return;
      rewriter.setInsertionPoint(op);
      rewrite(rewriter, op);
    });
  }

  StringRef name;
  Rewrite rewrite;
};

void add(StringRef name, Rewrite rewrite) {
  registerPass([=] { return std::make_unique<RewriteEach>(name, rewrite); });
}

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Legal", "1", [] {
            add("commute", commute);
            add("reassociate", reassociate);
            add("refine", refine);
          }};
}
