// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_REACH_H
#define GRAFT_RUNTIME_REACH_H

#include "Support/Error.h"
#include "mlir/IR/PatternMatch.h"

namespace graft {

// What a rewriter may touch, as Rewriter.h tells it. It may be anyone's.

/// For a change to `op`, or to its regions.
Error checkChange(RewriterBase &rewriter, Operation *op);

/// For erasing or moving `op`.
Error checkRemoval(RewriterBase &rewriter, Operation *op);

/// For putting an op where the rewriter points, if it points anywhere.
Error checkPlace(RewriterBase &rewriter);

/// Fails if `op` is in the module of this thread's pass, and outside the op
/// that the pass runs on. `op` may be null.
Error checkPassReach(Operation *op);

/// Checks the reach of a new use of each value, which writes to its use list.
Error checkPassReach(ValueRange values);

/// For running patterns, a conversion or passes on `op`.
Error checkDriver(Operation *op);

/// Says, while it lives, that this thread is in a pattern under `root`. The
/// pattern's driver holds on to ops, and would not hear of another's erasures.
class PatternScope {
public:
  explicit PatternScope(Operation *root);
  PatternScope(const PatternScope &) = delete;
  PatternScope &operator=(const PatternScope &) = delete;
  ~PatternScope();

private:
  friend Error checkDriver(Operation *op);

  Operation *root;
  PatternScope *outer;
};

} // namespace graft

#endif // GRAFT_RUNTIME_REACH_H
