// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Verifying and printing IR that may be malformed. MLIR's own verifier trusts
/// an op's neighbours, and its printer runs that verifier.

#ifndef MLIR_GRAFT_VERIFIER_H
#define MLIR_GRAFT_VERIFIER_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// Verifies `op`, all that is nested in it, and the models that are attached to
/// those. Invalid IR is a diagnostic and a `GraftErrorInvalidIR`. A callback's
/// failure is returned, from whichever thread.
GRAFT_API GraftError graftOperationVerify(MlirOperation op);

/// Makes `flags` ask for the generic form, without verifying, if the tree that
/// holds `op` has an op that was left malformed through this library. Call it
/// before printing `op` or naming its values. It emits no diagnostic.
GRAFT_API GraftError graftOperationGuardPrinting(MlirOperation op,
                                                 MlirOpPrintingFlags flags);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_VERIFIER_H
