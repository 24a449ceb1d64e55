// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_CALLS_SPLIT_H
#define GRAFT_CALLS_SPLIT_H

#include "Calls/InternalOps.h"

#include <mutex>

namespace graft {

struct SplitCall;

/// Splits the calls under one op, and fuses them again, as often as need be.
/// Several threads may do so for different ops under it. A call that comes back
/// unchanged is the very op that it was.
class Splitter {
public:
  explicit Splitter(Operation *root) : root(root) {}

  /// Splits every call under `op` that needs it and can be split, or none. Sets
  /// `changed` if there was one.
  LogicalResult split(Operation *op, bool &changed);

  /// Fuses every split call under `op`. No internal op is left, even if it
  /// fails.
  LogicalResult fuse(Operation *op, bool &changed);

  Operation *const root;

private:
  /// A call that waits outside the IR, without operands.
  struct Original {
    OwningOpRef<Operation *> op;
    /// Those that its inner call started with.
    DictionaryAttr attributes;
  };

  CallableOpInterface resolveWithin(const CallView &call);
  /// Null if a pass has changed what the op would be.
  Operation *restore(const SplitCall &call);
  LogicalResult fuse(const SplitCall &call);

  std::mutex mutex;
  SymbolTableCollection tables;
  /// By their inner calls. A pass may erase one, and make another at its
  /// address, so the key alone proves nothing.
  DenseMap<Operation *, Original> originals;
};

/// The two halves of a split call.
struct SplitCall {
  /// Inlining clones pairs, so they are matched by position: the residual is
  /// the next one from `first` on, before any other inner call.
  SplitCall(InnerCallOp inner, Operation *first);
  explicit SplitCall(InnerCallOp inner)
      : SplitCall(inner, inner->getNextNode()) {}

  /// Builds the user's op before the inner call, from its current values. The
  /// op has no uses. It is built even if it cannot be right, which is then
  /// reported.
  Operation *rebuild(LogicalResult &outcome) const;

  /// The results of the residual that stand for produced ones.
  ResultRange getProduced() const;

  InnerCallOp inner;
  /// Null if a pass has erased it, as happens in unreachable code.
  ResidualOp residual;
  SplitLayout layout;
};

/// Gives the library's dialect the inliner interface of the internal ops.
void addSplitInliner(Dialect &dialect);

} // namespace graft

#endif // GRAFT_CALLS_SPLIT_H
