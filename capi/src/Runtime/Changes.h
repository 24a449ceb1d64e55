// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_CHANGES_H
#define GRAFT_RUNTIME_CHANGES_H

#include "Runtime/Suspects.h"
#include "mlir/IR/PatternMatch.h"

namespace graft {

// What each kind of change puts in doubt. `rewriter` may be anyone's, or null.

void noteDoubts(RewriterBase *rewriter, Operation *op, Doubts doubts);

/// After `op` has been built, moved or changed.
void noteOp(RewriterBase *rewriter, Operation *op);

/// For a change to its attributes that was made through no rewriter.
void noteOutsideChange(Operation *op);

/// Before `op` is changed in place, or leaves its place.
void noteEdges(RewriterBase *rewriter, Operation *op);

/// After `op` has come to its block, or before it leaves.
void notePlace(RewriterBase *rewriter, Operation *op);

/// After a block has come to its region, or before it leaves.
void noteBlock(RewriterBase *rewriter, Block *block);

/// After `op` has moved, for the uses that lead into or out of it.
void noteLostSight(RewriterBase *rewriter, Operation *op);

/// After the type of `value` has changed.
void noteType(RewriterBase *rewriter, Value value);

/// Before the uses of `from` go to `to`.
void noteReplacement(RewriterBase *rewriter, Value from, Value to);

/// Whether a glance shows that `value` dominates `op`.
bool plainlyDominates(Value value, Operation *op);

} // namespace graft

#endif // GRAFT_RUNTIME_CHANGES_H
