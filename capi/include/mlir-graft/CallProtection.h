// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeping passes correct on calls with consumed operands, produced results or
/// unequal types.
///
/// MLIR 22's analyses pair all of a call's values with the callee's. So such a
/// call shows MLIR only a use of its callee, which is safe. Around each pass
/// that looks through calls, the library splits it into a plain call and a
/// remainder, and fuses them again afterwards. It does so from the context's
/// action handler, with no set-up. This header is for the two cases that need
/// some. A call that is a terminator or has regions is never split.

#ifndef MLIR_GRAFT_CALLPROTECTION_H
#define MLIR_GRAFT_CALLPROTECTION_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// Names a pass, by its command-line argument, that looks through calls and so
/// needs them split. It holds for every context in the process.
GRAFT_API GraftError graftProtectCallsInPass(MlirStringRef passArgument);

/// A context has one action handler. If the host has put its own in place of
/// the library's, calls that need protection fail to verify. With this, the
/// host promises to run each pass that looks through calls inside the pass
/// `graft-protect-calls{pipeline=...}` instead, and they verify again.
GRAFT_API GraftError graftContextProtectCallsManually(MlirContext context);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_CALLPROTECTION_H
