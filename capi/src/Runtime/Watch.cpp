// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Watch.h"

#include <atomic>
#include <mutex>

using namespace graft;

struct graft::WatchState : std::enable_shared_from_this<WatchState> {
  /// The root, and then the ops around it.
  SmallVector<Operation *> chain;
  /// The nearest of those that is isolated. A change to a value there may be
  /// one to its uses in the root.
  Operation *scope = nullptr;
  bool followsChildren = false;

  std::atomic<Watch::Changes> changes = 0;
  std::atomic<bool> isLost = false;
  std::atomic<unsigned> numSuspensions = 0;
  std::atomic<bool> hasChildren = false;
  SmallVector<Watch::Child> children;
};

namespace {
struct Registry {
  static Registry &get() {
    // Never freed: other threads may be at work when the process ends.
    static auto &registry = *new Registry();
    return registry;
  }

  ArrayRef<WatchState *> getWatchesIn(Operation *address) const {
    auto found = byChain.find(address);
    return found == byChain.end() ? ArrayRef<WatchState *>() : found->second;
  }

  /// Visits the watches whose scope is on `chain`.
  void visitAround(ArrayRef<Operation *> chain,
                   function_ref<void(WatchState &)> visit) const {
    for (Operation *address : chain)
      if (auto found = byScope.find(address); found != byScope.end())
        llvm::for_each(llvm::make_pointee_range(found->second), visit);
  }

  void tell(ArrayRef<Operation *> chain, Watch::Changes changes,
            bool hasLeft) const {
    visitAround(chain, [&](WatchState &state) {
      Operation *root = state.chain.front();
      state.changes |= root == chain.front()
                           ? decltype(changes){Watch::ChangedAll}
                           : changes;
      if (state.followsChildren && chain.size() > 1 && chain[1] == root) {
        state.children.push_back({chain.front(), hasLeft});
        state.hasChildren = true;
      }
    });
  }

  using Index = DenseMap<Operation *, SmallVector<WatchState *, 1>>;
  std::mutex mutex;
  Index byScope;
  Index byChain;
};
} // namespace

static std::atomic<size_t> numWatches = 0;
static thread_local uint64_t numChangesOnThread = 0;
static thread_local RewriteScope *innermostScope = nullptr;

uint64_t graft::getNumChangesOnThread() { return numChangesOnThread; }

static bool hasWatches() {
  return numWatches.load(std::memory_order_relaxed) != 0;
}

static SmallVector<Operation *> getChain(Operation *op) {
  SmallVector<Operation *> chain;
  for (; op; op = op->getParentOp())
    chain.push_back(op);
  return chain;
}

static Watch::Changes classify(Operation *op) {
  return op->getNumRegions() != 0 || op->getNumSuccessors() != 0 ||
                 op->hasTrait<OpTrait::IsTerminator>()
             ? Watch::ChangedOps | Watch::ChangedStructure
             : Watch::ChangedOps;
}

Watch::Watch(Operation *root, bool followsChildren)
    : state(std::make_shared<WatchState>()) {
  state->chain = getChain(root);
  state->scope = *llvm::find_if(state->chain, [](Operation *op) {
    return !op->getParentOp() || op->hasTrait<OpTrait::IsIsolatedFromAbove>();
  });
  state->followsChildren = followsChildren;
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  registry.byScope[state->scope].push_back(state.get());
  for (Operation *op : state->chain)
    registry.byChain[op].push_back(state.get());
  ++numWatches;
}

Watch::~Watch() {
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  auto remove = [&](Registry::Index &index, Operation *address) {
    auto found = index.find(address);
    llvm::erase(found->second, state.get());
    if (found->second.empty())
      index.erase(found);
  };
  remove(registry.byScope, state->scope);
  for (Operation *op : state->chain)
    remove(registry.byChain, op);
  --numWatches;
}

Error Watch::check(StringRef noun) const {
  if (state->isLost)
    return makeError(GraftErrorStale,
                     "the op of {0} may be gone: it has been erased or moved, "
                     "or one around it has been rewritten",
                     noun);
  if (state->numSuspensions != 0)
    return makeError(GraftErrorStale,
                     "the IR of {0} is being rewritten; ask before patterns, a "
                     "conversion or passes start, or after they end",
                     noun);
  return nullptr;
}

bool Watch::hasChanged() const { return state->changes != 0; }

Watch::Changes Watch::takeChanges() {
  return hasChanged() ? state->changes.exchange(0) : 0;
}

void Watch::addChanges(Changes changes) { state->changes |= changes; }

SmallVector<Watch::Child> Watch::takeChildren() {
  if (!state->hasChildren)
    return {};
  std::scoped_lock lock(Registry::get().mutex);
  state->hasChildren = false;
  return std::exchange(state->children, {});
}

void graft::tellWatches(Operation *op) {
  ++numChangesOnThread;
  if (LLVM_LIKELY(!hasWatches()))
    return;
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  registry.tell(getChain(op), classify(op), /*hasLeft=*/false);
}

Departure::Departure(Operation *op) {
  if (LLVM_LIKELY(!hasWatches()))
    return;
  chain = getChain(op);
  changes = classify(op);
}

void Departure::tellWatches() const {
  ++numChangesOnThread;
  if (chain.empty())
    return;
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  registry.tell(chain, changes, /*hasLeft=*/true);
  for (WatchState *state : registry.getWatchesIn(chain.front()))
    state->isLost = true;
}

RewriteScope::RewriteScope(Operation *op)
    : root(op), outer(std::exchange(innermostScope, this)) {
  ++numChangesOnThread;
  if (LLVM_LIKELY(!hasWatches()))
    return;
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  for (WatchState *state : registry.getWatchesIn(op))
    if (state->chain.front() != op)
      state->isLost = true;
  registry.visitAround(getChain(op), [&](WatchState &state) {
    ++state.numSuspensions;
    suspended.push_back(state.shared_from_this());
  });
}

RewriteScope::~RewriteScope() {
  innermostScope = outer;
  ++numChangesOnThread;
  for (const auto &state : suspended) {
    state->changes |= Watch::ChangedAll;
    --state->numSuspensions;
  }
}

RewriteScope *RewriteScope::getInnermost() { return innermostScope; }

bool RewriteScope::isConverting(Operation *op) {
  for (const RewriteScope *scope = innermostScope; scope; scope = scope->outer)
    if (scope->isConversion && getOutermost(scope->root) == getOutermost(op))
      return true;
  return false;
}
