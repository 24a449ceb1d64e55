// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_BUFFERDEALLOCATION_H
#define GRAFT_INTERFACES_BUFFERDEALLOCATION_H

#include "Support/Handles.h"
#include "mlir-graft/Interfaces/BufferDeallocation.h"
#include "mlir/Dialect/Bufferization/IR/BufferDeallocationOpInterface.h"

/// What a caller's model says of an op. The model that the pass sees is in
/// Caution/, since it also does all that the caller leaves unsaid.
namespace graft {

/// Null for an op that has been given none.
const GraftBufferDeallocationModel *findDeallocationModel(OperationName name);

/// Enters the ownerships that the model gives to results.
LogicalResult askOwnerships(const GraftBufferDeallocationModel &model,
                            Operation *op,
                            bufferization::DeallocationState &state);

/// Null if the model declines.
Value buildOwnership(const GraftBufferDeallocationModel &model, OpResult result,
                     bufferization::DeallocationState &state,
                     OpBuilder &builder);

} // namespace graft

#endif // GRAFT_INTERFACES_BUFFERDEALLOCATION_H
