// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Changing IR through a rewriter, with every mistake reported and none fatal.
/// A refused change changes nothing. To create ops, see Builder.h; MLIR's own
/// `mlirRewriterBase` functions work too, and check nothing.
///
/// **Reach.** A rewriter has a root: the op that a pass runs on, that patterns
/// or a conversion are applied in, or that it was created for. It changes the
/// root and what is nested in it, and erases or moves only what is nested. In
/// an interface's callback the root is the nearest IsolatedFromAbove op, and
/// the op that was asked must stay. A callback may also build in the ops around
/// its root, as for a declaration, and in IR that is no part of the root's
/// module. But under a pass no rewriter, whoever made it, changes, uses or
/// builds anything in the rest of the module, where other threads may be at
/// work.
///
/// **Trust.** An op that was built or changed through this library is verified
/// before a query, a fold or a driver runs its code, and is a
/// `GraftErrorInvalidIR` if it is not valid. Each change is verified once.

#ifndef MLIR_GRAFT_REWRITER_H
#define MLIR_GRAFT_REWRITER_H

#include "mlir-graft/Builder.h"

GRAFT_BEGIN_DECLS

/// Creates a rewriter with this root, and no insertion point. Null if `root` is
/// null. Destroy it with `graftRewriterDestroy`, before or after its root.
GRAFT_API MlirRewriterBase graftRewriterCreate(MlirOperation root);

/// Does nothing for a rewriter that `graftRewriterCreate` did not make.
GRAFT_API void graftRewriterDestroy(MlirRewriterBase rewriter);

/// Returns the `GraftErrorInvalidArgument` that a change to `op`, or to its
/// regions, would give for being out of reach. It changes nothing.
GRAFT_API GraftError graftRewriterCheckChange(MlirRewriterBase rewriter,
                                              MlirOperation op);

/// Returns the `GraftErrorInvalidArgument` that erasing or moving `op` would
/// give for being out of reach, or for having to stay. It changes nothing.
GRAFT_API GraftError graftRewriterCheckRemoval(MlirRewriterBase rewriter,
                                               MlirOperation op);

/// Replaces the op's results, and erases it. The values must have the results'
/// types, except in a conversion.
GRAFT_API GraftError graftRewriterReplaceOp(MlirRewriterBase rewriter,
                                            MlirOperation op,
                                            GraftValueList values);

/// Replaces the op's results, and leaves the op where it is.
GRAFT_API GraftError graftRewriterReplaceOpUses(MlirRewriterBase rewriter,
                                                MlirOperation op,
                                                GraftValueList values);

/// What the op defines must be unused outside it, except in a conversion.
GRAFT_API GraftError graftRewriterEraseOp(MlirRewriterBase rewriter,
                                          MlirOperation op);

GRAFT_API GraftError graftRewriterReplaceAllUses(MlirRewriterBase rewriter,
                                                 MlirValue from, MlirValue to);

GRAFT_API GraftError graftRewriterSetOperand(MlirRewriterBase rewriter,
                                             MlirOperation op, intptr_t index,
                                             MlirValue value);

/// Sets all the values of the operand declared as `name`. Segment sizes follow.
GRAFT_API GraftError graftRewriterSetOperands(MlirRewriterBase rewriter,
                                              MlirOperation op,
                                              MlirStringRef name,
                                              GraftValueList values);

/// Sets an inherent or discardable attribute. A null one is removed, and a C++
/// op then has its default, if there is one. An attribute that a C++ op cannot
/// hold under this name is a `GraftErrorInvalidIR`.
GRAFT_API GraftError graftRewriterSetAttribute(MlirRewriterBase rewriter,
                                               MlirOperation op,
                                               MlirStringRef name,
                                               MlirAttribute attribute);

/// Changes the type of a result or a block argument.
GRAFT_API GraftError graftRewriterSetType(MlirRewriterBase rewriter,
                                          MlirValue value, MlirType type);

/// Moves `op` to where the rewriter points.
GRAFT_API GraftError graftRewriterMoveOp(MlirRewriterBase rewriter,
                                         MlirOperation op);

/// Appends a block with arguments of these types, and points the rewriter at
/// its end. `block` may be null.
GRAFT_API GraftError graftRewriterAppendBlock(MlirRewriterBase rewriter,
                                              MlirRegion region,
                                              GraftTypeList argumentTypes,
                                              MlirLocation location,
                                              MlirBlock *block);

/// Moves all the blocks of `from` to the end of `to`.
GRAFT_API GraftError graftRewriterMoveRegion(MlirRewriterBase rewriter,
                                             MlirRegion from, MlirRegion to);

/// Moves the ops of a block without predecessors to where the rewriter points,
/// with `arguments` in place of the block's, and erases the block.
GRAFT_API GraftError graftRewriterInlineBlock(MlirRewriterBase rewriter,
                                              MlirBlock block,
                                              GraftValueList arguments);

/// Points each use of `from` that is listed at `to`: the operand of each of
/// `users` whose position is at the same place in `positions`. If one of them
/// is no use of `from`, none is changed.
GRAFT_API GraftError graftRewriterReplaceSomeUses(MlirRewriterBase rewriter,
                                                  MlirValue from, MlirValue to,
                                                  GraftOperationList users,
                                                  GraftIndexList positions);

/// `block` is in the op's region, and is not its first.
GRAFT_API GraftError graftRewriterSetSuccessor(MlirRewriterBase rewriter,
                                               MlirOperation op, intptr_t index,
                                               MlirBlock block);

GRAFT_API GraftError graftRewriterSetLocation(MlirRewriterBase rewriter,
                                              MlirOperation op,
                                              MlirLocation location);

/// Moves `first` and the ops after it to a new block, which follows theirs.
/// The rewriter then points at the end of the old block, which needs a
/// terminator.
GRAFT_API GraftError graftRewriterSplitBlock(MlirRewriterBase rewriter,
                                             MlirOperation first,
                                             MlirBlock *tail);

/// Moves the ops of `source`, which has no predecessors, to the end of
/// `destination`, with `arguments` in place of its own, and erases it. The
/// rewriter then points at the end of `destination`.
GRAFT_API GraftError graftRewriterMergeBlocks(MlirRewriterBase rewriter,
                                              MlirBlock source,
                                              MlirBlock destination,
                                              GraftValueList arguments);

/// Erases a block and its ops. No other block may branch to it. Nor may one use
/// what it defines, except in a conversion. A rewriter that points into it then
/// points nowhere.
GRAFT_API GraftError graftRewriterEraseBlock(MlirRewriterBase rewriter,
                                             MlirBlock block);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_REWRITER_H
