// Patterns and folders under a driver that changes the IR at once: the greedy one, or a walk.

#pragma once

#include "driver.h"

namespace irsmith_probe {

class DirectRewrite {
public:
  DirectRewrite(Session &session, const Call &call)
      : session(session), call(call), attempt(session, call), driver(Driver::of(session, call)) {}

  LogicalResult run() {
    auto canApply = [&](const Pattern &pattern) {
      Name &name = session.names.of(pattern);
      if (!call.admits(pattern, name))
        return false;
      attempt.begin(name);
      verifyBefore();
      return true;
    };
    auto onFailure = [&](const Pattern &pattern) {
      // A driver may yet refuse a pattern that has succeeded.
      if (session.attempt == &attempt)
        finish(false);
      call.fail(pattern);
    };
    auto onSuccess = [&](const Pattern &pattern) {
      finish(true);
      return call.succeed(pattern);
    };
    return real::matchAndRewrite(call.applicator, call.root, call.rewriter, canApply, onFailure,
                                 onSuccess);
  }

private:
  /// What a success earns and what verifying costs, in ops fingerprinted.
  static constexpr uint64_t income = 60, priceOfVerifying = 10;

  /// A pattern is held to leave valid IR only if it found valid IR.
  void verifyBefore() {
    if (!session.isWatching() || !attempt.name->isFocused || !attempt.isOfInterest())
      return;
    SaveAndRestore phase(session.phase, Phase::Probe);
    if (session.verifiedVersion != session.version && canVerify())
      verifyNow();
  }

  bool canVerify() { return session.verifications.spend(priceOfVerifying * session.size()); }

  std::string verifyNow() {
    std::string complaint = complaintAbout(attempt.scope);
    session.verifiedVersion = session.version;
    session.wasValid = complaint.empty();
    return complaint;
  }

  void finish(bool hasSucceeded) {
    Name &name = *attempt.name;
    bool isKnown = session.verifiedVersion == session.version;
    bool wasValid = isKnown && session.wasValid, wasInvalid = isKnown && !session.wasValid;
    if (hasSucceeded)
      session.noteFired(name, attempt.made(session));
    session.phase = Phase::Probe;
    bool hasScope = session.isWatching() && !session.isGone(attempt.scope, attempt.time);
    if (hasScope)
      inspect(hasSucceeded, wasValid, wasInvalid);
    attempt.end();
    if (hasSucceeded && driver)
      driver->repetition.noteApplied(session, hasScope ? attempt.scope : nullptr, name, true);
  }

  void inspect(bool hasSucceeded, bool wasValid, bool wasInvalid) {
    Changes changes = attempt.changes(session);
    bool hasChanged = changes.any || attempt.changedElsewhere(session);
    attempt.isFresh = !hasChanged;
    session.version += hasChanged && !hasSucceeded;
    std::string complaint;
    if (hasSucceeded) {
      attempt.listStep();
      session.verifications.balance += income;
      if (attempt.isOfInterest() && canVerify())
        complaint = verifyNow();
      if (wasInvalid)
        complaint.clear();
    }
    if (hasChanged == hasSucceeded && changes.silent.empty() && complaint.empty())
      return;
    // Invalid IR of unknown origin must not use up the one report on this pattern.
    bool isOnlyDoubt = hasChanged == hasSucceeded && changes.silent.empty() && !wasValid;
    if (isOnlyDoubt ? attempt.name->isFocused : !session.claim(attempt.name))
      return;
    session.locate(Record("attempt"))
        .text("pattern", attempt.name->text)
        .flag("succeeded", hasSucceeded)
        .flag("changed", hasChanged)
        .flag("whole", attempt.snapshot.isWhole)
        .list("silent", changes.silent)
        .flag("was_valid", wasValid)
        .text("complaint", complaint)
        .text("before", attempt.text)
        .text("after", attempt.textNow(session));
  }

  Session &session;
  const Call &call;
  Attempt attempt;
  Driver *driver;
};

template <typename Run> LogicalResult runGreedy(const GreedyRewriteConfig &config, Run run) {
  Session *session = active();
  if (!session)
    return run();
  Driver driver(*session, nullptr);
  LogicalResult result = run();
  // With few rounds or rewrites allowed, giving up is what was asked for.
  bool hadTime = config.getMaxNumRewrites() == GreedyRewriteConfig::kNoLimit &&
                 config.getMaxIterations() >= GreedyRewriteConfig().getMaxIterations();
  if (failed(result) && hadTime && !session->passes.empty())
    driver.repetition.noteUnconverged(*session, session->passes.back().op);
  return result;
}

template <typename Run> LogicalResult runFolder(Operation *op, Folded results, Run run) {
  Session *session = active();
  // Folding a constant is how its value is read. Its trait cannot be asked for, since a trait's
  // identity is its name as spelt by the compiler, and ours may not be the tool's.
  if (!session || session->phase == Phase::Folder || session->phase == Phase::Probe ||
      !op->getNumOperands())
    return run();
  Name &name = session->names.ofFolder(op);
  Driver *driver = session->driver;
  bool isDriversOwn = driver && driver->outerAttempt == session->attempt;
  bool isInTrial = isDriversOwn && driver->obstacle;
  if (name.isOff || name.isMuted || (isInTrial && (!driver->stepsLeft || name.isQuiet())))
    return failure();
  session->entries += session->phase != Phase::Pattern;
  {
    SaveAndRestore folder(session->folder, &name);
    SaveAndRestore phase(session->phase, Phase::Folder);
    if (failed(run()))
      return failure();
  }
  session->noteFired(name);
  if (isInTrial)
    driver->noteStep(name);
  if (isDriversOwn) {
    // A conversion has no cycles of patterns, but folds an op for as long as that changes it.
    bool isSure = !driver->target && llvm::none_of(results, llvm::IsaPred<Attribute>);
    driver->repetition.noteApplied(*session, session->scopeOf(op), name, isSure);
  }
  return success();
}

} // namespace irsmith_probe
