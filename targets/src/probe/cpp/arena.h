// Gives each op a page of its own.
//
// The page of an erased op is made unreadable, so any use of it faults, in code that no sanitizer
// was built into. And pages can be handed out in any order, which shows who depends on addresses.

#pragma once

#include "names.h"

#include <cstring>
#include <sys/mman.h>

namespace irsmith_probe {

/// What is remembered of an erased op.
struct Tombstone {
  StringRef op;
  Name *erasedBy = nullptr;
  /// Whether it went along with an op around it, and whether the rewriter was not told.
  bool withParent = false, isUnannounced = false;
};

class Arena {
public:
  /// Runs `create`, and learns from it which call of `malloc` is the one that allocates ops.
  template <typename Create> Operation *calibrate(Create create) {
    state = State::Listening;
    Operation *op = create();
    state = State::Unavailable;
    for (const Call &call : llvm::reverse(ArrayRef(calls, callCount))) {
      if (uintptr_t(op) - uintptr_t(call.block) < call.size) {
        open(call.site);
        break;
      }
    }
    return op;
  }

  bool needsCalibration() const { return state == State::New; }
  bool isOpen() const { return state == State::Open; }
  bool owns(const void *address) const { return uintptr_t(address) - uintptr_t(base) < bytes; }

  void *allocate(size_t size, void *site) {
    if (site == opSite && size <= page && pthread_equal(pthread_self(), thread))
      if (void *block = place(size))
        return block;
    void *block = real::allocate(size);
    if (state == State::Listening && callCount < std::size(calls))
      calls[callCount++] = {site, block, size};
    return block;
  }

  void release(void *block) {
    Slot &slot = slotOf(block);
    slot.use = holdsErased ? Use::Erased : Use::Free;
    if (!holdsErased)
      return;
    // Overwriting is several times cheaper, and mostly makes a use crash too.
    if (!settings().protectsErased || mprotect(pageOf(block), page, PROT_NONE))
      memset(block, 0xa5, slot.size);
  }

  void remember(Operation *op, Tombstone tombstone) {
    if (owns(op))
      slotOf(op).tombstone = tombstone;
  }

  Tombstone *tombstoneAt(const void *address) {
    bool isErased = owns(address) && slotOf(address).use == Use::Erased;
    return isErased ? &slotOf(address).tombstone : nullptr;
  }

  /// Lets a faulting access go ahead, as it would have without the probe.
  void unprotect(const void *address) { mprotect(pageOf(address), page, PROT_READ | PROT_WRITE); }

  void beginInput() { holdsErased = true; }

  void endInput() {
    holdsErased = false;
    if (!isOpen())
      return;
    mprotect(base, bytes, PROT_READ | PROT_WRITE);
    for (; handedOut; --handedOut)
      if (Slot &slot = slots[slotIndex(handedOut - 1)]; slot.use == Use::Erased)
        slot.use = Use::Free;
  }

private:
  enum class State { New, Listening, Open, Unavailable };
  enum class Use { Free, Live, Erased };
  struct Call {
    void *site, *block;
    size_t size;
  };
  struct Slot {
    Use use;
    size_t size;
    Tombstone tombstone;
  };

  /// Linux allows a process 65,530 mappings, and each page may come to be one.
  static constexpr size_t capacity = 1 << 14;

  void open(void *site) {
    page = sysconf(_SC_PAGESIZE);
    // The same addresses on every run, so that what depends on them can be shown again.
    void *wanted = reinterpret_cast<void *>(uintptr_t(0x5a) << 32);
    void *mapped = mmap(wanted, capacity * page, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    slots = static_cast<Slot *>(calloc(capacity, sizeof(Slot)));
    if (mapped == MAP_FAILED || !slots)
      return;
    base = static_cast<char *>(mapped);
    bytes = capacity * page;
    thread = pthread_self();
    opSite = site;
    state = State::Open;
  }

  /// Layout 0 goes upwards, 1 downwards, and the others shuffle runs of 64.
  static size_t slotIndex(size_t count) {
    uint64_t layout = settings().layout;
    if (layout < 2)
      return layout ? capacity - 1 - count : count;
    return (count & ~size_t(63)) | ((count * (layout * 22 + 5) + layout) & 63);
  }

  void *place(size_t size) {
    while (handedOut < capacity) {
      size_t index = slotIndex(handedOut++);
      if (slots[index].use != Use::Free)
        continue;
      slots[index] = {Use::Live, size, {}};
      // Hash tables look at the low bits of an address, and so do caches.
      uint64_t noise = (handedOut + (settings().layout << 20)) * 0x9e3779b97f4a7c15;
      return base + index * page + (noise >> 40) % ((page - size) / 16 + 1) * 16;
    }
    return nullptr;
  }

  size_t indexOf(const void *address) const {
    return (uintptr_t(address) - uintptr_t(base)) / page;
  }
  Slot &slotOf(const void *address) { return slots[indexOf(address)]; }
  char *pageOf(const void *address) const { return base + indexOf(address) * page; }

  State state = State::New;
  bool holdsErased = false;
  Call calls[64] = {};
  size_t callCount = 0, page = 0, bytes = 0, handedOut = 0;
  void *opSite = nullptr;
  char *base = nullptr;
  Slot *slots = nullptr;
  pthread_t thread = {};
};

/// It has no constructor to run, since `malloc` is called before any would be.
static Arena arena;

} // namespace irsmith_probe
