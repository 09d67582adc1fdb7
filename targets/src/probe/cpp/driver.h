// One run of the greedy driver or of a conversion.

#pragma once

#include "attempt.h"

namespace irsmith_probe {

/// Notices that a driver goes round in a circle, or may never end.
class Repetition {
public:
  explicit Repetition(Session &session) : start(session.clock), usualCount(8 * session.size()) {}

  /// `isSure` is false for a fold to a constant, which the driver may be unable to apply.
  void noteApplied(Session &session, Operation *scope, Name &name, bool isSure) {
    log.push_back(&name);
    if (log.size() == nextAlarm) {
      isOverdue = log.size() > usualCount;
      nextAlarm *= 2;
      if (isOverdue)
        looksLeft = window;
      // Each report looks like progress to whoever waits for a hang, so they must end soon.
      if (isOverdue && log.size() <= 8 * usualCount + 1024)
        reportBusy(session);
    }
    if (!isSure || !scope || !session.isWatching())
      return;
    bool isAsked = !settings().focused.empty() && session.verifications.spend(session.size());
    if (!looksLeft && !isAsked)
      return;
    looksLeft -= looksLeft > 0;
    SaveAndRestore phase(session.phase, Phase::Probe);
    auto isNew = [&](Operation *op) { return session.lives.lookup(op).attached >= start; };
    Visit &visit = visits[{structureOf(scope, isNew), &name}];
    if (++visit.times >= 3) {
      cycle.assign(log.begin() + visit.last, log.end());
      if (isOverdue)
        reportCycle(session, scope);
    }
    visit.last = log.size();
  }

  /// The driver has given up, which `canonicalize` does without a word.
  void noteUnconverged(Session &session, Operation *scope) {
    if (!session.isWatching())
      return;
    if (cycle.empty() || !scope)
      reportBusy(session);
    else
      reportCycle(session, scope);
  }

private:
  struct Visit {
    size_t last = 0, times = 0;
  };
  static constexpr size_t window = 96;

  void reportBusy(Session &session) {
    llvm::SetVector<Name *> recent;
    for (Name *name : ArrayRef(log).take_back(isOverdue ? window : 4))
      recent.insert(name);
    session.locate(Record("busy")).list("patterns", llvm::map_range(recent, textOf));
  }

  void reportCycle(Session &session, Operation *scope) {
    if (llvm::none_of(cycle, [](Name *name) { return name->isQuiet(); }))
      session.locate(Record("cycle"))
          .list("patterns", llvm::map_range(cycle, textOf))
          .text("before", settings().focused.empty() ? "" : print(scope));
    for (Name *name : std::exchange(cycle, {}))
      session.mute(name);
    visits.clear();
  }

  uint64_t start;
  size_t usualCount;
  std::vector<Name *> log, cycle;
  std::map<std::pair<uint64_t, Name *>, Visit> visits;
  size_t nextAlarm = 128, looksLeft = 0;
  bool isOverdue = false;
};

/// An op that a conversion pattern has asked to have erased or replaced.
struct Queued {
  Operation *op;
  StringRef opName;
  Name *pattern;
  uint64_t time;
  /// Its users, if it is erased with nothing in its place.
  std::vector<Operation *> users;
};

struct Driver {
  Session &session;
  Driver *outer;
  Attempt *outerAttempt;
  /// Null for the greedy driver.
  const ConversionTarget *target;
  const RewriterBase *rewriter = nullptr;
  SaveAndRestore<Phase> phase;

  Repetition repetition;
  std::vector<Queued> queued;

  /// In a conversion that is made to fail: the op that it fails on at the latest, how many more
  /// patterns and folders may succeed, and the last one that did.
  Operation *obstacle = nullptr;
  size_t stepsLeft = SIZE_MAX;
  Name *lastStep = nullptr;

  Driver(Session &session, const ConversionTarget *target)
      : session(session), outer(std::exchange(session.driver, this)), outerAttempt(session.attempt),
        target(target), phase(session.phase, Phase::Pass), repetition(session) {
    session.lastApplicator = nullptr;
    ++session.version;
  }
  Driver(const Driver &) = delete;
  ~Driver() { session.driver = outer; }

  void noteStep(Name &name) {
    --stepsLeft;
    lastStep = &name;
  }

  /// The driver that made `call`, unless it is one that the probe does not see start.
  static Driver *of(Session &session, const Call &call) {
    Driver *driver = session.driver;
    if (driver && !driver->rewriter && driver->outerAttempt == session.attempt)
      driver->rewriter = &call.rewriter;
    return driver && driver->rewriter == &call.rewriter ? driver : nullptr;
  }
};

} // namespace irsmith_probe
