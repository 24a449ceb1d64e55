// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_ANALYSIS_GAPS_H
#define GRAFT_ANALYSIS_GAPS_H

#include "Support/Handles.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace graft {

/// Whether MLIR sees no way out of one of the op's regions, as in `scf.forall`.
bool hasHiddenExit(RegionBranchOpInterface op);

/// Where MLIR's data flow would find no fact, or a wrong one, in code that
/// runs. Our analyses start these places at their unknown fact.
struct Gaps {
  void note(Operation *op);

  /// Those with a hidden exit. Each of their regions may run, at any time.
  SmallVector<Operation *> branches;
  /// Values that no forward fact may reach, or one of another type.
  SmallVector<Value> targets;
  /// Values that are passed on at another type.
  SmallVector<Value> sources;

private:
  void noteEdge(Value source, Value target);
  void noteCycles(Region &graph);
};

} // namespace graft

#endif // GRAFT_ANALYSIS_GAPS_H
