// Makes the use of freed memory show, the same way on every run.
//
// While a request is served, `free` only overwrites a block and keeps it. A later read so yields a
// wild pointer, a later write is found at the end, and the heap stays sound for the next request.

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <malloc.h>

namespace quarantine {
constexpr unsigned char poison = 0xa5;
constexpr size_t capacity = 1 << 20;

inline bool isOpen = false;
inline size_t count = 0;
inline void *blocks[capacity];
} // namespace quarantine

#ifdef __GLIBC__
extern "C" void __libc_free(void *);

extern "C" void free(void *block) noexcept {
  using namespace quarantine;
  if (!block || !isOpen || count == capacity)
    return __libc_free(block);
  memset(block, poison, malloc_usable_size(block));
  blocks[count++] = block;
}
#endif

namespace quarantine {
struct Damage {
  bool writtenAfterFree = false;
  bool freedTwice = false;
};

inline void open() { isOpen = true; }

/// Really frees what was kept, and says what had been done to it.
inline Damage close() {
  isOpen = false;
  Damage damage;
  std::sort(blocks, blocks + count);
  void **end = std::unique(blocks, blocks + count);
  damage.freedTwice = end != blocks + count;
  std::for_each(blocks, end, [&](void *block) {
    auto *bytes = static_cast<unsigned char *>(block);
    damage.writtenAfterFree |=
        bytes[0] != poison || memcmp(bytes, bytes + 1, malloc_usable_size(block) - 1);
    free(block);
  });
  count = 0;
  return damage;
}
} // namespace quarantine
