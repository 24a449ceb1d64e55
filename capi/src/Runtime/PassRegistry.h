// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_PASSREGISTRY_H
#define GRAFT_RUNTIME_PASSREGISTRY_H

namespace graft {

/// Registers MLIR's passes and pipelines, unless the host has.
void registerStockPasses();

} // namespace graft

#endif // GRAFT_RUNTIME_PASSREGISTRY_H
