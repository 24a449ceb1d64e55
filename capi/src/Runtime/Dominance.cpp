// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Dominance.h"
#include "Runtime/Changes.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace graft;

static Flaw describe(OpOperand &use) {
  return {Flaw::Inputs, use.getOwner(),
          ("operand #" + Twine(use.getOperandNumber()) +
           " does not dominate this use")
              .str()};
}

/// MLIR's test may renumber the whole block after each insertion.
static bool isShortlyBefore(Operation *first, Operation *second) {
  constexpr int maxSteps = 256;
  for (int step = 0; second && step < maxSteps; ++step) {
    if (second == first)
      return true;
    second = second->getPrevNode();
  }
  return false;
}

static bool seemsToDominate(Value value, Operation *user) {
  Block *home = value.getParentBlock();
  Region *region = home->getParent();
  Operation *holder = region ? region->findAncestorOpInRegion(*user) : nullptr;
  if (!holder || !region->getParentOp() || mayBeGraphRegion(*region))
    return true;
  if (holder->getBlock() == home)
    return isa<BlockArgument>(value) ||
           !isShortlyBefore(holder, value.getDefiningOp());
  return home->isEntryBlock() ||
         DominanceInfo().dominates(home, holder->getBlock());
}

std::optional<Flaw> graft::findFlawInOrder(Operation *op) {
  for (OpOperand &use : op->getOpOperands())
    if (!plainlyDominates(use.get(), op) && !seemsToDominate(use.get(), op))
      return describe(use);
  return std::nullopt;
}

std::optional<Flaw> graft::findFlawInOrder(Region &region) {
  DominanceInfo dominance;
  auto check = [&](Value value) -> std::optional<Flaw> {
    for (OpOperand &use : value.getUses())
      if (Block *block = use.getOwner()->getBlock()
                             ? region.findAncestorBlockInRegion(
                                   *use.getOwner()->getBlock())
                             : nullptr;
          block && !dominance.dominates(value.getParentBlock(), block))
        return describe(use);
    return std::nullopt;
  };
  for (Block &block : llvm::drop_begin(region)) {
    SmallVector<Value> values(block.getArguments());
    for (Operation &op : block)
      llvm::append_range(values, op.getResults());
    for (Value value : values)
      if (std::optional<Flaw> flaw = check(value))
        return flaw;
  }
  return std::nullopt;
}
