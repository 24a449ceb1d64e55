// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// SelectLikeOpInterface: the op's one result is one of two operands, as a
/// third decides. A shaped condition decides for each element.

#ifndef MLIR_GRAFT_INTERFACES_SELECTLIKE_H
#define MLIR_GRAFT_INTERFACES_SELECTLIKE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef struct GraftSelectLikeModel {
  GRAFT_MODEL_HEADER;
  /// Optional. The positions of the three operands, which start as 0, 1 and 2.
  GraftError (*locateOperands)(void *userData, MlirOperation op,
                               intptr_t *condition, intptr_t *trueValue,
                               intptr_t *falseValue);
} GraftSelectLikeModel;

GRAFT_API GraftInterface graftInterfaceGetSelectLike(void);

/// A null `model` takes the defaults.
GRAFT_API void
graftOpDefinitionAddSelectLike(GraftOpDefinition op,
                               const GraftSelectLikeModel *model);

/// Fails with `GraftErrorUnsupported` for an op without the interface.
GRAFT_API GraftError graftOperationGetSelectOperands(MlirOperation op,
                                                     MlirValue *condition,
                                                     MlirValue *trueValue,
                                                     MlirValue *falseValue);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_SELECTLIKE_H
