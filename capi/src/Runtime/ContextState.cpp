// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/ContextState.h"
#include "Runtime/Interruption.h"
#include "Runtime/PassRegistry.h"
#include "Runtime/Trust.h"
#include "Runtime/Watch.h"

#include "Compat/Handlers.h"
#include "Compat/PassControl.h"
#include "Runtime/Compatibility.h"
#include "Runtime/Failure.h"
#include "Runtime/LastAnswers.h"
#include "mlir-graft/Context.h"

#include "mlir/IR/Action.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace graft;

namespace {
/// Reaches the context's action handler, which has no getter, to see whose it
/// is.
struct ProbeAction : tracing::ActionImpl<ProbeAction> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ProbeAction)
  static constexpr StringLiteral tag = "graft-probe";
  ProbeAction() : ActionImpl(ArrayRef<IRUnit>()) {}
  mutable bool answered = false;
};
} // namespace

static thread_local bool isInGreedyDriver = false;

bool ContextState::isRewritingGreedily() { return isInGreedyDriver; }

ContextState::ContextState(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<ContextState>()) {
  getPart<LastAnswers>();
  context->registerActionHandler(
      [this](function_ref<void()> run, const tracing::Action &action) {
        if (const auto *execution = dyn_cast<PassExecutionAction>(&action)) {
          auto &pass = const_cast<Pass &>(execution->getPass());
          guardRegistry(pass, [&] { runPass(pass, execution->getOp(), run); });
          return;
        }
        if (const auto *probe = dyn_cast<ProbeAction>(&action))
          probe->answered = true;
        // MLIR keeps the class of this action to itself.
        if (action.getTag() != "GreedyPatternRewriteIteration")
          return run();
        llvm::SaveAndRestore greedy(isInGreedyDriver, true);
        run();
      });
}

ContextState *ContextState::lookup(MLIRContext *context) {
  return dyn_cast_if_present<ContextState>(
      context->getLoadedDialect(getDialectNamespace()));
}

void ContextState::guardRegistry(Pass &pass, function_ref<void()> run) {
  if (getPolitePasses().has(&pass) || isAdaptor(pass))
    return run();
  readPassRegistry(run, /*isInnerWork=*/numReadingPasses++ != 0);
  --numReadingPasses;
}

void ContextState::runPass(Pass &pass, Operation *root,
                           function_ref<void()> run) {
  bool isTop = !FailureScope::getPass(getContext());
  FailureScope scope(getContext(), &pass);
  RewriteScope rewriting(root);
  if (isTop) {
    std::scoped_lock lock(mutex);
    topPasses.emplace_back(&pass, root);
  }
  if (!deferred.empty())
    for (const auto &action : std::exchange(deferred, {}))
      action();
  llvm::SaveAndRestore greedy(isInGreedyDriver, false);
  auto guarded = [&] {
    // What fails in a guard after the pass comes too late for MLIR to see.
    uint64_t numSeen = getNumFailuresOnThread();
    auto runAndCount = [&] {
      run();
      numSeen = getNumFailuresOnThread();
    };
    if (failed(runGuarded(pass.getArgument(), pass, runAndCount)) ||
        getNumFailuresOnThread() != numSeen)
      failPassAction(pass, getRunningPassRoot(pass), run);
  };
  // Only our own function verifies before it runs a pass manager.
  if (Interruption::check() || (isTop && failed(verifyForPass(root)))) {
    failPassAction(pass, root, run);
  } else if (passWrapper) {
    passWrapper(pass, root, guarded);
  } else {
    guarded();
  }
  if (isTop) {
    std::scoped_lock lock(mutex);
    llvm::erase(topPasses, std::pair(&pass, root));
  }
}

LogicalResult ContextState::runGuarded(StringRef argument, Pass &pass,
                                       function_ref<void()> run) const {
  if (passGuard)
    return passGuard(argument, pass, run);
  run();
  return success();
}

void ContextState::failPassAround(Operation *op) {
  std::scoped_lock lock(mutex);
  for (auto [pass, root] : topPasses)
    if (root->isAncestor(op))
      return failRunningPass(*pass);
}

bool ContextState::ownsActionHandler() {
  ProbeAction probe;
  getContext()->executeAction([] {}, probe);
  return probe.answered;
}

Attribute ContextState::findParsed(StringRef text) {
  std::scoped_lock lock(mutex);
  return parsed.lookup(text);
}

void ContextState::noteParsed(StringRef text, Attribute attribute) {
  std::scoped_lock lock(mutex);
  parsed[text] = attribute;
}

bool ContextState::hasPassed(const CheckKey &check) {
  std::scoped_lock lock(mutex);
  return passedChecks.contains(check);
}

void ContextState::notePassed(CheckKey check) {
  std::scoped_lock lock(mutex);
  // A server may see new attributes without end.
  constexpr size_t maxKept = 4096;
  if (passedChecks.size() == maxKept)
    passedChecks.clear();
  passedChecks.insert(std::move(check));
}

void ContextState::recordFailure(Error error) {
  std::scoped_lock lock(mutex);
  if (firstFailure)
    return;
  std::swap(firstFailure, error);
  failedThread = std::this_thread::get_id();
}

bool ContextState::keepsOwnFailure() {
  std::scoped_lock lock(mutex);
  return firstFailure && failedThread == std::this_thread::get_id();
}

Error ContextState::takeOwnFailure() {
  std::scoped_lock lock(mutex);
  return failedThread == std::this_thread::get_id() ? std::move(firstFailure)
                                                    : nullptr;
}

Error ContextState::takeFailure() {
  std::scoped_lock lock(mutex);
  return std::move(firstFailure);
}

GraftError graftContextTakeFailure(MlirContext context) {
  GRAFT_REQUIRE(context.ptr);
  ContextState *state = ContextState::lookup(unwrap(context));
  return release(state ? state->takeFailure() : nullptr);
}

GraftError graftContextCheckCompatible(MlirContext context) {
  GRAFT_REQUIRE(context.ptr);
  return release(checkCompatible(unwrap(context)));
}

bool graftContextCanAttachDiagnosticHandler(MlirContext context) {
  return context.ptr && makeRoomForHandler(unwrap(context));
}
