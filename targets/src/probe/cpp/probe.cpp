// irsmith's probe: it goes into an MLIR tool, watches its patterns, and reports on standard error.
// Without the environment variable IRSMITH_PROBE, every hook only passes its call on.

#include "conversion.h"
#include "greedy.h"
#include "self_test.h"
#include "spy.h"

namespace irsmith_probe {

void *hook::allocate(size_t size) { return arena.allocate(size, __builtin_return_address(0)); }

void hook::release(void *block) {
  if (arena.owns(block))
    arena.release(block);
  else if (block)
    real::release(block);
}

Operation *hook::create(const OperationState &state) {
  if (arena.needsCalibration() && settings().depth >= Depth::Watch)
    return arena.calibrate([&] { return real::create(state); });
  return real::create(state);
}

LogicalResult hook::runPasses(PassManager *manager, Operation *op) {
  if (settings().depth == Depth::Dormant || running)
    return real::runPasses(manager, op);
  static Session &session = (signals::install(), *new Session);
  op->getContext()->disableMultithreading();
  manager->addInstrumentation(std::make_unique<PassTracker>());
  session.top = op;
  session.beginPart(nullptr, 0);
  arena.beginInput();
  running = &session;
  if (settings().depth == Depth::SelfTest)
    testSelf(session, op->getContext());
  LogicalResult result = real::runPasses(manager, op);
  running = nullptr;
  arena.endInput();
  session.endPart();
  session.lives.clear();
  session.attachments.clear();
  return result;
}

LogicalResult hook::matchAndRewrite(PatternApplicator *applicator, Operation *op,
                                    PatternRewriter &rewriter, CanApply canApply,
                                    OnFailure onFailure, OnSuccess onSuccess) {
  Session *session = active();
  if (!session)
    return real::matchAndRewrite(applicator, op, rewriter, canApply, onFailure, onSuccess);
  session->noteOffered(*applicator);
  Call call{applicator, op, rewriter, canApply, onFailure, onSuccess};
  std::optional<Wiretap> wiretap;
  if (session->isWatching())
    wiretap.emplace(rewriter);
  if (rewriter.canRecoverFromRewriteFailure())
    return QueuedRewrite(*session, call).run();
  // The pass may have changed the IR since its last call.
  session->version += !Driver::of(*session, call);
  return DirectRewrite(*session, call).run();
}

LogicalResult hook::greedyRegion(Region &region, Patterns patterns, GreedyRewriteConfig config,
                                 bool *changed) {
  return runGreedy(config, [&] { return real::greedyRegion(region, patterns, config, changed); });
}

LogicalResult hook::greedyOps(ArrayRef<Operation *> ops, Patterns patterns,
                              GreedyRewriteConfig config, bool *changed, bool *allErased) {
  return runGreedy(config,
                   [&] { return real::greedyOps(ops, patterns, config, changed, allErased); });
}

LogicalResult hook::partialOps(ArrayRef<Operation *> ops, Target target, Patterns patterns,
                               ConversionConfig config) {
  auto apply = [&](ArrayRef<Operation *> ops, Target target, ConversionConfig config) {
    return real::partialOps(ops, target, patterns, config);
  };
  return Conversion{apply, ops, target, config}.run();
}

LogicalResult hook::partialOp(Operation *op, Target target, Patterns patterns,
                              ConversionConfig config) {
  return partialOps(op, target, patterns, config);
}

LogicalResult hook::fullOps(ArrayRef<Operation *> ops, Target target, Patterns patterns,
                            ConversionConfig config) {
  auto apply = [&](ArrayRef<Operation *> ops, Target target, ConversionConfig config) {
    return real::fullOps(ops, target, patterns, config);
  };
  return Conversion{apply, ops, target, config}.run();
}

LogicalResult hook::fullOp(Operation *op, Target target, Patterns patterns,
                           ConversionConfig config) {
  return fullOps(op, target, patterns, config);
}

void hook::attach(void *list, Operation *op) {
  if (Session *session = watching()) {
    session->lives[op].attached = session->clock;
    session->attachments.emplace_back(op, session->clock++);
  }
  real::attach(list, op);
}

void hook::erase(Operation *op) {
  destroyOp(op, [&] { real::erase(op); });
}

void hook::destroy(Operation *op) {
  destroyOp(op, [&] { real::destroy(op); });
}

void hook::deleteNode(Operation *op) {
  destroyOp(op, [&] { real::deleteNode(op); });
}

LogicalResult hook::fold(Operation *op, Folded results) {
  return runFolder(op, results, [&] { return real::fold(op, results); });
}

LogicalResult hook::foldWith(Operation *op, ArrayRef<Attribute> operands, Folded results) {
  return runFolder(op, results, [&] { return real::foldWith(op, operands, results); });
}

void hook::eraseOp(RewriterBase *rewriter, Operation *op) {
  eraseByRewriter(op, true, [&] { real::eraseOp(rewriter, op); });
}

void hook::replaceByValues(RewriterBase *rewriter, Operation *op, ValueRange values) {
  eraseByRewriter(op, false, [&] { real::replaceByValues(rewriter, op, values); });
}

void hook::replaceByOp(RewriterBase *rewriter, Operation *op, Operation *other) {
  eraseByRewriter(op, false, [&] { real::replaceByOp(rewriter, op, other); });
}

void hook::queueErase(Converter *rewriter, Operation *op) {
  queueErasure(rewriter, op, true, [&] { real::queueErase(rewriter, op); });
}

void hook::queueValues(Converter *rewriter, Operation *op, ValueRange values) {
  queueErasure(rewriter, op, false, [&] { real::queueValues(rewriter, op, values); });
}

void hook::queueOp(Converter *rewriter, Operation *op, Operation *other) {
  queueErasure(rewriter, op, false, [&] { real::queueOp(rewriter, op, other); });
}

void hook::queueRanges(Converter *rewriter, Operation *op,
                       SmallVector<SmallVector<Value>> &&values) {
  queueErasure(rewriter, op, false, [&] { real::queueRanges(rewriter, op, std::move(values)); });
}

/// What the driver does at a pattern's request is not the pattern's doing.
template <typename Run> static LogicalResult legalize(Run run) {
  Session *session = active();
  if (!session)
    return run();
  SaveAndRestore phase(session->phase, Phase::Legalizing);
  return run();
}

LogicalResult hook::legalizeOp(Converter *rewriter, Operation *op) {
  return legalize([&] { return real::legalizeOp(rewriter, op); });
}

LogicalResult hook::legalizeRegion(Converter *rewriter, Region *region) {
  return legalize([&] { return real::legalizeRegion(rewriter, region); });
}

} // namespace irsmith_probe
