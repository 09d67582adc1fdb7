// A pass plugin with a deliberate bug, for the example in fuzzing-your-pass.md.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

struct StrengthReduce : PassWrapper<StrengthReduce, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StrengthReduce)

  StringRef getArgument() const override { return "strength-reduce"; }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](arith::DivSIOp division) {
      APInt divisor;
      if (!isa<IntegerType>(division.getType()) ||
          !matchPattern(division.getRhs(), m_ConstantInt(&divisor)) ||
          !divisor.isStrictlyPositive() || !divisor.isPowerOf2())
        return;
      rewriter.setInsertionPoint(division);
      Value amount = arith::ConstantIntOp::create(rewriter, division.getLoc(), division.getType(),
                                                  divisor.logBase2());
      // The bug: a shift rounds down, so -1 / 2 becomes -1.
      rewriter.replaceOpWithNewOp<arith::ShRSIOp>(division, division.getLhs(), amount);
    });
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "StrengthReduce", "1",
          [] { PassRegistration<StrengthReduce>(); }};
}
