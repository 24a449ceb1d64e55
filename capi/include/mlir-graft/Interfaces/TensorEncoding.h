// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// VerifiableTensorEncoding: an attribute that checks the tensor types whose
/// encoding it is, as in `tensor<4xf32, #pack.nibbles>`.

#ifndef MLIR_GRAFT_INTERFACES_TENSORENCODING_H
#define MLIR_GRAFT_INTERFACES_TENSORENCODING_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Kind.h"
#include "mlir-graft/Lists.h"

GRAFT_BEGIN_DECLS

typedef struct GraftTensorEncodingModel {
  GRAFT_MODEL_HEADER;
  /// Required. `shape` has constants.
  GraftError (*verify)(void *userData, MlirAttribute encoding,
                       GraftIndexList shape, MlirType element,
                       GraftVerdict verdict);
} GraftTensorEncodingModel;

GRAFT_API GraftInterface graftInterfaceGetTensorEncoding(void);

GRAFT_API void
graftKindDefinitionAddTensorEncoding(GraftKindDefinition kind,
                                     const GraftTensorEncodingModel *model);

/// Whether `encoding` suits a tensor of the shape and the element of `tensor`,
/// a ranked tensor type. A rejection is a `GraftErrorInvalidIR` that says why,
/// and no diagnostic. Fails with `GraftErrorUnsupported` for an attribute
/// without the interface.
GRAFT_API GraftError graftAttributeVerifyEncoding(MlirAttribute encoding,
                                                  MlirType tensor);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_TENSORENCODING_H
