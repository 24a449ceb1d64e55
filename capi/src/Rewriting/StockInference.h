// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_STOCKINFERENCE_H
#define GRAFT_REWRITING_STOCKINFERENCE_H

#include "Support/Error.h"

namespace graft {

/// Infers the result types of an op that is about to be created, into `state`.
/// Unlike MLIR, it survives operands and attributes that are not the op's.
/// `properties` may be null.
Error inferResultTypes(OperationState &state, OpaqueProperties properties);

} // namespace graft

#endif // GRAFT_REWRITING_STOCKINFERENCE_H
