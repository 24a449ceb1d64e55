// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// CallableOpInterface, for an op that can be called and is no function, such
/// as a lambda. For a function, see Function.h.

#ifndef MLIR_GRAFT_INTERFACES_CALLABLE_H
#define MLIR_GRAFT_INTERFACES_CALLABLE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef struct GraftCallableModel {
  GRAFT_MODEL_HEADER;
  /// Required. Appends the types of the arguments and of the results.
  GraftError (*getSignature)(void *userData, MlirOperation op,
                             GraftTypeList inputs, GraftTypeList results);
  /// One of the op's regions, or null if its body is elsewhere. `*region`
  /// starts as the first region, if that has a block.
  GraftError (*getRegion)(void *userData, MlirOperation op, MlirRegion *region);
} GraftCallableModel;

GRAFT_API GraftInterface graftInterfaceGetCallable(void);

/// The op's verifier checks the region's arguments against the signature.
/// Analyses find the callers of a symbol alone. So of the stock passes, only
/// `inline` is shown the model of an op that is not always one.
GRAFT_API void graftOpDefinitionAddCallable(GraftOpDefinition op,
                                            const GraftCallableModel *model);

// These fail with `GraftErrorUnsupported` for an op that is not callable.

GRAFT_API GraftError graftOperationGetSignature(MlirOperation op,
                                                GraftTypeList inputs,
                                                GraftTypeList results);
/// Null for a declaration.
GRAFT_API GraftError graftOperationGetCallableRegion(MlirOperation op,
                                                     MlirRegion *region);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_CALLABLE_H
