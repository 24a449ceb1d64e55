// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_ANALYSIS_LIVENESS_H
#define GRAFT_ANALYSIS_LIVENESS_H

#include "Support/Lists.h"
#include "mlir/Analysis/Liveness.h"
#include "mlir/Pass/AnalysisManager.h"

namespace graft {

/// MLIR's liveness takes each region for the end of the program, so it finds a
/// value dead after its use in a loop. This one keeps what is live around an op
/// live in it.
class RegionLiveness {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RegionLiveness)

  RegionLiveness(Operation *root, AnalysisManager &manager);

  /// It holds on to MLIR's.
  bool isInvalidated(const AnalysisManager::PreservedAnalyses &kept) {
    return !kept.isPreserved<RegionLiveness>() || !kept.isPreserved<Liveness>();
  }

  void getLiveIn(Block *block, ValueList &values) const;
  void getLiveOut(Block *block, ValueList &values) const;
  bool isDeadAfter(Value value, Operation *op) const;

private:
  /// Whether a value from outside `holder` is live all through its regions.
  bool isLiveThrough(Value value, Operation *holder) const;
  void append(const Liveness::ValueSetT &own, Block *block,
              ValueList &values) const;

  Operation *root;
  const Liveness &stock;
  /// The order of definition.
  DenseMap<Value, size_t> positions;
};

} // namespace graft

#endif // GRAFT_ANALYSIS_LIVENESS_H
