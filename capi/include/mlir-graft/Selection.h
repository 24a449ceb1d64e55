// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// How a callback names a run of an op's operands. Passes may add operands to
/// it and remove them, and the op's segment sizes follow. A selection that does
/// not fit the op fails the callback.

#ifndef MLIR_GRAFT_SELECTION_H
#define MLIR_GRAFT_SELECTION_H

#include "mlir-graft/Support.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftSelection);

/// The operand declared as `name`, of a stock op or one of ours.
GRAFT_API void graftSelectionSetPart(GraftSelection selection,
                                     MlirStringRef name);

/// One entry of the `operandSegmentSizes` of any op.
GRAFT_API void graftSelectionSetSegment(GraftSelection selection,
                                        intptr_t index);

/// By position. A `count` of -1 reaches to the last operand. In an op with
/// segment sizes, an empty range cannot tell which segment is meant.
GRAFT_API void graftSelectionSetRange(GraftSelection selection, intptr_t start,
                                      intptr_t count);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_SELECTION_H
