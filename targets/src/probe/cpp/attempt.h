// One pattern on one op: the IR before it, what it told the rewriter, and what really changed.

#pragma once

#include "session.h"

namespace irsmith_probe {

/// The arguments of one call of `PatternApplicator::matchAndRewrite`.
struct Call {
  PatternApplicator *applicator;
  Operation *root;
  PatternRewriter &rewriter;
  CanApply canApply;
  OnFailure onFailure;
  OnSuccess onSuccess;

  bool admits(const Pattern &pattern, const Name &name) const {
    return !name.isOff && !name.isMuted && (!canApply || canApply(pattern));
  }
  void fail(const Pattern &pattern) const {
    if (onFailure)
      onFailure(pattern);
  }
  LogicalResult succeed(const Pattern &pattern) const {
    return onSuccess ? onSuccess(pattern) : success();
  }
};

/// How the IR differs from a snapshot.
struct Changes {
  bool any = false;
  /// Each as a verb and an op's name: all of them, and those that the rewriter was not told of.
  std::vector<std::string> all, silent;

  void add(StringRef verb, Operation *op, bool wasAnnounced) {
    any = true;
    std::vector<std::string> &list = wasAnnounced ? all : silent;
    if (list.size() < 8)
      list.push_back(verb.str() + " " + op->getName().getStringRef().str());
  }
};

/// A state of the IR to compare later ones with.
struct Baseline {
  Snapshot snapshot;
  Operation *scope = nullptr, *top = nullptr;
  uint64_t time = 0;
  size_t firstAttachment = 0;
  /// Printed only for a pattern in focus.
  std::string text;

  SmallPtrSet<Operation *, 8> inserted, modified, erased, hosts;
  SmallPtrSet<Block *, 2> insertedBlocks;
  bool erasedOldOp = false;

  void start(Session &session, Operation *root) {
    scope = session.scopeOf(root);
    top = outermost(scope);
    time = session.clock++;
    firstAttachment = session.attachments.size();
    for (auto *set : {&inserted, &modified, &erased, &hosts})
      set->clear();
    insertedBlocks.clear();
    erasedOldOp = false;
  }

  bool isNew(const Session &session, Operation *op) const {
    return session.lives.lookup(op).attached > time;
  }

  std::string textNow(const Session &session) const {
    return text.empty() || session.isGone(scope, time) ? "" : print(scope);
  }

  /// `ignoresCasts` is for a driver that leaves casts of its own behind.
  Changes changes(const Session &session, bool ignoresCasts = false) const {
    Changes found;
    found.any = erasedOldOp;
    for (const Fingerprint &before : snapshot.ops) {
      Operation *op = before.op;
      if (session.isGone(op, time)) {
        found.any = true;
        continue;
      }
      Fingerprint now(op, !snapshot.isWhole);
      auto isTold = [&] { return modified.contains(op) || inserted.contains(op); };
      if (now.own != before.own)
        found.add("modified", op, isTold());
      if (now.blocks != before.blocks && !ignoresCasts)
        found.add("changed the blocks of", op,
                  isTold() || hosts.contains(op) || hasNewOp(session, op));
      if (now.block != before.block)
        found.add("moved", op, isCovered(op));
      else if (now.next != before.next && !ignoresCasts)
        found.add("changed what follows", op, explainsGap(session, before));
    }
    for (auto [op, when] : ArrayRef(session.attachments).drop_front(firstAttachment))
      if (isLive(session, op, when) && !(ignoresCasts && isa<UnrealizedConversionCastOp>(op)))
        found.add("inserted", op, isCovered(op));
    return found;
  }

  /// The names of the ops that have been made since, if the order of successes is wanted.
  std::vector<StringRef> made(const Session &session) const {
    std::vector<StringRef> names;
    if (settings().listsOrder && session.isWatching())
      for (auto [op, when] : ArrayRef(session.attachments).drop_front(firstAttachment))
        if (!session.isGone(op, when))
          names.push_back(op->getName().getStringRef());
    return names;
  }

  /// Whether the rewriter was told of a change to an op that the snapshot does not have.
  bool changedElsewhere(const Session &session) const {
    auto isElsewhere = [&](Operation *op) {
      return isLive(session, op, time) && !snapshot.has(op);
    };
    return llvm::any_of(modified, isElsewhere) || llvm::any_of(inserted, isElsewhere) ||
           llvm::any_of(hosts, isElsewhere);
  }

private:
  bool isLive(const Session &session, Operation *op, uint64_t since) const {
    return !session.isGone(op, since) && outermost(op) == top;
  }

  /// Whether the rewriter heard of `op`, or of something that it is in.
  bool isCovered(Operation *op) const {
    for (; op; op = op->getParentOp())
      if (inserted.contains(op) || modified.contains(op) || insertedBlocks.contains(op->getBlock()))
        return true;
    return false;
  }

  /// A new first op of a block is reported as an insertion, if at all.
  bool hasNewOp(const Session &session, Operation *op) const {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (!block.empty() && isNew(session, &block.front()))
          return true;
    return false;
  }

  /// Whether only new and announced ops stand between an op and the one that followed it.
  bool explainsGap(const Session &session, const Fingerprint &before) const {
    if (isCovered(before.op))
      return true;
    if (before.next && (session.isGone(before.next, time) || isCovered(before.next)))
      return true;
    Operation *op = before.op->getNextNode();
    while (op && op != before.next && (isCovered(op) || isNew(session, op)))
      op = op->getNextNode();
    return op == before.next;
  }
};

struct Attempt : Baseline {
  Session &session;
  const Call &call;
  Attempt *outer;
  Name *name = nullptr;
  /// Whether the snapshot of the last attempt on this op still holds.
  bool isFresh = false;
  /// Whether a pattern has run inside this one, and whether one that irsmith knows to be broken.
  bool hasNested = false, hasQuietNested = false;
  Phase outerPhase;

  Attempt(Session &session, const Call &call)
      : session(session), call(call), outer(session.attempt), outerPhase(session.phase) {}

  void begin(Name &pattern) {
    name = &pattern;
    hasNested = hasQuietNested = false;
    session.attempt = this;
    ++session.part.attempts;
    ++session.entries;
    if (session.isWatching())
      observe();
    session.phase = Phase::Pattern;
  }

  void end() {
    if (outer) {
      outer->hasNested = true;
      outer->hasQuietNested |= hasQuietNested || name->isQuiet();
    }
    session.attempt = outer;
    session.phase = outerPhase;
  }

  /// Whether irsmith wants all of the IR looked at for this pattern, as far as credit allows.
  bool isOfInterest() const {
    return !name->isQuiet() && (settings().focused.empty() || name->isFocused);
  }

  /// Reports digests of the text, which can be compared with those of another process.
  void listStep() const {
    if (!settings().listsSteps || text.empty())
      return;
    auto digest = [](StringRef text) {
      Hash hash;
      for (char byte : text)
        hash.add(uint64_t(byte));
      return hash.value;
    };
    session.locate(Record("step"))
        .text("pattern", name->text)
        .number("before", digest(text))
        .number("after", digest(textNow(session)));
  }

private:
  /// What an attempt earns and what printing costs, in ops fingerprinted.
  static constexpr uint64_t income = 8, priceOfText = 30;

  void observe() {
    session.phase = Phase::Probe;
    start(session, call.root);
    session.snapshots.balance += income;
    bool wantsText = name->isFocused || settings().listsSteps;
    bool canReuse = std::exchange(isFresh, false);
    if (!canReuse)
      text.clear();
    if (!(canReuse && snapshot.isWhole) && isOfInterest() &&
        session.snapshots.spend(2 * session.size())) {
      snapshot.takeWhole(scope);
      if (!session.passes.empty() && scope == session.passes.back().op)
        session.passes.back().size = snapshot.ops.size();
    } else if (!canReuse || (snapshot.isWhole && !session.snapshots.spend(session.size()))) {
      snapshot.takeAround(call.root);
    }
    if (wantsText && text.empty() && session.snapshots.spend(priceOfText * session.size()))
      text = print(scope);
  }
};

/// The pattern or the folder whose own code is running.
inline Name *culprit(const Session &session) {
  if (session.phase == Phase::Folder)
    return session.folder;
  return session.phase == Phase::Pattern && session.attempt ? session.attempt->name : nullptr;
}

inline void reportErasure(Session &session, StringRef event, StringRef op, Name *pattern,
                          Name *erasedBy = nullptr) {
  if (!session.claim(pattern))
    return;
  bool isItsOwn = session.attempt && session.attempt->name == pattern;
  session.locate(Record("erasure"))
      .text("event", event)
      .text("op", op)
      .text("pattern", textOf(pattern))
      .text("erased_by", textOf(erasedBy))
      .text("before", isItsOwn ? StringRef(session.attempt->text) : "");
}

} // namespace irsmith_probe
