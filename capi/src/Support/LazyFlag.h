// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_LAZYFLAG_H
#define GRAFT_SUPPORT_LAZYFLAG_H

#include <atomic>
#include <cstdint>

namespace graft {

/// A yes or no that any thread works out on demand. The first answer stays.
/// A copy starts anew.
class LazyFlag {
public:
  LazyFlag() = default;
  LazyFlag(const LazyFlag &) {}
  LazyFlag &operator=(const LazyFlag &) = delete;
  ~LazyFlag() = default;

  template <typename Find>
  bool get(const Find &find) const {
    if (State seen = state.load(std::memory_order_relaxed); seen == Unknown)
      state.compare_exchange_strong(seen, find() ? Yes : No,
                                    std::memory_order_relaxed);
    return state.load(std::memory_order_relaxed) == Yes;
  }

private:
  enum State : uint8_t { Unknown, No, Yes };
  mutable std::atomic<State> state = Unknown;
};

} // namespace graft

#endif // GRAFT_SUPPORT_LAZYFLAG_H
