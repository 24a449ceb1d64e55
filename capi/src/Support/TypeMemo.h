// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_TYPEMEMO_H
#define GRAFT_SUPPORT_TYPEMEMO_H

#include "mlir/IR/Types.h"

#include <array>
#include <atomic>

namespace graft {

/// A few types that have met a constraint, so that they need no second check.
/// Any thread may use it, and it forgets at will.
class TypeMemo {
public:
  bool contains(mlir::Type type) const {
    return getEntry(type).load(std::memory_order_relaxed) == type.getImpl();
  }
  void insert(mlir::Type type) const {
    getEntry(type).store(type.getImpl(), std::memory_order_relaxed);
  }

private:
  std::atomic<const void *> &getEntry(mlir::Type type) const {
    return entries[llvm::DenseMapInfo<void *>::getHashValue(type.getImpl()) %
                   entries.size()];
  }

  mutable std::array<std::atomic<const void *>, 8> entries = {};
};

} // namespace graft

#endif // GRAFT_SUPPORT_TYPEMEMO_H
