// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_THUNK_H
#define GRAFT_SUPPORT_THUNK_H

#include "Support/Error.h"

#include <array>
#include <functional>
#include <mutex>
#include <utility>

namespace graft {

/// A plain function pointer that leads to a closure.
///
/// A static interface method is given neither its model nor its op, so each op
/// needs a function address of its own. They come from a fixed pool for each
/// signature, and return to it when their definition is gone.
template <typename Signature, size_t Capacity = 2048>
class Thunk;

template <typename Result, typename... Args, size_t Capacity>
class Thunk<Result(Args...), Capacity> {
public:
  using Function = Result (*)(Args...);
  using Closure = std::function<Result(Args...)>;

  /// `method` names the pool in the error, if it is used up.
  Error bind(StringRef method, Closure closure) {
    std::scoped_lock lock(mutex);
    auto *free = llvm::find(slots, nullptr);
    if (free == slots.end())
      return invalidDefinition("the limit of {0} live definitions with their "
                               "own '{1}' has been reached",
                               Capacity, method);
    *free = new Closure(std::move(closure));
    slot = std::shared_ptr<Closure *>(free, [](Closure **taken) {
      // The closure may own a model, whose `destroy` runs outside the lock.
      std::unique_ptr<Closure> closure(*taken);
      std::scoped_lock lock(mutex);
      *taken = nullptr;
    });
    return nullptr;
  }

  explicit operator bool() const { return static_cast<bool>(slot); }

  Function get() const {
    return getEntries(
        std::make_index_sequence<Capacity>())[slot.get() - slots.data()];
  }

private:
  LLVM_ATTRIBUTE_NOINLINE static Result dispatch(size_t index, Args &...args) {
    return (*slots[index])(args...);
  }

  template <size_t Index>
  static Result entry(Args... args) {
    return dispatch(Index, args...);
  }

  template <size_t... Indices>
  static const Function *getEntries(std::index_sequence<Indices...>) {
    static constexpr Function entries[] = {&entry<Indices>...};
    return entries;
  }

  static inline std::mutex mutex;
  static inline std::array<Closure *, Capacity> slots = {};
  std::shared_ptr<Closure *> slot;
};

} // namespace graft

#endif // GRAFT_SUPPORT_THUNK_H
