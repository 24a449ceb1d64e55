// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_MEMO_H
#define GRAFT_SUPPORT_MEMO_H

#include "llvm/ADT/DenseMapInfo.h"

#include <array>
#include <atomic>

namespace graft {

/// A few types or attributes that have met a constraint, so that they need no
/// second check. Any thread may use it, and it forgets at will.
template <typename T>
class Memo {
public:
  bool contains(T instance) const {
    return getEntry(instance).load(std::memory_order_relaxed) ==
           instance.getImpl();
  }
  void insert(T instance) const {
    getEntry(instance).store(instance.getImpl(), std::memory_order_relaxed);
  }

private:
  std::atomic<const void *> &getEntry(T instance) const {
    return entries[llvm::DenseMapInfo<void *>::getHashValue(
                       instance.getImpl()) %
                   entries.size()];
  }

  mutable std::array<std::atomic<const void *>, 8> entries = {};
};

} // namespace graft

#endif // GRAFT_SUPPORT_MEMO_H
