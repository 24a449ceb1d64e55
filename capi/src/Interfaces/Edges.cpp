// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/Edges.h"
#include "Compat/RegionEdges.h"

#include "mlir/IR/TypeUtilities.h"

using namespace graft;

bool graft::differInElements(Type lhs, Type rhs) {
  return getElementTypeOrSelf(lhs) != getElementTypeOrSelf(rhs);
}

SmallVector<Operation *, 2> graft::getExits(Region &region) {
  SmallVector<Operation *, 2> exits;
  for (Block &block : region)
    if (block.mightHaveTerminator() && block.back().getNumSuccessors() == 0)
      exits.push_back(&block.back());
  return exits;
}

static bool endsUnknown(Block &block) {
  if (block.empty())
    return true;
  Operation &last = block.back();
  return last.getNumSuccessors() == 0 &&
         !isa<RegionBranchTerminatorOpInterface>(last) &&
         !llvm::is_contained({"ub.unreachable", "llvm.unreachable"},
                             last.getName().getStringRef());
}

bool graft::hasUnknownExit(Operation *op) {
  return llvm::any_of(op->getRegions(), [](Region &region) {
    return llvm::any_of(region, endsUnknown);
  });
}

SmallVector<Value, 4> graft::getDefinedValues(Operation *op) {
  SmallVector<Value, 4> values(op->getResults());
  for (Region &region : op->getRegions())
    llvm::append_range(values, region.getArguments());
  return values;
}

SmallVector<Value, 4> graft::getOwnValues(Operation *op) {
  SmallVector<Value, 4> values = getDefinedValues(op);
  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  if (!branch)
    return values;
  SmallVector<RegionSuccessor> successors;
  for (Operation *point : getBranchPoints(branch))
    successors.append(getEdgesFrom(branch, point));
  llvm::erase_if(values, [&](Value value) {
    Region *target = isa<OpResult>(value) ? nullptr : value.getParentRegion();
    return llvm::all_of(successors, [&](RegionSuccessor successor) {
      return successor.getSuccessor() != target ||
             llvm::is_contained(successor.getSuccessorInputs(), value);
    });
  });
  return values;
}
