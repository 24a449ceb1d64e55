// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// InferTypeOpInterface: the types of an op's results, from its operands,
/// attributes and regions. The op's verifier compares them with those it has.
///
/// As in ODS, an op has the interface without a model if the type of each of
/// its results is fixed, or follows from its traits and type rules.

#ifndef MLIR_GRAFT_INTERFACES_INFERTYPE_H
#define MLIR_GRAFT_INTERFACES_INFERTYPE_H

#include "mlir-graft/Adaptor.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef struct GraftInferTypeModel {
  GRAFT_MODEL_HEADER;
  /// Required. Appends a type for each result, or rejects the operands.
  GraftError (*inferResultTypes)(void *userData, GraftAdaptor adaptor,
                                 GraftTypeList results, GraftVerdict verdict);
  /// `results` starts as the types that the op has, and may be made more
  /// precise. By default they must be compatible with the inferred ones.
  GraftError (*refineResultTypes)(void *userData, GraftAdaptor adaptor,
                                  GraftTypeList results, GraftVerdict verdict);
  /// Asked only about unequal lists. `*compatible` starts as false.
  GraftError (*areResultTypesCompatible)(void *userData, GraftTypeList inferred,
                                         GraftTypeList actual,
                                         bool *compatible);
} GraftInferTypeModel;

GRAFT_API GraftInterface graftInterfaceGetInferType(void);

GRAFT_API void graftOpDefinitionAddInferType(GraftOpDefinition op,
                                             const GraftInferTypeModel *model);

/// Fills `results` with what the op infers from its current operands. Fails
/// with `GraftErrorUnsupported` if it does not have the interface, and with a
/// diagnostic and `GraftErrorInvalidIR` if it rejects them.
GRAFT_API GraftError graftOperationInferResultTypes(MlirOperation op,
                                                    GraftTypeList results);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_INFERTYPE_H
