// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_ANALYSIS_STOCKFLOW_H
#define GRAFT_ANALYSIS_STOCKFLOW_H

#include "Analysis/CallGraph.h"
#include "mlir/Analysis/DataFlowFramework.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "mlir/Pass/AnalysisManager.h"

namespace graft {

// These share what they hold, so that a solver of a user's can go on reading it
// whatever its callbacks do to the cache.

struct CallAnalysis {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CallAnalysis)
  explicit CallAnalysis(Operation *root);

  std::shared_ptr<const CallGraph> graph;
};

/// Reachability and constants.
struct ConstantFlow {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConstantFlow)
  ConstantFlow(Operation *root, AnalysisManager &manager);

  bool isReachable(Block *block) const;

  std::shared_ptr<const CallGraph> graph;
  /// Null for a value that is no constant.
  std::function<Attribute(Value)> getConstant;
  std::shared_ptr<DataFlowSolver> solver;
};

struct RangeFlow {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RangeFlow)
  RangeFlow(Operation *root, AnalysisManager &manager);

  DenseMap<Value, ConstantIntRanges> ranges;
};

/// Has `solver` start from the reachability that `solved` has found. An
/// analysis that is loaded after this sees final answers, and does not pay for
/// them again.
void loadReachability(DataFlowSolver &solver, const ConstantFlow &solved);

} // namespace graft

#endif // GRAFT_ANALYSIS_STOCKFLOW_H
