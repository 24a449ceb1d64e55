// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// How callbacks reject IR, and how they warn.

#ifndef MLIR_GRAFT_DIAGNOSTICS_H
#define MLIR_GRAFT_DIAGNOSTICS_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// The answer of a callback that checks IR. Left alone, it accepts. Rejecting
/// is an ordinary answer and not a failure of the callback. Each rejection is
/// one error diagnostic.
GRAFT_DEFINE_HANDLE(GraftVerdict);

/// Rejects the op at hand with "'dialect.name' op <message>".
GRAFT_API void graftVerdictReject(GraftVerdict verdict, MlirStringRef message);

/// Rejects with exactly this message. A null location is that of the op.
GRAFT_API void graftVerdictRejectAt(GraftVerdict verdict, MlirLocation location,
                                    MlirStringRef message);

/// Adds a note to the last rejection; without one, it fails the callback. A
/// null location is that of the rejection.
GRAFT_API void graftVerdictAddNote(GraftVerdict verdict, MlirLocation location,
                                   MlirStringRef message);

/// Lets a transform script go on after the rejection, if it chooses to. Only
/// the callbacks that say so tell the difference.
GRAFT_API void graftVerdictMakeSilenceable(GraftVerdict verdict);

/// The counterparts of `mlirEmitError`.
GRAFT_API GraftError graftEmitWarning(MlirLocation location,
                                      MlirStringRef message);
GRAFT_API GraftError graftEmitRemark(MlirLocation location,
                                     MlirStringRef message);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_DIAGNOSTICS_H
