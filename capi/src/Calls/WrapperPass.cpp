// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/Protection.h"
#include "Runtime/PassRegistry.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace graft;

/// Cuts a pipeline at the commas that no bracket or quote encloses.
static SmallVector<StringRef> getElements(StringRef pipeline) {
  SmallVector<StringRef> elements;
  size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (auto [index, c] : llvm::enumerate(pipeline)) {
    if (quote)
      quote = c == quote ? '\0' : quote;
    else if (c == '"' || c == '\'')
      quote = c;
    else if (c == '(' || c == '{')
      ++depth;
    else if (c == ')' || c == '}')
      --depth;
    else if (c == ',' && depth == 0)
      elements.push_back(
          pipeline.slice(std::exchange(start, index + 1), index));
  }
  elements.push_back(pipeline.drop_front(start));
  return elements;
}

namespace {
/// Splits calls around each element of a pipeline, with no action handler.
class WrapperPass : public PassWrapper<WrapperPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WrapperPass)
  static constexpr StringLiteral argument = "graft-protect-calls";

  WrapperPass() = default;
  WrapperPass(const WrapperPass &other)
      : PassWrapper(other), steps(other.steps) {}
  WrapperPass &operator=(const WrapperPass &) = delete;

  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override {
    return "Run passes that look through calls with consumed or produced "
           "values";
  }

  LogicalResult
  initializeOptions(StringRef options,
                    function_ref<LogicalResult(const Twine &)> fail) override {
    if (failed(PassWrapper::initializeOptions(options, fail)))
      return failure();
    if (pipeline.empty())
      return fail("'" + argument + "' needs the option 'pipeline'");
    steps.clear();
    for (StringRef element : getElements(pipeline)) {
      std::string cause;
      llvm::raw_string_ostream stream(cause);
      if (failed(parsePassPipeline(element, steps.emplace_back(), stream)))
        return fail(cause);
    }
    return success();
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    for (const OpPassManager &step : steps)
      step.getDependentDialects(registry);
  }

  void runOnOperation() override {
    for (OpPassManager &step : steps) {
      // Each split replaces ops that an analysis may point to.
      getAnalysisManager().invalidate({});
      if (failed(runWithCallsSplit(getOperation(),
                                   [&] { return runGuarded(step); })))
        return signalPassFailure();
    }
  }

private:
  /// Without our action handler, nothing else guards a pass.
  LogicalResult runGuarded(OpPassManager &step) {
    LogicalResult outcome = success();
    auto run = [&] { outcome = runPipeline(step, getOperation()); };
    ContextState *state = ContextState::lookup(&getContext());
    if (!state || step.size() != 1 || state->ownsActionHandler())
      run();
    else if (failed(state->runGuarded(step.begin()->getArgument(), *this, run)))
      return failure();
    return outcome;
  }

  Option<std::string> pipeline{*this, "pipeline",
                               llvm::cl::desc("The passes to run")};
  std::vector<OpPassManager> steps;
};
} // namespace

void graft::registerWrapperPass() {
  // No `call_once`: a running pipeline must not wait for one who waits for it.
  static std::atomic<bool> isRegistered = false;
  if (isRegistered)
    return;
  writePassRegistry([] {
    if (!PassInfo::lookup(WrapperPass::argument))
      registerPass([] { return std::make_unique<WrapperPass>(); });
  });
  isRegistered = true;
}
