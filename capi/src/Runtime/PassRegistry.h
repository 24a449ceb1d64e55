// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_PASSREGISTRY_H
#define GRAFT_RUNTIME_PASSREGISTRY_H

#include "Compat/ClassSet.h"
#include "Support/Handles.h"

namespace mlir {
class Pass;
} // namespace mlir

namespace graft {

/// Registers MLIR's passes and pipelines, unless the host has.
void registerStockPasses();

// MLIR's global registry of passes has no lock of its own.

/// Runs `read` while no pass is registered, on any number of threads. Running
/// passes read the registry too, to parse their nested pipelines. Reads nest.
/// It lets a waiting writer go first, for a time, unless it `isInnerWork` that
/// another read may be waiting for.
void readPassRegistry(function_ref<void()> read, bool isInnerWork);

/// The classes of passes that reach the registry only through these functions.
/// They may take any time, and so do not count as reading it.
ClassSet<Pass> &getPolitePasses();

/// Runs `write` alone. In a callback of a pipeline, which cannot wait for
/// itself, it only keeps other threads from parsing and registering. Writes
/// nest.
void writePassRegistry(function_ref<void()> write);

/// Runs `parse` alone, without waiting for running pipelines.
void parseWithPassRegistry(function_ref<void()> parse);

/// Whether `mlir-opt` or LLVM has a flag of this name. Each pass becomes a
/// flag, and two of one name abort.
bool isToolFlag(StringRef name);

} // namespace graft

#endif // GRAFT_RUNTIME_PASSREGISTRY_H
