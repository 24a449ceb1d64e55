// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_EXECUTION_JITOPTIONS_H
#define GRAFT_EXECUTION_JITOPTIONS_H

#include "Pipeline/Pipeline.h"
#include "mlir-graft/Jit.h"

namespace graft {

/// What a `GraftJitOptions` points to.
struct JitOptions {
  intptr_t level = 2;
  std::optional<Pipeline> lowering;
  std::vector<std::string> libraries;
  llvm::StringMap<Model<GraftHostFunctionModel>> hostFunctions;
  FirstError mistake;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftJitOptions, graft::JitOptions)

#endif // GRAFT_EXECUTION_JITOPTIONS_H
