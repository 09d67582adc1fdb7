// Patterns under the conversion driver, and rollbacks that the probe forces on it.
//
// A pattern that has succeeded is undone by telling the driver that it has failed. The driver's own
// code then rolls back, the IR is compared with what it was, and the pattern is run again.

#pragma once

#include "erasure.h"

namespace irsmith_probe {

/// How much may be forced just now. It is less inside a trial, or the cost would be exponential.
static Force allowed = Force::Deep;

inline void reportUndone(Session &session, const Baseline &baseline, Name *pattern, StringRef cause,
                         Changes changes) {
  llvm::append_range(changes.silent, changes.all);
  session.locate(Record("undone"))
      .text("pattern", textOf(pattern))
      .text("cause", cause)
      .list("left", changes.silent)
      .text("before", baseline.text)
      .text("after", baseline.textNow(session));
}

class QueuedRewrite {
public:
  QueuedRewrite(Session &session, const Call &call)
      : session(session), call(call), attempt(session, call), driver(Driver::of(session, call)),
        rewriter(static_cast<Converter &>(call.rewriter)),
        canRollBack(rewriter.getConfig().allowPatternRollback) {}

  LogicalResult run() {
    if (driver && (call.root == driver->obstacle || (isStep() && !driver->stepsLeft)))
      return failure();
    auto canApply = [&](const Pattern &pattern) { return begin(pattern); };
    auto onFailure = [&](const Pattern &pattern) { undo(pattern); };
    auto onSuccess = [&](const Pattern &pattern) { return keep(pattern); };
    for (;;) {
      mustRetry = false;
      LogicalResult result = real::matchAndRewrite(call.applicator, call.root, call.rewriter,
                                                   canApply, onFailure, onSuccess);
      if (!mustRetry)
        return result;
    }
  }

private:
  /// Whether the driver itself chose this op, and not because of another pattern.
  bool isStep() const { return driver && attempt.outer == driver->outerAttempt; }

  bool begin(const Pattern &pattern) {
    if (mustRetry || refused.contains(&pattern))
      return false;
    Name &name = session.names.of(pattern);
    // What cannot be undone must stay out of a trial.
    bool isInTrial = allowed != Force::Deep || (driver && driver->obstacle);
    if (isInTrial && name.isQuiet()) {
      if (attempt.outer)
        attempt.outer->hasNested = true;
      return false;
    }
    if (!call.admits(pattern, name))
      return false;
    if (&pattern != subject)
      trial = firstTrial(name);
    subject = &pattern;
    if (trial != Force::Nothing)
      allowed = trial == Force::Deep ? Force::Single : Force::Nothing;
    cause = "failed";
    firstQueued = driver ? driver->queued.size() : 0;
    attempt.begin(name);
    return true;
  }

  Force firstTrial(const Name &name) const {
    bool isAsked = settings().force == Force::Single || settings().force == Force::Deep;
    bool isDue = isAsked && canRollBack && name.isForced && !name.isQuiet();
    return isDue && outerAllowed != Force::Nothing ? Force::Single : Force::Nothing;
  }

  LogicalResult keep(const Pattern &pattern) {
    Name &name = *attempt.name;
    session.noteFired(name, attempt.made(session));
    if (trial == Force::Single)
      return forceUndo("single");
    if (session.isWatching()) {
      session.phase = Phase::Probe;
      attempt.listStep();
    }
    session.phase = Phase::Legalizing;
    LogicalResult result = call.succeed(pattern);
    if (trial == Force::Deep && attempt.hasNested)
      return forceUndo("deep");
    if (failed(result)) {
      cause = "illegal";
      return result;
    }
    session.phase = Phase::Probe;
    if (session.isWatching() && isRootLeft() && session.claim(&name))
      session.locate(Record("root-left"))
          .text("pattern", name.text)
          .text("op", call.root->getName().getStringRef())
          .text("before", attempt.text)
          .text("after", attempt.textNow(session));
    if (isStep())
      driver->noteStep(name);
    end();
    return result;
  }

  bool isRootLeft() {
    return driver && !session.isGone(call.root, attempt.time) &&
           !isIgnored(rewriter.getImpl(), call.root) && !driver->target->isLegal(call.root);
  }

  LogicalResult forceUndo(StringRef how) {
    cause = how;
    mustRetry = true;
    ++session.part.undone;
    return failure();
  }

  void undo(const Pattern &pattern) {
    session.phase = Phase::Undoing;
    call.fail(pattern);
    if (driver)
      driver->queued.resize(firstQueued);
    session.phase = Phase::Probe;
    if (session.isWatching() && !attempt.hasQuietNested) {
      Changes changes = attempt.changes(session, /*ignoresCasts=*/!canRollBack);
      attempt.isFresh = !changes.any && canRollBack;
      if (attempt.hasNested && !mustRetry)
        cause = "nested";
      if (changes.any && session.claim(attempt.name))
        reportUndone(session, attempt, attempt.name, canRollBack ? cause : "no-rollback", changes);
    }
    if (!mustRetry)
      refused.insert(&pattern);
    bool goesDeeper = trial == Force::Single && settings().force == Force::Deep &&
                      outerAllowed == Force::Deep && !attempt.name->isQuiet();
    trial = goesDeeper ? Force::Deep : Force::Nothing;
    end();
  }

  void end() {
    allowed = outerAllowed;
    attempt.end();
  }

  Session &session;
  const Call &call;
  Attempt attempt;
  Driver *driver;
  Converter &rewriter;
  const bool canRollBack;
  const Force outerAllowed = allowed;

  SmallPtrSet<const Pattern *, 4> refused;
  /// The pattern that runs, and how it is to be undone this time.
  const Pattern *subject = nullptr;
  Force trial = Force::Nothing;
  StringRef cause;
  bool mustRetry = false;
  size_t firstQueued = 0;
};

/// One call of `applyPartialConversion` or `applyFullConversion`.
struct Conversion {
  function_ref<LogicalResult(ArrayRef<Operation *>, Target, ConversionConfig)> apply;
  ArrayRef<Operation *> ops;
  Target target;
  ConversionConfig config;

  LogicalResult run() {
    Session *session = active();
    if (!session || ops.empty())
      return apply(ops, target, config);
    config.allowPatternRollback &= !settings().forbidsRollback;
    session->part.conversions += config.allowPatternRollback || settings().forbidsRollback;
    if (settings().force == Force::Conversions && config.allowPatternRollback && !session->attempt)
      failAtEachStep(*session);
    Driver driver(*session, &target);
    LogicalResult result = apply(ops, target, config);
    if (config.buildMaterializations)
      reportOrphanedUsers(driver);
    return result;
  }

private:
  /// What one op costs in a trial, in ops fingerprinted.
  static constexpr uint64_t priceOfTrial = 400;

  /// Each step while there is credit, which would be quadratic; then the middle one and the last.
  void failAtEachStep(Session &session) {
    size_t step = 1;
    for (; session.verifications.spend(priceOfTrial * session.size()); ++step)
      if (failAfter(session, step) != step)
        return;
    std::optional<size_t> all = failAfter(session, SIZE_MAX);
    if (all > step)
      failAfter(session, (step + *all) / 2);
  }

  /// How many of the `steps` there were, if the IR has come back as it was.
  std::optional<size_t> failAfter(Session &session, size_t steps) {
    session.phase = Phase::Probe;
    Baseline baseline;
    baseline.start(session, ops.front());
    baseline.snapshot.takeWhole(baseline.scope);
    if (!settings().focused.empty())
      baseline.text = print(baseline.scope);

    // An illegal op that no pattern gets to see makes sure that nothing is committed.
    MLIRContext *context = baseline.scope->getContext();
    Block aside;
    aside.push_back(
        Operation::create(OperationState(UnknownLoc::get(context), "builtin.irsmith_obstacle")));
    ConversionTarget stricter = target;
    stricter.addIllegalOp(aside.front().getName());
    SmallVector<Operation *> all(ops);
    all.push_back(&aside.front());
    ConversionConfig unheard = config;
    unheard.listener = nullptr;
    unheard.unlegalizedOps = nullptr;

    session.phase = Phase::Pass;
    Driver driver(session, &stricter);
    driver.obstacle = &aside.front();
    driver.stepsLeft = steps;
    ScopedDiagnosticHandler silence(context, [](Diagnostic &) { return success(); });
    (void)apply(all, stricter, unheard);
    ++session.part.undone;
    session.phase = Phase::Probe;
    Changes changes = baseline.changes(session);
    if (changes.any)
      reportUndone(session, baseline, driver.lastStep, "conversion", changes);
    return changes.any ? std::nullopt : std::optional(steps - driver.stepsLeft);
  }
};

} // namespace irsmith_probe
