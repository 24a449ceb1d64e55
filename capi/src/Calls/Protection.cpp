// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/Protection.h"
#include "Calls/Split.h"
#include "Definition/Names.h"
#include "Support/Compatibility.h"
#include "Support/PassControl.h"
#include "Support/Poison.h"
#include "mlir-graft/CallProtection.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringSet.h"

#include <atomic>
#include <shared_mutex>

using namespace graft;

namespace {
/// The passes that need calls split, by their arguments.
class ProtectedPasses {
public:
  static ProtectedPasses &get() {
    // Never destroyed: a pass may outlive the static objects.
    static auto &passes = *new ProtectedPasses();
    return passes;
  }

  bool contains(StringRef argument) {
    std::shared_lock lock(mutex);
    return arguments.contains(argument);
  }

  void add(StringRef argument) {
    std::unique_lock lock(mutex);
    arguments.insert(argument);
  }

private:
  std::shared_mutex mutex;
  llvm::StringSet<> arguments = {
      // These pair a call's values with the callee's.
      "sccp", "remove-dead-values", "int-range-optimizations",
      "arith-unsigned-when-equivalent", "arith-int-range-narrowing", "inline",
      "xegpu-propagate-layout",
      // These must know that the op is a call at all: that it may touch the
      // callee's globals, or return an alias of an argument.
      "mlprogram-pipeline-globals", "acc-implicit-routine", "buffer-hoisting",
      "buffer-loop-hoisting", "promote-buffers-to-stack",
      "optimize-allocation-liveness", "buffer-deallocation-simplification"};
};

/// How the calls under a running pass's op stand.
enum class Mode : uint8_t {
  Fused,
  /// Split, and to be fused around a nested pass that does not need it.
  Split,
  /// Split, and to stay so for nested passes.
  Pinned
};

/// The state of one context.
struct Protection {
  static Protection *lookup(MLIRContext *context) {
    const ContextState *state = ContextState::lookup(context);
    return state ? state->findPart<Protection>() : nullptr;
  }

  /// Nested passes run on other threads, so this goes by the op.
  Mode getMode(Operation *op) {
    if (numScopes == 0)
      return Mode::Fused;
    std::scoped_lock lock(mutex);
    for (; op; op = op->getParentOp())
      if (auto found = modes.find(op); found != modes.end())
        return found->second.back();
    return Mode::Fused;
  }

  void runIn(Mode mode, Operation *root, function_ref<void()> run) {
    std::unique_lock lock(mutex);
    modes[root].push_back(mode);
    ++numScopes;
    lock.unlock();
    run();
    lock.lock();
    --numScopes;
    modes[root].pop_back();
    if (modes[root].empty())
      modes.erase(root);
  }

  bool isEnabled = false;
  std::atomic<bool> isManual = false;

private:
  std::atomic<unsigned> numScopes = 0;
  std::mutex mutex;
  DenseMap<Operation *, SmallVector<Mode, 2>> modes;
};
} // namespace

static void runProtected(Pass &pass, Operation *root,
                         function_ref<void()> run) {
  Protection &protection = *Protection::lookup(root->getContext());
  Mode outer = protection.getMode(root);
  if (outer == Mode::Pinned)
    return pass.getArgument() == "inline"
               ? protection.runIn(Mode::Split, root, run)
               : run();
  bool needsSplit = ProtectedPasses::get().contains(pass.getArgument());
  if (needsSplit == (outer == Mode::Split))
    return run();

  // The inliner's own pipeline sees the user's ops, so that their patterns
  // apply.
  auto enter = needsSplit ? splitCalls : fuseCalls;
  auto leave = needsSplit ? fuseCalls : splitCalls;
  bool changed = false;
  bool isEntered = succeeded(enter(root, changed));
  if (changed)
    forgetAnalyses(pass);
  if (!isEntered)
    return failPassAction(pass, root, run);
  protection.runIn(needsSplit ? Mode::Split : Mode::Fused, root, run);
  if (failed(leave(root, changed)))
    failPassAction(pass, root, run);
  if (changed)
    forgetAnalyses(pass);
}

LogicalResult graft::runWithCallsSplit(Operation *root,
                                       function_ref<LogicalResult()> run) {
  Protection *protection = Protection::lookup(root->getContext());
  if (!protection || protection->getMode(root) != Mode::Fused)
    return run();
  bool changed = false;
  LogicalResult outcome = splitCalls(root, changed);
  if (failed(outcome))
    return failure();
  protection->runIn(Mode::Pinned, root, [&] { outcome = run(); });
  return success(succeeded(fuseCalls(root, changed)) && succeeded(outcome));
}

void graft::enableProtection(ContextState &state) {
  if (std::exchange(state.getPart<Protection>().isEnabled, true))
    return;
  loadPoison(state.getContext());
  RegisteredOperationName::insert<InnerCallOp>(state);
  RegisteredOperationName::insert<ResidualOp>(state);
  RegisteredOperationName::insert<OpaqueCastOp>(state);
  addSplitInliner(state);
  state.setPassWrapper(runProtected);
}

LogicalResult graft::verifyProtected(ContextState &state, Operation *op) {
  if (state.findPart<Protection>()->isManual || state.ownsActionHandler())
    return success();
  return op->emitOpError("would be miscompiled by passes that look through "
                         "calls, as the context's action handler is no "
                         "longer mlir-graft's; keep that handler, or call "
                         "graftContextProtectCallsManually and run those "
                         "passes inside 'graft-protect-calls'");
}

LogicalResult graft::verifyInternal(Operation *op) {
  if (Protection::lookup(op->getContext())->getMode(op) == Mode::Fused)
    return op->emitOpError(
        "is internal to mlir-graft, and exists only while a pass runs");
  return success();
}

GraftError graftProtectCallsInPass(MlirStringRef passArgument) {
  StringRef argument = toStringRef(passArgument);
  if (argument.empty() || argument.size() > maxNameLength ||
      argument.starts_with("-") ||
      argument.find_first_of(" ,(){}") != StringRef::npos)
    return release(
        invalidArgument("'{0}' is no pass argument, such as 'sccp'", argument));
  ProtectedPasses::get().add(argument);
  return graftSuccess();
}

GraftError graftContextProtectCallsManually(MlirContext context) {
  GRAFT_REQUIRE(context.ptr);
  if (Error error = checkCompatible(unwrap(context)))
    return release(std::move(error));
  registerWrapperPass();
  ContextState::get(unwrap(context)).getPart<Protection>().isManual = true;
  return graftSuccess();
}
