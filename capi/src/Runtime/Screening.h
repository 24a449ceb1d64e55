// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_SCREENING_H
#define GRAFT_RUNTIME_SCREENING_H

#include "Runtime/Flaws.h"

namespace graft {

// An op's verifier trusts its parent and the ops that define its operands, and
// some trust what is nested in them. These functions look at the suspects among
// those first, and so make it safe to verify. They emit nothing.

/// Screens what the verifier of `op` relies on, apart from its regions.
std::optional<Flaw> screenNeighbours(Operation *op);

/// Screens those, and then the parts of `op` itself, unless they are known to
/// be sound. A flaw that is less grave than `mildest` is overlooked.
std::optional<Flaw> screen(Operation *op, Flaw::Kind mildest = Flaw::Regions);

/// Screens the suspects among `root` and all in it, and lists them.
std::optional<Flaw> screenAllIn(Operation *root,
                                SmallVectorImpl<Operation *> &suspects);

} // namespace graft

#endif // GRAFT_RUNTIME_SCREENING_H
