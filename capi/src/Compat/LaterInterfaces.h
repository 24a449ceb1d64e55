// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Interfaces, and methods of interfaces, that came with MLIR 22.

#ifndef GRAFT_COMPAT_LATERINTERFACES_H
#define GRAFT_COMPAT_LATERINTERFACES_H

#include "Support/Handles.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/RuntimeVerifiableOpInterface.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

#if LLVM_VERSION_MAJOR >= 22
#include "mlir/Interfaces/AlignmentAttrInterface.h"
#include "mlir/Interfaces/MemOpInterfaces.h"
#else
#include "LaterInterfaces.h.inc"

namespace mlir::detail {
LogicalResult verifyMemorySpaceCastOpInterface(Operation *op);
} // namespace mlir::detail
#endif

namespace graft {

/// Tells a model of a call or a callable that is not attached where that of its
/// base is. Before MLIR 22 it has those methods itself.
template <typename Concept>
void linkArgAndResultAttrs([[maybe_unused]] Concept &model,
                           [[maybe_unused]] OperationName op) {
#if LLVM_VERSION_MAJOR >= 22
  model.implArgAndResultAttrsOpInterface =
      op.getInterface<ArgAndResultAttrsOpInterface>();
#endif
}

Value getViewDest(ViewLikeOpInterface view);

FailureOr<SmallVector<OpFoldResult>>
reifyShapeOfResult(ReifyRankedShapedTypeOpInterface op, OpBuilder &builder,
                   int result);
FailureOr<OpFoldResult> reifyDimOfResult(ReifyRankedShapedTypeOpInterface op,
                                         OpBuilder &builder, int result,
                                         int dimension);

/// Words the failure of a runtime check.
using Explain = function_ref<std::string(Operation *, StringRef)>;
/// For where MLIR gives a model none. Before 22 that is everywhere.
std::string explainFailedCheck(Operation *op, StringRef message);
void generateRuntimeChecks(RuntimeVerifiableOpInterface op, OpBuilder &builder);

} // namespace graft

#endif // GRAFT_COMPAT_LATERINTERFACES_H
