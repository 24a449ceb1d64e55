// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_CALLS_SPLIT_H
#define GRAFT_CALLS_SPLIT_H

#include "Calls/InternalOps.h"

namespace graft {

/// Splits every call under `root` that needs it, or none. Sets `changed` if
/// there was one.
LogicalResult splitCalls(Operation *root, bool &changed);

/// Fuses every split call under `root`. No internal op is left, even if it
/// fails.
LogicalResult fuseCalls(Operation *root, bool &changed);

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
