// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/PassControl.h"

#include "mlir/Pass/Pass.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace graft;

namespace {
/// Never instantiated: it only names a protected member of `Pass`.
struct PassAccess : Pass {
  static detail::PassExecutionState &getState(Pass &pass) {
    return (pass.*&PassAccess::getPassState)();
  }
};
} // namespace

Operation *graft::getRunningPassRoot(Pass &pass) {
  return PassAccess::getState(pass).irAndPassFailed.getPointer();
}

void graft::failRunningPass(Pass &pass) {
  PassAccess::getState(pass).irAndPassFailed.setInt(true);
}

void graft::failPassAction(Pass &pass, Operation *root,
                           function_ref<void()> run) {
  OwningOpRef<Operation *> standIn =
      root->clone(Operation::CloneOptions().cloneRegions(false));
  if (root->hasTrait<OpTrait::SingleBlock>())
    for (Region &region : standIn.get()->getRegions())
      region.emplaceBlock();

  // Analyses come from the analysis manager, so that needs a stand-in too.
  ModuleAnalysisManager analyses(standIn.get(), /*passInstrumentor=*/nullptr);
  detail::PassExecutionState &state = PassAccess::getState(pass);
  llvm::SaveAndRestore swap(state.analysisManager, AnalysisManager(analyses));
  state.irAndPassFailed.setPointerAndInt(standIn.get(), true);
  run();
  state.irAndPassFailed.setPointer(root);
}

void graft::forgetAnalyses(Pass &pass) {
  detail::PassExecutionState &state = PassAccess::getState(pass);
  state.preservedAnalyses = {};
  state.analysisManager.invalidate(state.preservedAnalyses);
}

AnalysisManager graft::getAnalyses(Pass &pass) {
  return PassAccess::getState(pass).analysisManager;
}

void graft::wrapPipelines(Pass &pass, PipelineWrapper wrapper,
                          function_ref<void()> run) {
  auto &executor = PassAccess::getState(pass).pipelineExecutor;
  auto wrapped = [wrapper, real = executor](OpPassManager &pipeline,
                                            Operation *op) {
    return wrapper(op, [&] { return real(pipeline, op); });
  };
  llvm::SaveAndRestore<std::remove_reference_t<decltype(executor)>> swap(
      executor, wrapped);
  run();
}

bool graft::isAdaptor(Pass &pass) {
  return pass.getName().ends_with("OpToOpPassAdaptor");
}
