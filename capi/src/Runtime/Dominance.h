// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_DOMINANCE_H
#define GRAFT_RUNTIME_DOMINANCE_H

#include "Runtime/Flaws.h"

namespace graft {

// Dominance after a small change, without verifying the whole function. The
// successors in the regions concerned must be sound.

/// Looks for an operand that does not dominate `op`. It misses one that is
/// defined far later in the same block.
std::optional<Flaw> findFlawInOrder(Operation *op);

/// Looks for a use in a block that its definition's block does not dominate. It
/// takes as long as the region is large.
std::optional<Flaw> findFlawInOrder(Region &region);

} // namespace graft

#endif // GRAFT_RUNTIME_DOMINANCE_H
