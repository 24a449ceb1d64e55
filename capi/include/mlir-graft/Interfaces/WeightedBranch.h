// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// WeightedBranchOpInterface: how likely each successor of a terminator is. The
/// weights are its optional i32 dense array `branch_weights`, read as unsigned.
/// There is one for each successor, and not all are zero.

#ifndef MLIR_GRAFT_INTERFACES_WEIGHTEDBRANCH_H
#define MLIR_GRAFT_INTERFACES_WEIGHTEDBRANCH_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

GRAFT_API GraftInterface graftInterfaceGetWeightedBranch(void);

/// Declares the attribute too, unless the op does.
GRAFT_API void graftOpDefinitionAddWeightedBranch(GraftOpDefinition op);

/// Fills `weights` with constants, or leaves it empty if the op has none. Fails
/// with `GraftErrorUnsupported` for an op without the interface.
GRAFT_API GraftError graftOperationGetBranchWeights(MlirOperation op,
                                                    GraftIndexList weights);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_WEIGHTEDBRANCH_H
