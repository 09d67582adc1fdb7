// What the probe knows while a tool runs its passes on one input.

#pragma once

#include "arena.h"
#include "snapshot.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/Support/SaveAndRestore.h"

namespace irsmith_probe {
using llvm::SaveAndRestore;

struct Attempt;
struct Driver;

/// Whose code is running.
enum class Phase { Pass, Pattern, Folder, Legalizing, Undoing, Probe };

/// Pays for looking at all of the IR. It is earned by attempts, so the cost stays linear in them.
struct Credit {
  uint64_t balance = 0;

  bool spend(uint64_t price) {
    if (balance < price)
      return false;
    balance -= price;
    return true;
  }
};

struct RunningPass {
  StringRef argument;
  Operation *op;
  /// How many ops it had when they were last counted.
  size_t size = 0;
};

/// When an op was last put into a block, and when its memory last ceased to be an op.
struct Life {
  uint64_t attached = 0, destroyed = 0;
};

struct Session {
  pthread_t thread = pthread_self();
  Operation *top = nullptr;
  SmallVector<RunningPass> passes;
  Driver *driver = nullptr;
  Attempt *attempt = nullptr;
  Name *folder = nullptr;
  Phase phase = Phase::Pass;
  Names names;
  /// How often a pattern or a folder was entered.
  uint64_t entries = 0;

  uint64_t clock = 1;
  DenseMap<Operation *, Life> lives;
  std::vector<std::pair<Operation *, uint64_t>> attachments;
  Credit snapshots, verifications;
  /// Goes up with whatever may have changed the IR outside a pattern, or in one that succeeded.
  uint64_t version = 1, verifiedVersion = 0;
  bool wasValid = false;
  const PatternApplicator *lastApplicator = nullptr;

  /// The input, or the module in it if it is a bundle, that the rest is about.
  struct Part {
    size_t index = 0;
    Operation *module = nullptr;
    std::vector<Name *> fired, touched;
    uint64_t attempts = 0, undone = 0, conversions = 0;
    /// Whether the probe has kept the tool from doing harm, and so changed its output.
    bool wasRescued = false;
  } part;

  bool isWatching() const { return settings().depth != Depth::Trace; }

  bool isGone(Operation *op, uint64_t since) const { return lives.lookup(op).destroyed > since; }

  /// The op that holds all that a pattern on `root` may change.
  Operation *scopeOf(Operation *root) const {
    bool isInPass = !passes.empty() && passes.back().op->isAncestor(root);
    return isInPass ? passes.back().op : outermost(root);
  }

  size_t size() {
    if (passes.empty())
      return 1;
    RunningPass &pass = passes.back();
    if (!pass.size)
      forEachOp(pass.op, [&](Operation *) { ++pass.size; });
    return pass.size;
  }

  Record &locate(Record &&record) const {
    auto named = llvm::find_if(passes, [](auto &pass) { return !pass.argument.empty(); });
    return record.number("part", part.index)
        .text("pass", named == passes.end() ? "" : named->argument);
  }

  /// Whether to report on `name`, which is done once for each input.
  bool claim(Name *name) {
    if (!name)
      return true;
    part.touched.push_back(name);
    bool wasQuiet = name->isQuiet();
    name->wasReported = true;
    return !wasQuiet;
  }

  void mute(Name *name) {
    part.wasRescued = true;
    if (name) {
      name->isMuted = true;
      part.touched.push_back(name);
    }
  }

  void noteFired(Name &name, ArrayRef<StringRef> made = {}) {
    ++version;
    if (!std::exchange(name.hasFired, true))
      part.fired.push_back(&name);
    if (settings().listsOrder)
      locate(Record("applied")).text("pattern", name.text).list("made", made);
  }

  void noteOffered(PatternApplicator &applicator) {
    if (std::exchange(lastApplicator, &applicator) == &applicator)
      return;
    std::vector<StringRef> fresh, roots;
    applicator.walkAllPatterns([&](const Pattern &pattern) {
      if (Name &name = names.of(pattern); !std::exchange(name.wasOffered, true)) {
        fresh.push_back(name.text);
        roots.push_back(pattern.getRootKind() ? pattern.getRootKind()->getStringRef() : "");
      }
    });
    if (!fresh.empty())
      locate(Record("offered")).list("patterns", fresh).list("roots", roots);
  }

  void beginPart(Operation *module, size_t index) {
    part = {index, module, {}, {}};
    snapshots = verifications = {settings().credit};
  }

  void endPart() {
    locate(Record("totals"))
        .list("fired", llvm::map_range(part.fired, textOf))
        .number("attempts", part.attempts)
        .number("undone", part.undone)
        .number("conversions", part.conversions)
        .flag("rescued", part.wasRescued);
    for (Name *name : llvm::concat<Name *>(part.fired, part.touched))
      name->hasFired = name->isMuted = name->wasReported = false;
  }
};

/// Set while passes run, unless the probe is dormant.
static Session *running = nullptr;

/// The session, for the thread that it belongs to.
inline Session *active() {
  return running && pthread_equal(running->thread, pthread_self()) ? running : nullptr;
}

inline Session *watching() {
  Session *session = active();
  return session && session->isWatching() ? session : nullptr;
}

/// Tells the session which pass runs, and on which module of a bundle.
struct PassTracker : PassInstrumentation {
  void runBeforePass(Pass *pass, Operation *op) override {
    Session *session = active();
    if (!session)
      return;
    Operation *module = op;
    while (module && module->getParentOp() != session->top)
      module = module->getParentOp();
    if (settings().isBundled && module && module != session->part.module) {
      session->endPart();
      session->beginPart(module, std::distance(module->getBlock()->begin(), module->getIterator()));
    }
    session->passes.push_back({pass->getArgument(), op});
    session->lastApplicator = nullptr;
    ++session->version;
  }

  void runAfterPass(Pass *, Operation *) override {
    if (Session *session = active())
      session->passes.pop_back();
  }

  void runAfterPassFailed(Pass *pass, Operation *op) override { runAfterPass(pass, op); }
};

} // namespace irsmith_probe
