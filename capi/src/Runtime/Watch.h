// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_WATCH_H
#define GRAFT_RUNTIME_WATCH_H

#include "Support/Error.h"

namespace graft {

struct WatchState;

/// Hears of the changes that are made through this library, on any thread, to
/// the IR in one op. It keeps only addresses, and so may outlive that IR.
class Watch {
public:
  /// `followsChildren` is for `takeChildren`.
  explicit Watch(Operation *root, bool followsChildren = false);
  Watch(const Watch &) = delete;
  Watch &operator=(const Watch &) = delete;
  ~Watch();

  using Changes = uint8_t;
  enum : uint8_t {
    ChangedOps = 1,
    /// Blocks, the branches between them, or ops with regions.
    ChangedStructure = 2,
    /// Any of the root's children, beyond what `takeChildren` lists.
    ChangedChildren = 4,
    ChangedAll = ChangedOps | ChangedStructure | ChangedChildren,
  };

  /// Fails while the root must not be read. `noun` is what was asked.
  Error check(StringRef noun) const;

  bool hasChanged() const;
  /// Those since the last call.
  Changes takeChanges();
  void addChanges(Changes changes);

  struct Child {
    Operation *op;
    bool hasLeft;
  };
  /// The children that have come, changed or left since the last call.
  SmallVector<Child> takeChildren();

private:
  std::shared_ptr<WatchState> state;
};

/// After `op` has been built, moved or changed.
void tellWatches(Operation *op);

/// Made before an op is erased or moved, for when that has happened.
class Departure {
public:
  explicit Departure(Operation *op);
  void tellWatches() const;

private:
  /// The op, and then those around it.
  SmallVector<Operation *> chain;
  Watch::Changes changes = 0;
};

/// Says, while it lives, that MLIR may change anything in an op without a word.
/// It does not concern the watches that begin meanwhile.
class RewriteScope {
public:
  explicit RewriteScope(Operation *op);
  RewriteScope(const RewriteScope &) = delete;
  RewriteScope &operator=(const RewriteScope &) = delete;
  ~RewriteScope();

  /// This thread's innermost one, or null.
  static RewriteScope *getInnermost();

  /// Whether this thread is in a conversion of the IR that `op` is part of.
  static bool isConverting(Operation *op);

  bool isConversion = false;
  /// For what the patterns of a stock driver share during one run.
  std::shared_ptr<void> scratch;

private:
  Operation *root;
  RewriteScope *outer;
  SmallVector<std::shared_ptr<WatchState>, 0> suspended;
};

/// It grows with each change that this thread makes, to any IR.
uint64_t getNumChangesOnThread();

} // namespace graft

#endif // GRAFT_RUNTIME_WATCH_H
