// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/CallbackRewriter.h"
#include "Runtime/Failure.h"
#include "Runtime/OwnOps.h"
#include "Runtime/Screening.h"
#include "Runtime/Trust.h"

using namespace graft;

CallbackRewriter::~CallbackRewriter() {
  for (Operation *op : doubted)
    acquit(op);
  for (auto [holder, block] : ends)
    acquit(holder);
}

void CallbackRewriter::eraseOp(Operation *op) {
  acquitAllIn(op);
  RewriterBase::eraseOp(op);
}

void CallbackRewriter::pin(Operation *op) {
  pinned = op;
  root = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
}

void CallbackRewriter::doubt(Operation *op, Doubts doubts) {
  if (!leavesDoubts)
    doubted.insert(op);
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

Error CallbackRewriter::screenChanges() {
  for (Operation *op : doubted)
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
    for (Operation *op : llvm::reverse_conditionally(doubted, holders)) {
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
  // Outside a pass, nobody else will verify the harmless ones.
  if (!doubted.empty() && !FailureScope::getPass(getContext()))
    doubted.remove_if([](Operation *op) {
      return isMarked(op) && isHarmless(op) && (getDoubts(op) & DoubtRules);
    });
  return nullptr;
}
