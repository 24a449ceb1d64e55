// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_PIPELINE_REPRODUCER_H
#define GRAFT_PIPELINE_REPRODUCER_H

#include "Support/Error.h"
#include "mlir/Pass/PassManager.h"

namespace graft {

/// Writes a new file, from which `mlir-opt` runs the passes on `root` again.
/// MLIR's own writer installs signal handlers over the host's.
Error writeReproducer(StringRef path, Operation *root,
                      const OpPassManager &passes);

} // namespace graft

#endif // GRAFT_PIPELINE_REPRODUCER_H
