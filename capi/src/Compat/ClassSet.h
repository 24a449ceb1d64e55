// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_CLASSSET_H
#define GRAFT_COMPAT_CLASSSET_H

#include "llvm/Support/ErrorHandling.h"

#include <array>
#include <atomic>
#include <cstring>

namespace graft {

/// Some subclasses of a polymorphic class of MLIR's. LLVM may be built without
/// RTTI, so they are known by their tables of virtual functions.
template <typename Base>
class ClassSet {
public:
  /// Adds the class whose constructor is running.
  void add(const Base *object) {
    const void *table = getTable(object);
    for (std::atomic<const void *> &slot : tables) {
      const void *known = slot;
      if ((!known && slot.compare_exchange_strong(known, table)) ||
          known == table)
        return;
    }
    llvm::reportFatalInternalError("a ClassSet is too small");
  }

  bool has(const Base *object) const {
    const void *table = getTable(object);
    for (const std::atomic<const void *> &slot : tables) {
      const void *known = slot;
      if (known == table || !known)
        return known != nullptr;
    }
    return false;
  }

private:
  static const void *getTable(const Base *object) {
    const void *table = nullptr;
    std::memcpy(static_cast<void *>(&table), static_cast<const void *>(object),
                sizeof table);
    return table;
  }

  std::array<std::atomic<const void *>, 8> tables = {};
};

} // namespace graft

#endif // GRAFT_COMPAT_CLASSSET_H
