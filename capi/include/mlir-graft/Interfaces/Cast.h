// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// CastOpInterface: the op turns its operands into values of other types, and
/// does nothing where the types are equal. An op that is defined with it then
/// folds to its operands.

#ifndef MLIR_GRAFT_INTERFACES_CAST_H
#define MLIR_GRAFT_INTERFACES_CAST_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef struct GraftCastModel {
  GRAFT_MODEL_HEADER;
  /// Optional. Whether the op can cast `inputs` to `outputs`, of which there is
  /// at least one. `*compatible` starts as true. It is part of verifying.
  GraftError (*areCompatible)(void *userData, GraftTypeList inputs,
                              GraftTypeList outputs, bool *compatible);
} GraftCastModel;

GRAFT_API GraftInterface graftInterfaceGetCast(void);

/// With a null `model`, only the op's constraints limit its types.
GRAFT_API void graftOpDefinitionAddCast(GraftOpDefinition op,
                                        const GraftCastModel *model);

/// Whether ops of the name of `op` can cast between these types. Fails with
/// `GraftErrorUnsupported` for an op without the interface. A C++ op is asked
/// only about as many types as `op` has.
GRAFT_API GraftError graftOperationAreCastCompatible(MlirOperation op,
                                                     GraftTypeList inputs,
                                                     GraftTypeList outputs,
                                                     bool *compatible);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_CAST_H
