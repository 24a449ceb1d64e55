// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_CALLBACKPASS_H
#define GRAFT_REWRITING_CALLBACKPASS_H

#include "Rewriting/PassOptions.h"
#include "Support/Model.h"
#include "mlir-graft/Pass.h"
#include "mlir/Pass/Pass.h"

namespace graft {

/// A pass as the caller declares it.
struct PassDefinition {
  std::string describe() const { return "pass '" + argument + "'"; }

  std::string argument;
  std::string description;
  std::string anchor;
  std::vector<std::string> dependencies;
  std::vector<OptionDefinition> options;
  Model<GraftPassModel> model;
};

using SealedPass = std::shared_ptr<const PassDefinition>;

std::unique_ptr<Pass> createPass(const SealedPass &definition);

/// `options` are as between the braces of a pipeline.
Error setOptions(Pass &pass, const std::string &options);

} // namespace graft

#endif // GRAFT_REWRITING_CALLBACKPASS_H
