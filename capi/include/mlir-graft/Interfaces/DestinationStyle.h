// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// DestinationStyleOpInterface: the operands that an op writes its results
/// into. Each tensor among them is tied to the result at the same place.

#ifndef MLIR_GRAFT_INTERFACES_DESTINATIONSTYLE_H
#define MLIR_GRAFT_INTERFACES_DESTINATIONSTYLE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"
#include "mlir-graft/Selection.h"

GRAFT_BEGIN_DECLS

typedef struct GraftDestinationStyleModel {
  GRAFT_MODEL_HEADER;
  /// Required. `inits` starts as none.
  GraftError (*getInits)(void *userData, MlirOperation op,
                         GraftSelection inits);
} GraftDestinationStyleModel;

GRAFT_API GraftInterface graftInterfaceGetDestinationStyle(void);

GRAFT_API void
graftOpDefinitionAddDestinationStyle(GraftOpDefinition op,
                                     const GraftDestinationStyleModel *model);

/// Makes the declared `operand` the op's inits, which needs no callback.
GRAFT_API void graftOpDefinitionSetDestination(GraftOpDefinition op,
                                               MlirStringRef operand);

/// Fails with `GraftErrorUnsupported` for an op without the interface.
GRAFT_API GraftError graftOperationGetDestinations(MlirOperation op,
                                                   intptr_t *start,
                                                   intptr_t *count);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_DESTINATIONSTYLE_H
