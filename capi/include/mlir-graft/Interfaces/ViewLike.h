// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ViewLikeOpInterface: the op's first result is always a view of one of its
/// operands, and of nothing else. For a result that only may be an operand, see
/// BufferViewFlow.h.

#ifndef MLIR_GRAFT_INTERFACES_VIEWLIKE_H
#define MLIR_GRAFT_INTERFACES_VIEWLIKE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef struct GraftViewLikeModel {
  GRAFT_MODEL_HEADER;
  /// Required. The position of the operand that is viewed. `*operand` starts
  /// as 0.
  GraftError (*getSource)(void *userData, MlirOperation op, intptr_t *operand);
} GraftViewLikeModel;

GRAFT_API GraftInterface graftInterfaceGetViewLike(void);

GRAFT_API void graftOpDefinitionAddViewLike(GraftOpDefinition op,
                                            const GraftViewLikeModel *model);

/// Makes the first result a view of the declared `operand`, with no callback.
/// The operand and that result must be neither optional nor variadic.
GRAFT_API void graftOpDefinitionSetViewSource(GraftOpDefinition op,
                                              MlirStringRef operand);

/// The value that the op's first result views. Fails with
/// `GraftErrorUnsupported` for an op without the interface.
GRAFT_API GraftError graftOperationGetViewSource(MlirOperation op,
                                                 MlirValue *source);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_VIEWLIKE_H
