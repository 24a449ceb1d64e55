// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Changing IR through a rewriter, with every mistake reported and none fatal.
/// A refused change changes nothing. To create ops, see Builder.h; MLIR's own
/// `mlirRewriterBase` functions work too.

#ifndef MLIR_GRAFT_REWRITER_H
#define MLIR_GRAFT_REWRITER_H

#include "mlir-graft/Builder.h"

GRAFT_BEGIN_DECLS

/// Replaces the op's results, and erases it. The values must have the results'
/// types, except in a conversion.
GRAFT_API GraftError graftRewriterReplaceOp(MlirRewriterBase rewriter,
                                            MlirOperation op,
                                            GraftValueList values);

/// The same, but leaves the op where it is.
GRAFT_API GraftError graftRewriterReplaceOpUses(MlirRewriterBase rewriter,
                                                MlirOperation op,
                                                GraftValueList values);

/// What the op defines must be unused outside it, except in a conversion. The
/// op that a pass or a conversion runs on cannot be erased, nor can any outside
/// it.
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

/// Sets an inherent or discardable attribute. A null one is removed.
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

GRAFT_END_DECLS

#endif // MLIR_GRAFT_REWRITER_H
