// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/Protection.h"
#include "Calls/Split.h"
#include "Compat/PassControl.h"
#include "Runtime/Compatibility.h"
#include "Runtime/Poison.h"
#include "Support/Names.h"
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
      // These must know that the op is a call at all.
      "mlprogram-pipeline-globals", "acc-implicit-routine"};
};

/// How the calls under a running pass's op stand.
struct Mode {
  /// Null if they are fused.
  Splitter *splitter = nullptr;
  /// Whether every pass needs them split, and not only those that are named.
  bool isForced = false;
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
      return {};
    std::scoped_lock lock(mutex);
    for (; op; op = op->getParentOp())
      if (auto found = modes.find(op); found != modes.end())
        return found->second.back();
    return {};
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

/// Runs a pipeline that a pass has started while its calls are split. It sees
/// the user's ops, so that their patterns apply.
static LogicalResult runFused(Protection &protection, Splitter &splitter,
                              Operation *op, bool isWatched,
                              function_ref<LogicalResult()> run) {
  // A crash reproducer, or a print of the IR, may take in the whole module.
  Operation *extent = isWatched ? splitter.root : op;
  bool changed = false;
  LogicalResult outcome = splitter.fuse(extent, changed);
  if (succeeded(outcome))
    protection.runIn({}, op, [&] { outcome = run(); });
  return success(succeeded(outcome) &&
                 succeeded(splitter.split(extent, changed)));
}

static void runSplit(Protection &protection, Pass &pass, Operation *root,
                     function_ref<void()> run) {
  Splitter splitter(root);
  bool changed = false;
  if (failed(splitter.split(root, changed)))
    return failPassAction(pass, root, run);
  if (changed)
    forgetAnalyses(pass);

  // Both need a single thread.
  bool isWatched = getAnalyses(pass).getPassInstrumentor() &&
                   !root->getContext()->isMultithreadingEnabled();
  auto fuseAround = [&](Operation *op, function_ref<LogicalResult()> pipeline) {
    return runFused(protection, splitter, op, isWatched, pipeline);
  };
  protection.runIn({&splitter}, root,
                   [&] { wrapPipelines(pass, fuseAround, run); });
  if (failed(splitter.fuse(root, changed)))
    failPassAction(pass, root, run);
  if (changed)
    forgetAnalyses(pass);
}

static void runProtected(Pass &pass, Operation *root,
                         function_ref<void()> run) {
  Protection &protection = *Protection::lookup(root->getContext());
  Mode outer = protection.getMode(root);
  // The passes without an argument, and the composite, only hold others.
  StringRef argument = pass.getArgument();
  bool needsSplit = ProtectedPasses::get().contains(argument) ||
                    (outer.isForced && !argument.empty() &&
                     argument != "composite-fixed-point-pass");
  if (needsSplit && !outer.splitter)
    return runSplit(protection, pass, root, run);
  if (needsSplit || !outer.splitter)
    return run();

  // A pass has started this one in a pass manager of its own.
  if (failed(
          runFused(protection, *outer.splitter, root, /*isWatched=*/false, [&] {
            forgetAnalyses(pass);
            run();
            return success();
          })))
    failPassAction(pass, root, run);
  forgetAnalyses(pass);
}

LogicalResult graft::runWithCallsSplit(Operation *root,
                                       function_ref<LogicalResult()> run) {
  Protection *protection = Protection::lookup(root->getContext());
  if (!protection || protection->getMode(root).splitter)
    return run();
  LogicalResult outcome = success();
  if (ContextState::lookup(root->getContext())->ownsActionHandler()) {
    protection->runIn({nullptr, /*isForced=*/true}, root,
                      [&] { outcome = run(); });
    return outcome;
  }

  Splitter splitter(root);
  bool changed = false;
  if (failed(splitter.split(root, changed)))
    return failure();
  protection->runIn({&splitter}, root, [&] { outcome = run(); });
  return success(succeeded(splitter.fuse(root, changed)) && succeeded(outcome));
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
  if (Protection::lookup(op->getContext())->getMode(op).splitter == nullptr)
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
