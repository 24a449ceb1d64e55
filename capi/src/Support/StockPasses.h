// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_STOCKPASSES_H
#define GRAFT_SUPPORT_STOCKPASSES_H

namespace graft {

/// Registers MLIR's passes and pipelines, unless the host has.
void registerStockPasses();

} // namespace graft

#endif // GRAFT_SUPPORT_STOCKPASSES_H
