// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_EVALUATE_H
#define GRAFT_REWRITING_EVALUATE_H

#include "Support/Handles.h"
#include "mlir/IR/OpDefinition.h"

namespace graft {

/// Folds `op` as if its operands were `constants`, and leaves it as it was.
/// Fails unless each result gets a constant, or a value of another op.
LogicalResult evaluate(Operation *op, ArrayRef<Attribute> constants,
                       SmallVectorImpl<OpFoldResult> &results);

} // namespace graft

#endif // GRAFT_REWRITING_EVALUATE_H
