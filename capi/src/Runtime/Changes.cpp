// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Changes.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Failure.h"
#include "Runtime/Flaws.h"
#include "Runtime/Watch.h"

using namespace graft;

void graft::noteDoubts(RewriterBase *rewriter, Operation *op, Doubts doubts) {
  CallbackRewriter *own = CallbackRewriter::from(rewriter);
  if (!own)
    return suspect(op, doubts);
  // Until a conversion has ended, types differ across the edges of control
  // flow, and old values stand for new ones.
  if (own->isConverting())
    doubts &= op->getNumRegions() != 0 || op->hasTrait<OpTrait::IsTerminator>()
                  ? DoubtParts
                  : DoubtParts | DoubtRules;
  if (doubts)
    own->doubt(op, doubts);
}

void graft::noteBlock(RewriterBase *rewriter, Block *block) {
  CallbackRewriter *own = CallbackRewriter::from(rewriter);
  if (!block || !block->getParentOp() || (own && own->isConverting()))
    return;
  if (own)
    own->doubtEnd(block);
  else
    suspect(block->getParentOp(), DoubtRules);
}

void graft::noteOp(RewriterBase *rewriter, Operation *op) {
  noteDoubts(rewriter, op, DoubtAll);
  if (op->hasTrait<OpTrait::IsTerminator>())
    noteBlock(rewriter, op->getBlock());
}

void graft::noteEdges(RewriterBase *rewriter, Operation *op) {
  if (CallbackRewriter *own = op->getNumSuccessors() != 0
                                  ? CallbackRewriter::from(rewriter)
                                  : nullptr)
    own->noteEdges(op);
}

void graft::notePlace(RewriterBase *rewriter, Operation *op) {
  Operation *holder = op->getParentOp();
  if (!holder)
    return;
  if (holder->hasTrait<OpTrait::SymbolTable>())
    noteDoubts(rewriter, holder, DoubtPlace);
  if (op->getNextNode() || holder->hasTrait<OpTrait::NoTerminator>())
    return;
  noteBlock(rewriter, op->getBlock());
  if (Operation *previous = op->getPrevNode();
      previous && previous->hasTrait<OpTrait::IsTerminator>())
    noteDoubts(rewriter, previous, DoubtRules);
}

void graft::noteLostSight(RewriterBase *rewriter, Operation *op) {
  auto note = [&](OpOperand &use) {
    if (!isDefinedIn(use.get(), op) || !canSee(use.getOwner(), use.get()))
      noteDoubts(rewriter, use.getOwner(), DoubtPlace);
  };
  for (Operation *user : op->getUsers())
    if (!plainlyDominates(op->getResult(0), user))
      noteDoubts(rewriter, user, DoubtPlace);
  forEachOp(op, [&](Operation *nested) {
    llvm::for_each(nested->getOpOperands(), note);
  });
}

void graft::noteType(RewriterBase *rewriter, Value value) {
  noteOp(rewriter, getOwner(value));
  for (Operation *user : value.getUsers())
    noteOp(rewriter, user);
  if (isa<BlockArgument>(value))
    for (Operation *branch : value.getParentBlock()->getUsers())
      noteOp(rewriter, branch);
}

bool graft::plainlyDominates(Value value, Operation *op) {
  if (isa<BlockArgument>(value))
    return value.getParentBlock() == op->getBlock();
  constexpr int glance = 8;
  Block *block = op->getBlock();
  Operation *source = cast<OpResult>(value).getOwner();
  if (!block || source->getBlock() != block)
    return false;
  Block::iterator previous = op->getIterator();
  for (int step = 0; previous != block->begin() && step < glance; ++step)
    if (&*--previous == source)
      return true;
  return false;
}

void graft::noteReplacement(RewriterBase *rewriter, Value from, Value to) {
  Operation *op = from.getDefiningOp();
  if (op && (plainlyDominates(to, op) ||
             (llvm::is_contained(op->getOperands().take_front(4), to) &&
              !(getDoubts(op) & DoubtPlace))))
    return;
  for (Operation *user : from.getUsers())
    noteDoubts(rewriter, user, DoubtPlace);
}

void graft::noteOutsideChange(Operation *op) {
  tellWatches(op);
  // A pass manager verifies, and MLIR may by then be rewriting the op.
  if (!FailureScope::getPass(op->getContext()))
    suspect(op, DoubtRules);
}
