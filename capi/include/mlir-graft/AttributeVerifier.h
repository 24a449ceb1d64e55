// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Verifying a dialect's discardable attributes, such as `calc.note`, wherever
/// they stand: on an op of any dialect, or on a function's arguments and
/// results.

#ifndef MLIR_GRAFT_ATTRIBUTEVERIFIER_H
#define MLIR_GRAFT_ATTRIBUTEVERIFIER_H

#include "mlir-graft/Dialect.h"

GRAFT_BEGIN_DECLS

/// At least one callback is needed. `name` is the attribute's, with the
/// dialect's prefix.
typedef struct GraftAttributeVerifierModel {
  GRAFT_MODEL_HEADER;
  /// Runs once the op's own rules hold, before the ops in its regions are
  /// verified.
  GraftError (*verifyOnOp)(void *userData, MlirOperation op,
                           MlirIdentifier name, MlirAttribute value,
                           GraftVerdict verdict);
  /// These two are part of verifying the function `op`.
  GraftError (*verifyOnArgument)(void *userData, MlirOperation op,
                                 intptr_t argument, MlirIdentifier name,
                                 MlirAttribute value, GraftVerdict verdict);
  GraftError (*verifyOnResult)(void *userData, MlirOperation op,
                               intptr_t result, MlirIdentifier name,
                               MlirAttribute value, GraftVerdict verdict);
} GraftAttributeVerifierModel;

/// Several run in order, until one rejects.
GRAFT_API void
graftDialectAddAttributeVerifier(GraftDialect dialect,
                                 const GraftAttributeVerifierModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_ATTRIBUTEVERIFIER_H
