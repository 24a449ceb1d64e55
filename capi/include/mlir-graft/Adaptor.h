// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What inference knows of an op that may not exist yet. For an op that this
/// library defined, its operands and attributes meet their constraints.

#ifndef MLIR_GRAFT_ADAPTOR_H
#define MLIR_GRAFT_ADAPTOR_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftAdaptor);

GRAFT_API MlirContext graftAdaptorGetContext(GraftAdaptor adaptor);

/// Never null: an unknown location stands in.
GRAFT_API MlirLocation graftAdaptorGetLocation(GraftAdaptor adaptor);

GRAFT_API intptr_t graftAdaptorGetNumOperands(GraftAdaptor adaptor);

/// Null if `index` is out of range.
GRAFT_API MlirValue graftAdaptorGetOperandAt(GraftAdaptor adaptor,
                                             intptr_t index);

/// These three are as in Operation.h.
GRAFT_API GraftError graftAdaptorGetOperandRange(GraftAdaptor adaptor,
                                                 MlirStringRef name,
                                                 intptr_t *start,
                                                 intptr_t *count);
GRAFT_API MlirValue graftAdaptorGetOperand(GraftAdaptor adaptor,
                                           MlirStringRef name);
GRAFT_API MlirAttribute graftAdaptorGetAttribute(GraftAdaptor adaptor,
                                                 MlirStringRef name);

/// These two are as `graftOperationGetDeclaredRange` and
/// `graftOperationGetDeclaredAttribute`.
GRAFT_API GraftError graftAdaptorGetDeclaredOperandRange(GraftAdaptor adaptor,
                                                         intptr_t index,
                                                         intptr_t *start,
                                                         intptr_t *count);
GRAFT_API GraftError graftAdaptorGetDeclaredAttribute(GraftAdaptor adaptor,
                                                      intptr_t index,
                                                      MlirAttribute *attribute);

/// The op's signature, as `graftOperationGetPartSignature` gives it.
GRAFT_API MlirStringRef graftAdaptorGetPartSignature(GraftAdaptor adaptor);

GRAFT_API intptr_t graftAdaptorGetNumRegions(GraftAdaptor adaptor);

/// Null if `index` is out of range.
GRAFT_API MlirRegion graftAdaptorGetRegionAt(GraftAdaptor adaptor,
                                             intptr_t index);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_ADAPTOR_H
