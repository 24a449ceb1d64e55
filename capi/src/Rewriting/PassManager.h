// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_PASSMANAGER_H
#define GRAFT_REWRITING_PASSMANAGER_H

#include "Support/Error.h"
#include "mlir/Pass/PassManager.h"

namespace graft {

/// What comes before passes run on `root`: it must be in reach, and verify.
Error prepareForPasses(Operation *root);

/// Runs the passes, after that. A failure of a callback comes back as it is.
Error runPasses(PassManager &manager, Operation *root);

} // namespace graft

#endif // GRAFT_REWRITING_PASSMANAGER_H
