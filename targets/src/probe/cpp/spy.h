// Listening in on what a pattern tells its rewriter.

#pragma once

#include "attempt.h"

namespace irsmith_probe {

/// Stands between a rewriter and its driver, and notes what the driver is told.
struct Spy : RewriterBase::ForwardingListener {
  const RewriterBase *rewriter;

  Spy(RewriterBase &rewriter) : ForwardingListener(rewriter.getListener()), rewriter(&rewriter) {}

  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) override {
    note([&](Attempt &attempt) {
      attempt.inserted.insert(op);
      addHost(attempt, op->getBlock());
      addHost(attempt, previous.getBlock());
    });
    ForwardingListener::notifyOperationInserted(op, previous);
  }

  void notifyBlockInserted(Block *block, Region *previous, Region::iterator place) override {
    note([&](Attempt &attempt) {
      attempt.insertedBlocks.insert(block);
      addHost(attempt, block);
      if (previous && previous->getParentOp())
        attempt.hosts.insert(previous->getParentOp());
    });
    ForwardingListener::notifyBlockInserted(block, previous, place);
  }

  void notifyBlockErased(Block *block) override {
    auto isUnused = [](Value argument) { return argument.use_empty(); };
    note([&](Attempt &attempt) {
      addHost(attempt, block);
      Session &session = attempt.session;
      if (culprit(session) &&
          !(block->use_empty() && llvm::all_of(block->getArguments(), isUnused))) {
        reportErasure(session, "with-uses", "a block", culprit(session));
        session.mute(culprit(session));
      }
    });
    ForwardingListener::notifyBlockErased(block);
  }

  void notifyOperationModified(Operation *op) override {
    note([&](Attempt &attempt) { attempt.modified.insert(op); });
    ForwardingListener::notifyOperationModified(op);
  }

  void notifyOperationErased(Operation *op) override {
    note([&](Attempt &attempt) {
      attempt.erased.insert(op);
      addHost(attempt, op->getBlock());
    });
    ForwardingListener::notifyOperationErased(op);
  }

private:
  static void addHost(Attempt &attempt, Block *block) {
    if (Operation *host = block ? block->getParentOp() : nullptr)
      attempt.hosts.insert(host);
  }

  template <typename Note> void note(Note add) {
    for (Attempt *it = running ? running->attempt : nullptr; it; it = it->outer)
      if (&it->call.rewriter == rewriter)
        add(*it);
  }
};

/// Puts a spy on a rewriter for as long as this lives.
class Wiretap {
public:
  explicit Wiretap(RewriterBase &rewriter) : rewriter(rewriter), listener(rewriter.getListener()) {
    // A pattern may keep the listener that it finds, so spies are never freed.
    static auto &spies = *new std::map<const RewriterBase *, std::optional<Spy>>;
    std::optional<Spy> &spy = spies[&rewriter];
    if (!spy || listener != &*spy)
      rewriter.setListener(&spy.emplace(rewriter));
#ifdef IRSMITH_LINKED
    table = std::exchange(tableOf(rewriter), hooked(tableOf(rewriter)));
#endif
  }

  ~Wiretap() {
    rewriter.setListener(listener);
#ifdef IRSMITH_LINKED
    tableOf(rewriter) = table;
#endif
  }

private:
  RewriterBase &rewriter;
  OpBuilder::Listener *listener;

#ifdef IRSMITH_LINKED
  void **table;

  static void **&tableOf(RewriterBase &rewriter) { return *reinterpret_cast<void ***>(&rewriter); }

  /// `--wrap` misses a virtual function whose table is in its own object file. So the rewriter
  /// gets a copy of its table that has the hooks.
  static void **hooked(void **table) {
    constexpr int header = 2, slots = 32;
    static auto &copies = *new std::map<void **, std::vector<void *>>;
    std::vector<void *> &copy = copies[table];
    if (copy.empty()) {
      copy.assign(table - header, table + slots);
#define SWAP(name) std::replace(copy.begin(), copy.end(), (void *)real::name, (void *)hook::name)
      SWAP(eraseOp), SWAP(replaceByValues), SWAP(replaceByOp);
      SWAP(queueErase), SWAP(queueValues), SWAP(queueOp);
#undef SWAP
    }
    return copy.data() + header;
  }
#endif
};

} // namespace irsmith_probe
