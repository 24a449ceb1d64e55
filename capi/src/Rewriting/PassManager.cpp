// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/PassManager.h"
#include "Rewriting/PassManager.h"
#include "Runtime/ContextState.h"
#include "Runtime/Nesting.h"
#include "Runtime/PassRegistry.h"
#include "Runtime/Reach.h"
#include "Runtime/Run.h"
#include "Runtime/Suspects.h"
#include "Runtime/Watch.h"
#include "mlir-graft/Verifier.h"

#include "mlir/CAPI/Pass.h"
#include "mlir/Pass/PassRegistry.h"

using namespace graft;

GraftError graftPassManagerAddPipeline(MlirOpPassManager manager,
                                       MlirStringRef pipeline) {
  GRAFT_REQUIRE(manager.ptr);
  OpPassManager &target = *unwrap(manager);
  // The lexer of options reads up to a NUL.
  std::string text = toStringRef(pipeline).str();
  if (Error error = checkNesting(text))
    return release(std::move(error));
  // Passes cannot be taken out again, so there is a trial.
  OpPassManager trial(target.getOpAnchorName(), target.getNesting());
  std::string why;
  llvm::raw_string_ostream stream(why);
  bool isParsed = false;
  parseWithPassRegistry([&] {
    isParsed = succeeded(parsePassPipeline(text, trial, stream)) &&
               succeeded(parsePassPipeline(text, target, stream));
  });
  if (!isParsed)
    return release(invalidArgument("cannot parse the pipeline '{0}'\n{1}", text,
                                   StringRef(why).trim()));
  return graftSuccess();
}

Error graft::prepareForPasses(Operation *root) {
  Error error = checkDriver(root);
  if (!error)
    error = checkNestingToRewrite(root);
  return error ? std::move(error) : adopt(graftOperationVerify(wrap(root)));
}

Error graft::runPasses(PassManager &manager, Operation *root) {
  Run run(root);
  RewriteScope rewriting(root);
  bool hasPassed = false;
  auto runAll = [&] { hasPassed = succeeded(manager.run(root)); };
  // Our action handler guards the registry pass by pass.
  ContextState *state = ContextState::lookup(root->getContext());
  if (state && state->ownsActionHandler())
    runAll();
  else
    readPassRegistry(runAll, FailureScope::isInAnyPass());
  Error error = run.take();
  if (!error && !hasPassed)
    error = makeError(GraftErrorInvalidIR,
                      "a pass failed; its diagnostic says why");
  if (error)
    suspect(root, DoubtContents);
  return error;
}

GraftError graftPassManagerRun(MlirPassManager manager, MlirOperation op) {
  GRAFT_REQUIRE(manager.ptr);
  GRAFT_REQUIRE(op.ptr);
  Operation *root = unwrap(op);
  if (root->getContext() != unwrap(manager)->getContext())
    return release(invalidArgument(
        "'{0}' belongs to another context than the pass manager",
        root->getName()));
  Error error = prepareForPasses(root);
  return release(error ? std::move(error) : runPasses(*unwrap(manager), root));
}
