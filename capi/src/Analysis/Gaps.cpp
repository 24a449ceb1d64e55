// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis/Gaps.h"
#include "Compat/RegionEdges.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace graft;

bool graft::hasHiddenExit(RegionBranchOpInterface op) {
  return llvm::any_of(op->getRegions(), [](Region &region) {
    return llvm::any_of(region, [](Block &block) {
      return block.empty() ||
             (block.getNumSuccessors() == 0 &&
              !isa<RegionBranchTerminatorOpInterface>(block.back()));
    });
  });
}

void Gaps::noteEdge(Value source, Value target) {
  if (!source || source.getType() == target.getType())
    return;
  sources.push_back(source);
  targets.push_back(target);
}

/// Each cycle has a use that does not follow its definition.
void Gaps::noteCycles(Region &graph) {
  for (Operation &op : graph.getOps())
    for (Value result : op.getResults())
      if (llvm::any_of(result.getUsers(), [&](Operation *user) {
            Operation *top = op.getBlock()->findAncestorOpInBlock(*user);
            return !top || !op.isBeforeInBlock(top);
          }))
        targets.push_back(result);
}

void Gaps::note(Operation *op) {
  if (auto branch = op->getNumSuccessors() != 0
                        ? dyn_cast<BranchOpInterface>(op)
                        : nullptr)
    for (auto [index, successor] : llvm::enumerate(op->getSuccessors())) {
      SuccessorOperands passed = branch.getSuccessorOperands(index);
      for (BlockArgument argument : successor->getArguments())
        if (argument.getArgNumber() < passed.size())
          noteEdge(passed[argument.getArgNumber()], argument);
    }
  if (op->getNumRegions() == 0)
    return;
  for (Region &region : op->getRegions())
    if (!mayHaveSSADominance(region) || !op->isRegistered())
      noteCycles(region);
  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  if (!branch)
    return;
  if (hasHiddenExit(branch)) {
    branches.push_back(op);
    llvm::append_range(targets, op->getResults());
    for (Region &region : op->getRegions())
      llvm::append_range(targets, region.getArguments());
  }
  Forwarding edges = getForwarding(branch);
  for (const auto &[operand, inputs] : edges)
    for (Value input : inputs)
      noteEdge(operand->get(), input);
}
