// The end of an op's life, and faults that come of using it afterwards.
//
// An erasure that would corrupt the heap is reported and left out, so that the tool goes on.

#pragma once

#include "driver.h"

#include <csignal>
#include <sys/time.h>

namespace irsmith_probe {

/// Whether `op` has been freed, which is then reported.
inline bool isErasedAgain(Session &session, Operation *op) {
  Tombstone *tombstone = arena.tombstoneAt(op);
  if (!tombstone)
    return false;
  Name *pattern = culprit(session);
  reportErasure(session, tombstone->withParent ? "after-parent" : "twice", tombstone->op,
                pattern && !tombstone->isUnannounced ? pattern : tombstone->erasedBy,
                tombstone->erasedBy);
  session.part.wasRescued = true;
  return true;
}

/// Whether an op outside `op` still uses it, which is then reported.
inline bool isErasedInUse(Session &session, Operation *op) {
  if (llvm::all_of(op->getUsers(), [&](Operation *user) { return op->isAncestor(user); }))
    return false;
  reportErasure(session, "with-uses", op->getName().getStringRef(), culprit(session));
  session.mute(culprit(session));
  return true;
}

/// The op that a rewriter, or else `Operation::erase`, was first asked to erase.
static Operation *beingErased = nullptr;

/// For a rewriter that erases at once. `needsNoUses` is false for a replacement.
template <typename Run> void eraseByRewriter(Operation *op, bool needsNoUses, Run run) {
  Session *session = watching();
  if (!session || beingErased)
    return run();
  // The drivers themselves erase ops in graph regions that use each other.
  bool checksUses = needsNoUses && session->phase == Phase::Pattern;
  if (isErasedAgain(*session, op) || (checksUses && isErasedInUse(*session, op)))
    return;
  SaveAndRestore outermost(beingErased, op);
  run();
}

/// Whether the running pattern owes the rewriter word of erasing `op`, and has not given it.
inline bool isUnannounced(Session &session, Operation *op) {
  if (session.phase != Phase::Pattern)
    return false;
  Attempt &attempt = *session.attempt;
  bool isOld = !attempt.isNew(session, op) &&
               (op->getBlock() ? outermost(op) == attempt.top
                               : !attempt.erased.contains(op) && attempt.snapshot.has(op));
  attempt.erasedOldOp |= isOld;
  // Without rollback, the conversion driver erases through a rewriter that has no spy.
  PatternRewriter &rewriter = attempt.call.rewriter;
  if (rewriter.canRecoverFromRewriteFailure() &&
      !static_cast<Converter &>(rewriter).getConfig().allowPatternRollback)
    return false;
  return !attempt.erased.contains(op) && (isOld || attempt.inserted.contains(op));
}

/// For the three functions that free an op, of which one may call the next.
template <typename Run> void destroyOp(Operation *op, Run run) {
  static Operation *dying = nullptr;
  Session *session = watching();
  if (!session || op == dying)
    return run();
  if (isErasedAgain(*session, op) || isErasedInUse(*session, op))
    return;
  StringRef name = op->getName().getStringRef();
  bool isSilent = !dying && isUnannounced(*session, op);
  if (isSilent) {
    reportErasure(*session, "unannounced", name, culprit(*session));
    // The driver still has the op in its lists.
    session->part.wasRescued = true;
    if (op->getBlock())
      return session->mute(culprit(*session));
  }
  bool withParent = dying || (beingErased && beingErased != op);
  Name *pattern = session->attempt ? session->attempt->name : nullptr;
  arena.remember(op, {name, pattern, withParent, isSilent});
  session->lives[op].destroyed = session->clock++;
  session->version += session->phase == Phase::Pass;
  SaveAndRestore outer(dying, op);
  run();
}

/// For the conversion driver, which erases when it commits. `dropsUses` is false for a replacement.
template <typename Run>
void queueErasure(Converter *rewriter, Operation *op, bool dropsUses, Run run) {
  static bool isQueueing = false;
  Session *session = watching();
  if (!session || isQueueing || session->phase != Phase::Pattern)
    return run();
  if (isErasedAgain(*session, op))
    return;
  Driver *driver = Driver::of(*session, session->attempt->call);
  StringRef name = op->getName().getStringRef();
  Name *pattern = session->attempt->name;
  if (driver && rewriter->getConfig().allowPatternRollback &&
      wasReplaced(rewriter->getImpl(), op)) {
    // The newest entry for the op itself, or else for an op around it.
    for (Operation *dead = op; dead; dead = dead->getParentOp()) {
      auto earlier = llvm::reverse(driver->queued);
      auto first = llvm::find_if(earlier, [&](const Queued &it) { return it.op == dead; });
      if (first == earlier.end())
        continue;
      reportErasure(*session, dead == op ? "twice" : "after-parent", name, pattern, first->pattern);
      // Leaving out a second erasure spoils nothing, so a known one need not hide other faults.
      session->part.wasRescued |= !pattern || !pattern->isSpared;
      return;
    }
  }
  if (driver) {
    driver->queued.push_back({op, name, pattern, session->clock++, {}});
    if (dropsUses)
      llvm::append_range(driver->queued.back().users, op->getUsers());
  }
  SaveAndRestore nested(isQueueing, true);
  run();
}

/// After a conversion, an op that used an erased one is left with a cast from nothing.
inline void reportOrphanedUsers(Driver &driver) {
  Session &session = driver.session;
  auto isFromNothing = [](Value value) {
    auto cast = value ? value.getDefiningOp<UnrealizedConversionCastOp>() : nullptr;
    return cast && cast->getNumOperands() == 0;
  };
  for (const Queued &erased : driver.queued) {
    auto isOrphan = [&](Operation *user) {
      return !session.isGone(user, erased.time) && llvm::any_of(user->getOperands(), isFromNothing);
    };
    if (session.isGone(erased.op, erased.time) && llvm::any_of(erased.users, isOrphan))
      reportErasure(session, "with-uses", erased.opName, erased.pattern);
  }
}

namespace signals {
constexpr int fatal[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP, SIGXCPU};
static struct sigaction previous[NSIG];

/// Reports a touch of an erased op. Returns whether the tool is to go on.
inline bool onUseAfterErase(Session &session, const Tombstone &tombstone) {
  Name *user = culprit(session);
  Name *pattern = user && !tombstone.isUnannounced ? user : tombstone.erasedBy;
  if (session.phase != Phase::Probe)
    reportErasure(session, "used", tombstone.op, pattern, tombstone.erasedBy);
  session.part.wasRescued = true;
  // Dying is how to get a stack.
  return pattern ? !pattern->isFocused : settings().focused.empty();
}

inline void handle(int number, siginfo_t *info, void *) {
  bool isFault = info->si_code > 0 && (number == SIGSEGV || number == SIGBUS);
  if (Session *session = active()) {
    Tombstone *tombstone = isFault ? arena.tombstoneAt(info->si_addr) : nullptr;
    if (tombstone && onUseAfterErase(*session, *tombstone))
      return arena.unprotect(info->si_addr);
    constexpr const char *phases[] = {"pass",       "pattern", "folder",
                                      "legalizing", "undoing", "probe"};
    // The heap may be what is broken, and then this must not wait for its lock for ever.
    alarm(60);
    Name *pattern = session->attempt ? session->attempt->name : nullptr;
    session->locate(Record("died"))
        .text("phase", phases[int(session->phase)])
        .text("pattern", textOf(session->phase == Phase::Folder ? session->folder : pattern))
        .list("fired", llvm::map_range(session->part.fired, textOf));
    running = nullptr;
  }
  // The tool's own handler gets the signal as if the probe were not there.
  sigaction(number, &previous[number], nullptr);
  if (!isFault)
    raise(number);
}

/// A hang ends in SIGKILL, so a pattern that runs through two ticks of CPU time is named in
/// advance. This interrupts `malloc` too, and so allocates nothing.
inline void tick(int) {
  static uint64_t lastSeen = 0, lastReported = 0;
  Session *session = active();
  if (!session || !culprit(*session))
    return;
  Name *name = session->attempt ? session->attempt->name : session->folder;
  uint64_t now = session->entries;
  if (std::exchange(lastSeen, now) != now || std::exchange(lastReported, now) == now)
    return;
  char line[512];
  int length = snprintf(line, sizeof line,
                        "irsmith-probe: {\"record\":\"busy\",\"part\":%zu,\"patterns\":[\"%s\"]}\n",
                        session->part.index, name->text.c_str());
  SaveAndRestore keep(errno);
  if (length < int(sizeof line))
    std::ignore = write(STDERR_FILENO, line, length);
}

inline void install() {
  struct sigaction action = {};
  action.sa_handler = tick;
  action.sa_flags = SA_RESTART;
  sigaction(SIGVTALRM, &action, nullptr);
  itimerval every = {{0, 40'000}, {0, 40'000}};
  setitimer(ITIMER_VIRTUAL, &every, nullptr);

  action.sa_sigaction = handle;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (int number : fatal)
    sigaction(number, &action, &previous[number]);
}
} // namespace signals

} // namespace irsmith_probe
