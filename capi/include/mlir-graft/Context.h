// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What becomes of a failed callback.
///
/// A callback fails by returning an error or by giving an answer that cannot be
/// right. The failure is emitted as an error diagnostic at the op, and MLIR
/// gets the cautious answer: not speculatable, any effect, no shape, invalid.
///
/// Under one of this library's functions, such as a query, that function
/// returns the error. Otherwise the running pass fails, in anyone's pass
/// manager, and the context keeps the error until it is taken. Only the run
/// that met the failure fails, whatever other threads do in the same context.

#ifndef MLIR_GRAFT_CONTEXT_H
#define MLIR_GRAFT_CONTEXT_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// Returns the first failure that the context has kept, and forgets it. Null
/// if there is none. Call it after parsing, verifying, printing or running
/// passes through MLIR's own API.
GRAFT_API GraftError graftContextTakeFailure(MlirContext context);

/// Fails if the context belongs to another copy of MLIR or of this library,
/// and says how to link. Everything that registers does this check itself.
GRAFT_API GraftError graftContextCheckCompatible(MlirContext context);

/// Whether this thread may call `mlirContextAttachDiagnosticHandler` now. It is
/// false only in a diagnostic handler, when one more would move the list that
/// MLIR is walking. Elsewhere it makes room for several.
GRAFT_API bool graftContextCanAttachDiagnosticHandler(MlirContext context);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_CONTEXT_H
