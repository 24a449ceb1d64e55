// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_COMPATIBILITY_H
#define GRAFT_RUNTIME_COMPATIBILITY_H

#include "Compat/Registry.h"
#include "Support/Error.h"

namespace graft {

/// Refuses a context or a registry that another copy of MLIR, or of this
/// library, has a hand in. Two copies have two sets of TypeIDs, so models would
/// silently never be called.
Error checkCompatible(MLIRContext *context);
Error checkCompatible(const DialectRegistry &registry);

} // namespace graft

#endif // GRAFT_RUNTIME_COMPATIBILITY_H
