// Shows that the probe fits the tool: it runs both drivers on a pattern of its own, and says what
// its hooks saw. If the headers were not the tool's, this fails or crashes, and irsmith does
// without.

#pragma once

#include "session.h"

namespace irsmith_probe {

struct EraseSample : RewritePattern {
  static constexpr llvm::StringLiteral op = "builtin.irsmith_sample";

  EraseSample(MLIRContext *context) : RewritePattern(op, 1, context) {}

  LogicalResult matchAndRewrite(Operation *sample, PatternRewriter &rewriter) const override {
    rewriter.eraseOp(sample);
    return success();
  }
};

inline void testSelf(Session &session, MLIRContext *context) {
  RewritePatternSet set(context);
  set.add<EraseSample>(context);
  FrozenRewritePatternSet patterns(std::move(set));
  ConversionTarget target(*context);
  target.addIllegalOp(OperationName(EraseSample::op, context));

  bool fits = true;
  for (bool isConversion : {false, true}) {
    Location nowhere = UnknownLoc::get(context);
    OwningOpRef<ModuleOp> module = ModuleOp::create(nowhere);
    Operation *sample = Operation::create(OperationState(nowhere, EraseSample::op));
    uint64_t start = session.clock++, attempts = session.part.attempts;
    module->getBody()->push_back(sample);
    LogicalResult result = isConversion ? applyPartialConversion(*module, target, patterns)
                                        : applyPatternsGreedily(*module, patterns);
    fits &= succeeded(result) && module->getBody()->empty() && session.isGone(sample, start) &&
            session.lives.lookup(sample).attached > start && session.part.attempts == attempts + 1;
  }
  session.locate(Record("hello"))
      .number("protocol", protocol)
      .flag("fits", fits && session.part.conversions == 1 && session.part.touched.empty())
      .flag("guards_ops", arena.isOpen());
}

} // namespace irsmith_probe
