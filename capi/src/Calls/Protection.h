// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_CALLS_PROTECTION_H
#define GRAFT_CALLS_PROTECTION_H

#include "Runtime/ContextState.h"

namespace graft {

/// From now on, the context's passes that look through calls see them split.
void enableProtection(ContextState &state);

/// Rejects a call that needs splitting if nothing would split it.
LogicalResult verifyProtected(ContextState &state, Operation *op);

/// Runs `run` with the calls under `root` split, whichever passes it runs.
LogicalResult runWithCallsSplit(Operation *root,
                                function_ref<LogicalResult()> run);

/// Registers `graft-protect-calls`, once in a process.
void registerWrapperPass();

} // namespace graft

#endif // GRAFT_CALLS_PROTECTION_H
