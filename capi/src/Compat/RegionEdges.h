// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_REGIONEDGES_H
#define GRAFT_COMPAT_REGIONEDGES_H

#include "Support/Handles.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace graft {

// The edges of a RegionBranchOpInterface. In MLIR 21 one leaves a region, and
// since 22 a terminator. Here it leaves a "point": the op, or a terminator.

/// The op, and then the terminators in its regions that say where they go.
SmallVector<Operation *> getBranchPoints(RegionBranchOpInterface branch);

SmallVector<RegionSuccessor> getEdgesFrom(RegionBranchOpInterface branch,
                                          Operation *point);

OperandRange getPassedAlong(RegionBranchOpInterface branch, Operation *point,
                            RegionSuccessor edge);

/// The values that each operand is passed to, and the reverse.
using Forwarding = DenseMap<OpOperand *, SmallVector<Value>>;
using InverseForwarding = DenseMap<Value, SmallVector<OpOperand *>>;
Forwarding getForwarding(RegionBranchOpInterface branch);
InverseForwarding getInverseForwarding(RegionBranchOpInterface branch);

LogicalResult verifyRegionEdges(Operation *op);

// What a model is given, and gives.

#if LLVM_VERSION_MAJOR >= 22
using RegionTarget = RegionSuccessor;
#else
using RegionTarget = RegionBranchPoint;
#endif

/// Null for the parent.
Region *getTargetRegion(RegionTarget target);
Region *getSourceRegion(RegionBranchPoint source);

/// The terminators that `source` may mean.
SmallVector<Operation *, 1> getSourceTerminators(RegionBranchPoint source);

/// The values that the edge from `point` to `target` sets.
size_t countInputs(Operation *point, RegionTarget target);

RegionSuccessor makeEdgeToParent(Operation *parent, ResultRange results);

} // namespace graft

#endif // GRAFT_COMPAT_REGIONEDGES_H
