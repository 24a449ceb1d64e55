// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// RuntimeVerifiableOpInterface: the checks that
/// `generate-runtime-verification` puts before an op. Adding it loads the `cf`
/// dialect.

#ifndef MLIR_GRAFT_INTERFACES_RUNTIMEVERIFIABLE_H
#define MLIR_GRAFT_INTERFACES_RUNTIMEVERIFIABLE_H

#include "mlir-graft/Builder.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftRuntimeChecks);

/// Builds a `cf.assert` of the `i1` `condition` where the callback's builder
/// points. Its text has `message`, the op and its location.
GRAFT_API GraftError graftRuntimeChecksAdd(GraftRuntimeChecks checks,
                                           MlirValue condition,
                                           MlirStringRef message);

typedef struct GraftRuntimeVerifiableModel {
  GRAFT_MODEL_HEADER;
  /// Required. `builder` points before the op, and may only add ops.
  GraftError (*generate)(void *userData, MlirOperation op,
                         MlirRewriterBase builder, GraftRuntimeChecks checks);
} GraftRuntimeVerifiableModel;

GRAFT_API GraftInterface graftInterfaceGetRuntimeVerifiable(void);

GRAFT_API void
graftOpDefinitionAddRuntimeVerifiable(GraftOpDefinition op,
                                      const GraftRuntimeVerifiableModel *model);

/// Builds one op's checks where `builder` points, or before `op` if `builder`
/// is null. Fails with `GraftErrorUnsupported` for an op without the interface.
GRAFT_API GraftError
graftOperationGenerateRuntimeChecks(MlirOperation op, MlirRewriterBase builder);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_RUNTIMEVERIFIABLE_H
