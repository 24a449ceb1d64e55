// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_ANALYSIS_ANALYSES_H
#define GRAFT_ANALYSIS_ANALYSES_H

#include "Runtime/PassCache.h"
#include "Runtime/Watch.h"
#include "mlir-graft/Analyses.h"

namespace graft {

/// What a `GraftAnalyses` points to: a cache of MLIR's, and a watch that keeps
/// it honest.
class Analyses {
public:
  explicit Analyses(Operation *root)
      : root(root), watch(root), passCache(PassCache::find(root)),
        ownCache(root, /*passInstrumentor=*/nullptr) {}

  /// Drops what is stale, and checks that these lie in the root. Nothing else
  /// may be called unless this has just succeeded.
  template <typename... Subjects>
  Error prepare(Subjects... subjects) {
    Error error = update();
    ((error || (error = checkWithin(root, subjects))), ...);
    return error;
  }

  /// Computes it unless it is cached. It lasts until the next `prepare`.
  template <typename Analysis>
  Error get(Analysis *&analysis) {
    AnalysisManager manager = getManager();
    if (auto cached = manager.getCachedAnalysis<Analysis>()) {
      analysis = &cached->get();
      return nullptr;
    }
    return compute([&] { analysis = &manager.getAnalysis<Analysis>(); });
  }

  void invalidate();
  void preserve();

  /// Data flow knows nothing of the values from above.
  Error checkIsolated() const;

  static Error checkWithin(Operation *root, Operation *op);
  static Error checkWithin(Operation *root, Block *block);
  static Error checkWithin(Operation *root, Value value);

  Operation *const root;

private:
  Error update();
  Error compute(function_ref<void()> work);
  AnalysisManager getManager();

  Watch watch;
  std::shared_ptr<PassCache> passCache;
  ModuleAnalysisManager ownCache;
};

/// Answers a query about `subjects` from one analysis.
template <typename Analysis, typename Query, typename... Subjects>
GraftError ask(GraftAnalyses handle, Query query, Subjects... subjects) {
  auto &analyses = *static_cast<Analyses *>(handle.ptr);
  Analysis *analysis = nullptr;
  Error error = analyses.prepare(subjects...);
  if (!error)
    error = analyses.get(analysis);
  if (error)
    return release(std::move(error));
  if constexpr (std::is_void_v<decltype(query(*analysis))>) {
    query(*analysis);
    return graftSuccess();
  } else {
    return release(query(*analysis));
  }
}

/// Answers a query from an analysis of data flow.
template <typename Flow, typename Query, typename Subject>
GraftError askFlow(GraftAnalyses handle, Query query, Subject subject) {
  auto &analyses = *static_cast<Analyses *>(handle.ptr);
  Error error = analyses.prepare();
  if (!error)
    error = analyses.checkIsolated();
  if (error)
    return release(std::move(error));
  return ask<Flow>(handle, query, subject);
}

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftAnalyses, graft::Analyses)

#endif // GRAFT_ANALYSIS_ANALYSES_H
