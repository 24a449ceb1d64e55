// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/CallbackRewriter.h"
#include "Compat/Backports.h"
#include "Runtime/Dominance.h"
#include "Runtime/Failure.h"
#include "Runtime/OwnOps.h"
#include "Runtime/Screening.h"
#include "Runtime/Trust.h"

using namespace graft;

CallbackRewriter::~CallbackRewriter() {
  for (auto [op, doubts] : doubted)
    acquit(op, doubts);
  for (auto [holder, block] : ends)
    acquit(holder, DoubtRules);
}

void CallbackRewriter::eraseOp(Operation *op) {
  acquitAllIn(op);
  dropInnerUses(op);
  RewriterBase::eraseOp(op);
}

void CallbackRewriter::pin(Operation *op) {
  pinned = op;
  root = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
}

void CallbackRewriter::doubt(Operation *op, Doubts doubts) {
  if (!leavesDoubts)
    doubted[op] |= doubts & ~getDoubts(op);
  suspect(op, doubts);
}

void CallbackRewriter::doubtEnd(Block *block) {
  Operation *holder = block->getParentOp();
  if (leavesDoubts)
    return suspect(holder, DoubtRules);
  if (isInUnfinishedIR)
    return;
  ends.emplace_back(holder, block);
  suspect(holder, DoubtRules);
}

void CallbackRewriter::noteEdges(Operation *branch) {
  if (!leavesDoubts && !doubted.contains(branch))
    for (Block *successor : branch->getSuccessors())
      oldEdges.insert({branch->getBlock(), successor});
}

Error CallbackRewriter::screenChanges() {
  for (Operation *op : llvm::make_first_range(doubted))
    if (auto flaw = isMarked(op) ? screen(op, Flaw::Results) : std::nullopt)
      return flaw->report();
  return nullptr;
}

/// Its callbacks check what they read, and no C++ reads it.
static bool isHarmless(Operation *op) {
  return !isCppOp(op->getName()) && op->getNumRegions() == 0 &&
         !op->hasTrait<OpTrait::ConstantLike>() &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

Error CallbackRewriter::verifyChangedOps() {
  // As in the verifier, an op's own rules come after those of what it holds.
  for (bool holders : {false, true})
    for (auto [op, added] : llvm::reverse_conditionally(doubted, holders)) {
      if (!isMarked(op) || (op->getNumRegions() != 0) != holders)
        continue;
      Doubts doubts = getDoubts(op);
      if (auto flaw = doubts & DoubtPlace ? findFlawInPlace(op) : std::nullopt)
        return flaw->report();
      if (Error error = (doubts & DoubtRules) && !isHarmless(op)
                            ? verifyAlone(op)
                            : nullptr)
        return error;
    }
  return nullptr;
}

Error CallbackRewriter::verifyDominance() {
  llvm::SmallSetVector<Region *, 2> reshaped;
  for (Operation *op : llvm::make_first_range(doubted)) {
    if (!isMarked(op) || !(getDoubts(op) & DoubtPlace))
      continue;
    if (std::optional<Flaw> flaw = findFlawInOrder(op))
      return flaw->report();
    for (Block *successor : op->getSuccessors())
      if (op->getParentRegion() &&
          !oldEdges.contains({op->getBlock(), successor}))
        reshaped.insert(op->getParentRegion());
  }
  for (Region *region : reshaped)
    if (std::optional<Flaw> flaw = findFlawInOrder(*region))
      return flaw->report();
  return nullptr;
}

Error CallbackRewriter::verifyChanges() {
  llvm::SmallSetVector<Operation *, 2> holders;
  for (auto [holder, block] : ends) {
    if (!isMarked(holder))
      continue;
    // A function may have very many blocks.
    if (!keepsErased() || !holder->hasTrait<OpTrait::IsIsolatedFromAbove>())
      holders.insert(holder);
    else if (block->getParentOp() == holder)
      if (std::optional<Flaw> flaw = findFlawInEnd(*block))
        return flaw->report();
  }
  if (Error error = verifyChangedOps())
    return error;
  for (Operation *holder : holders)
    if (Error error = doubted.contains(holder) ? nullptr : verifyAlone(holder))
      return error;
  if (Error error = verifyDominance())
    return error;
  // Outside a pass, nobody else will verify the harmless ones.
  if (!doubted.empty() && !FailureScope::getPass(getContext()))
    doubted.remove_if([](const auto &entry) {
      Operation *op = entry.first;
      return isMarked(op) && isHarmless(op) && (getDoubts(op) & DoubtRules);
    });
  return nullptr;
}

void graft::forEachInnerUse(Operation *op,
                            function_ref<void(OpOperand &)> drop) {
  auto visit = [&](auto &&uses) {
    for (OpOperand &use : llvm::make_early_inc_range(uses))
      if (op->isAncestor(use.getOwner()))
        drop(use);
  };
  if (op->getNumRegions() != 0)
    forEachOp(op, [&](Operation *nested) {
      visit(nested->getUses());
      for (Region &region : nested->getRegions())
        for (Block &block : region)
          for (Value argument : block.getArguments())
            visit(argument.getUses());
    });
}

void graft::dropInnerUses(Operation *op) {
  forEachInnerUse(op, [](OpOperand &use) { use.drop(); });
  // A listener follows the successors in a region.
  forEachOp(op, [](Operation *nested) {
    for (BlockOperand &successor : nested->getBlockOperands())
      if (successor.get() && nested->getBlock() &&
          successor.get()->getParent() != nested->getParentRegion())
        successor.set(nested->getBlock());
  });
}
