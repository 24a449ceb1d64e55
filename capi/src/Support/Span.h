// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_SPAN_H
#define GRAFT_SUPPORT_SPAN_H

#include "Support/Handles.h"
#include "Support/Stack.h"

namespace graft {

/// How deep and how large a type or an attribute is when it is written out.
struct Span {
  size_t depth = 0;
  uint64_t parts = 0;
};

/// Measures each part once, however many others share it, and at any depth.
class SpanMeter {
public:
  template <typename T>
  Span measure(T whole) {
    // What is met again while it is being measured is recursive, and adds none.
    auto [known, isNew] = spans.try_emplace(whole.getAsOpaquePointer());
    if (!isNew)
      return known->second;
    Span span = {1, 1};
    auto visit = [&](auto part) {
      Span inner = part ? measure(part) : Span();
      span = {std::max(span.depth, inner.depth + 1),
              llvm::SaturatingAdd(span.parts, inner.parts)};
    };
    recurse([&] { whole.walkImmediateSubElements(visit, visit); });
    return spans[whole.getAsOpaquePointer()] = span;
  }

private:
  llvm::SmallDenseMap<const void *, Span, 8> spans;
};

} // namespace graft

#endif // GRAFT_SUPPORT_SPAN_H
