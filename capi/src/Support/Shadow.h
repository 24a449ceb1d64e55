// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_SHADOW_H
#define GRAFT_SUPPORT_SHADOW_H

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

namespace graft {

/// A word for each `Granule` bytes of the address space, which starts as 0 and
/// is found without a lock. Its pages are never freed, since other threads may
/// be at work when the process ends.
template <size_t Granule>
class Shadow {
public:
  using Word = std::atomic<uint64_t>;

  /// Null if no word near this one has been asked for by `get`.
  Word *find(const void *address) { return descend</*Adds=*/false>(address); }

  Word &get(const void *address) { return *descend</*Adds=*/true>(address); }

private:
  static constexpr unsigned pageBits = 10;
  static constexpr unsigned tableBits = 12;
  static constexpr unsigned numTables = 4;
  static_assert(Granule >= uint64_t{1}
                               << (64 - pageBits - (numTables * tableBits)));

  using Page = std::array<Word, size_t{1} << pageBits>;
  using Table = std::array<std::atomic<void *>, size_t{1} << tableBits>;

  template <typename Child>
  static void *add(std::atomic<void *> &entry) {
    auto child = std::make_unique<Child>();
    void *other = nullptr;
    return entry.compare_exchange_strong(other, child.get()) ? child.release()
                                                             : other;
  }

  template <bool Adds>
  Word *descend(const void *address) {
    uint64_t key = reinterpret_cast<uintptr_t>(address) / Granule;
    void *node = &root;
    for (unsigned level = numTables; level-- > 0;) {
      Table &table = *static_cast<Table *>(node);
      std::atomic<void *> &entry =
          table[(key >> (pageBits + (level * tableBits))) % table.size()];
      node = entry.load(std::memory_order_acquire);
      if (!node && !Adds)
        return nullptr;
      if (!node)
        node = level == 0 ? add<Page>(entry) : add<Table>(entry);
    }
    Page &page = *static_cast<Page *>(node);
    return &page[key % page.size()];
  }

  Table root = {};
};

} // namespace graft

#endif // GRAFT_SUPPORT_SHADOW_H
