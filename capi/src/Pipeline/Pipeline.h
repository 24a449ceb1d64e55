// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_PIPELINE_PIPELINE_H
#define GRAFT_PIPELINE_PIPELINE_H

#include "Rewriting/CallbackPass.h"
#include "mlir-graft/Pipeline.h"
#include "mlir/Pass/PassManager.h"

namespace graft {

/// What a `GraftPipeline` points to. MLIR's passes keep the state of a run, so
/// this is only the recipe, from which each run makes its own.
struct Pipeline {
  struct OwnPass {
    SealedPass definition;
    std::string options;
  };
  struct Nested {
    std::string opName;
    std::shared_ptr<const Pipeline> pipeline;
  };

  static const Pipeline &getLoweringToLlvm();

  Error addTo(OpPassManager &manager) const;

  /// `options` may be null.
  Error run(Operation *root, GraftRunOptions options) const;

  std::vector<std::variant<std::string, OwnPass, Nested>> steps;
  size_t depth = 0;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftPipeline, graft::Pipeline)

#endif // GRAFT_PIPELINE_PIPELINE_H
