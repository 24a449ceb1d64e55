// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_MATERIALIZER_H
#define GRAFT_REWRITING_MATERIALIZER_H

#include "Support/Error.h"

namespace graft {

/// Whether a fold of `op` can safely give these results. If MLIR cannot build
/// one of its constants, it erases the ops that define the results before it,
/// even those that it did not build. So a constant that follows a value is
/// tried first, and from then on is promised not to fail.
bool promiseConstants(Operation *op, ArrayRef<OpFoldResult> results);

} // namespace graft

#endif // GRAFT_REWRITING_MATERIALIZER_H
