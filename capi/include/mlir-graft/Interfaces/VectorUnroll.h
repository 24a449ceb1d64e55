// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// VectorUnrollOpInterface: the shape over which an op on vectors can be split
/// into smaller ones. Stock patterns split an op that is also Elementwise,
/// Scalarizable, Vectorizable and Tensorizable.

#ifndef MLIR_GRAFT_INTERFACES_VECTORUNROLL_H
#define MLIR_GRAFT_INTERFACES_VECTORUNROLL_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef struct GraftVectorUnrollModel {
  GRAFT_MODEL_HEADER;
  /// Optional. Appends positive constants to `shape`, or nothing if the op
  /// cannot be unrolled. By default, the shape of its only result.
  GraftError (*getShape)(void *userData, MlirOperation op,
                         GraftIndexList shape);
} GraftVectorUnrollModel;

GRAFT_API GraftInterface graftInterfaceGetVectorUnroll(void);

/// A null `model` takes the default.
GRAFT_API void
graftOpDefinitionAddVectorUnroll(GraftOpDefinition op,
                                 const GraftVectorUnrollModel *model);

/// Fills `shape` with constants, or leaves it empty if there is nothing to
/// unroll. Fails with `GraftErrorUnsupported` for an op without the interface.
GRAFT_API GraftError graftOperationGetUnrollShape(MlirOperation op,
                                                  GraftIndexList shape);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_VECTORUNROLL_H
