// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_DEFERREDPASS_H
#define GRAFT_REWRITING_DEFERREDPASS_H

#include "Support/Handles.h"
#include "mlir/Pass/Pass.h"

namespace graft {

/// Stands for the pass of this name in whichever context it runs in, as MLIR
/// parses pipelines without a context. One that `isMissing` does not parse.
std::unique_ptr<Pass> createDeferredPass(StringRef argument,
                                         StringRef description, bool isMissing);

} // namespace graft

#endif // GRAFT_REWRITING_DEFERREDPASS_H
