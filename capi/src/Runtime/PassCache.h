// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_PASSCACHE_H
#define GRAFT_RUNTIME_PASSCACHE_H

#include "Support/Handles.h"
#include "mlir/Pass/AnalysisManager.h"

namespace graft {

/// MLIR's cache of analyses, as a running pass of a user's has it.
struct PassCache {
  /// Offers the cache to this thread while it lives.
  class Scope {
  public:
    Scope(Operation *root, AnalysisManager manager);
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;
    ~Scope();

    /// The analyses that the pass has asked to keep, if they are up to date.
    ArrayRef<TypeID> getPreserved() const;

  private:
    std::shared_ptr<PassCache> outer;
  };

  /// That of this thread's innermost pass, if it runs on `root` and is not
  /// applying patterns. What it holds is up to date.
  static std::shared_ptr<PassCache> find(Operation *root);

  Operation *root;
  /// Empty once the pass has ended.
  std::optional<AnalysisManager> manager;
  /// The number of changes on this thread when it was last up to date.
  uint64_t validAt;
  const void *rewriteScope;
  SmallVector<TypeID> preserved;
};

} // namespace graft

#endif // GRAFT_RUNTIME_PASSCACHE_H
