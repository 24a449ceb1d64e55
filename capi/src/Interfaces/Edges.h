// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_EDGES_H
#define GRAFT_INTERFACES_EDGES_H

#include "Support/Handles.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

/// What several interfaces need to know of control flow.
namespace graft {

/// Whether a constant or a range of one type means nothing in the other.
bool differInElements(Type lhs, Type rhs);

/// The ops that end the blocks of `region` and have no successors.
SmallVector<Operation *, 2> getExits(Region &region);

/// Whether a block of the op ends in a way that says nothing of where control
/// goes: in no terminator, or in one that may as well yield as trap.
bool hasUnknownExit(Operation *op);

/// The op's results and the entry arguments of its regions.
SmallVector<Value, 4> getDefinedValues(Operation *op);

/// Those that some RegionBranch edge leaves to the op itself to set.
SmallVector<Value, 4> getOwnValues(Operation *op);

/// Whether the op's RegionBranchOpInterface is a caller's model.
bool hasRegionBranchModel(OperationName name);

} // namespace graft

#endif // GRAFT_INTERFACES_EDGES_H
