// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The small things that this library takes from LLVM 22, for an older one.

#ifndef GRAFT_COMPAT_BACKPORTS_H
#define GRAFT_COMPAT_BACKPORTS_H

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Casting.h"

#include <numeric>

#if LLVM_VERSION_MAJOR >= 22

/// Marks a method whose base has been virtual since MLIR 22.
#define GRAFT_OVERRIDE_SINCE_22 override

namespace graft {
using llvm::StringSwitch;
using PoolTask = llvm::unique_function<void()>;
} // namespace graft

#else

#define GRAFT_OVERRIDE_SINCE_22

namespace llvm {
template <typename Range, typename Sum = detail::ValueOfRange<Range>>
Sum sum_of(Range &&range, Sum start = {}) {
  return std::accumulate(adl_begin(range), adl_end(range), start);
}

template <typename To>
inline constexpr auto StaticCastTo =
    [](auto from) { return static_cast<To>(from); };

template <typename Exit>
struct scope_exit : detail::scope_exit<Exit> {
  explicit scope_exit(Exit exit) : detail::scope_exit<Exit>(std::move(exit)) {}
};

template <typename Range>
auto reverse_conditionally(Range &&range, bool isReversed) {
  auto elements = to_vector(range);
  if (isReversed)
    std::reverse(elements.begin(), elements.end());
  return elements;
}
} // namespace llvm

namespace graft {
/// Its cases come in a list.
template <typename T>
class StringSwitch : public llvm::StringSwitch<T> {
public:
  using llvm::StringSwitch<T>::StringSwitch;

  StringSwitch &Case(llvm::StringLiteral text, T value) {
    llvm::StringSwitch<T>::Case(text, std::move(value));
    return *this;
  }
  StringSwitch &Cases(std::initializer_list<llvm::StringLiteral> texts,
                      T value) {
    for (llvm::StringLiteral text : texts)
      Case(text, value);
    return *this;
  }
};

using PoolTask = std::function<void()>;
} // namespace graft

#endif

#endif // GRAFT_COMPAT_BACKPORTS_H
