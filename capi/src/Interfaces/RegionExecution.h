// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_REGIONEXECUTION_H
#define GRAFT_INTERFACES_REGIONEXECUTION_H

#include "Support/Handles.h"
#include "mlir-graft/Interfaces/RegionExecution.h"

namespace graft {

class Installer;

/// What may be assumed of a region of any op.
GraftRegionExecution getExecution(Region &region);

/// Keeps allocations inside a loop of ours, unless they may safely leave it.
void addCautiousExecution(Installer &installer);

} // namespace graft

#endif // GRAFT_INTERFACES_REGIONEXECUTION_H
