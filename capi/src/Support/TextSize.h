// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_TEXTSIZE_H
#define GRAFT_SUPPORT_TEXTSIZE_H

#include "Support/Handles.h"
#include "Support/Stack.h"

namespace graft {

/// How deep and how large a type or an attribute is when it is written out.
struct TextSize {
  size_t depth = 0;
  uint64_t parts = 0;
};

/// Measures each part once, however many others share it, and at any depth.
class TextSizeMeter {
public:
  template <typename T>
  TextSize measure(T whole) {
    // What is met again while it is being measured is recursive, and adds none.
    auto [known, isNew] = sizes.try_emplace(whole.getAsOpaquePointer());
    if (!isNew)
      return known->second;
    TextSize size = {1, 1};
    auto visit = [&](auto part) {
      TextSize inner = part ? measure(part) : TextSize();
      size = {std::max(size.depth, inner.depth + 1),
              llvm::SaturatingAdd(size.parts, inner.parts)};
    };
    recurse([&] { whole.walkImmediateSubElements(visit, visit); });
    return sizes[whole.getAsOpaquePointer()] = size;
  }

private:
  llvm::SmallDenseMap<const void *, TextSize, 8> sizes;
};

} // namespace graft

#endif // GRAFT_SUPPORT_TEXTSIZE_H
