// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The changes to the graph of a region's blocks.

#include "Compat/ConversionState.h"
#include "Rewriting/Converter.h"
#include "Rewriting/Edit.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Changes.h"
#include "Runtime/Nesting.h"
#include "Runtime/Watch.h"
#include "mlir-graft/Rewriter.h"

using namespace graft;

GraftError graftRewriterSetSuccessor(MlirRewriterBase rewriter,
                                     MlirOperation op, intptr_t index,
                                     MlirBlock block) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(block.ptr);
  Operation *branch = unwrap(op);
  Block *target = unwrap(block);
  return edit(
      rewriter, branch, /*takesAway=*/false, [&](RewriterBase &self) -> Error {
        if (!isIndexInto(index, branch->getNumSuccessors()))
          return invalidArgument("it has no successor #{0}", index);
        if (!target->getParent() ||
            target->getParent() != branch->getParentRegion() ||
            target->isEntryBlock())
          return invalidArgument("it can only branch to a block of its own "
                                 "region, and not to the first");
        modify(self, branch, [&] { branch->setSuccessor(target, index); });
        return nullptr;
      });
}

GraftError graftRewriterSplitBlock(MlirRewriterBase rewriter,
                                   MlirOperation first, MlirBlock *tail) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(first.ptr);
  GRAFT_REQUIRE(tail);
  *tail = {nullptr};
  Block *head = unwrap(first)->getBlock();
  Operation *holder = unwrap(first)->getParentOp();
  return edit(rewriter, holder, /*takesAway=*/false, [&](RewriterBase &self) {
    Block *rest = self.splitBlock(head, unwrap(first)->getIterator());
    self.setInsertionPointToEnd(head);
    noteBlock(&self, head);
    noteBlock(&self, rest);
    // The values of the head may no longer dominate their uses.
    noteDoubts(&self, holder, DoubtParts | DoubtRules);
    noteDoubts(&self, unwrap(first), DoubtPlace);
    noteOp(&self, &rest->back());
    *tail = wrap(rest);
    return nullptr;
  });
}

static bool isIn(Block *block, Operation *op) {
  return block->findAncestorOpInBlock(*op) != nullptr;
}

static Error checkUnused(RewriterBase &rewriter, Block *block) {
  if (Error error = checkNesting(block->getParentOp()))
    return error;
  for (Operation &op : *block) {
    const CallbackRewriter *own = CallbackRewriter::from(&rewriter);
    if (own && own->pinned && op.isAncestor(own->pinned))
      return invalidArgument("the block holds '{0}', which must stay",
                             own->pinned->getName());
  }
  auto isInside = [&](Operation *user) { return isIn(block, user); };
  if (auto *converting = ConvertingRewriter::from(&rewriter))
    return llvm::all_of(block->getUsers(),
                        [&](Operation *branch) {
                          return isInside(branch) ||
                                 wasTakenAway(converting->real, branch);
                        })
               ? nullptr
               : invalidArgument("the block has predecessors");
  bool isUsed = isUsedOutside(*block, isInside);
  block->walk(
      [&](Block *nested) { isUsed |= isUsedOutside(*nested, isInside); });
  return isUsed ? invalidArgument("the block has predecessors, or defines a "
                                  "value that is used outside it")
                : nullptr;
}

/// A rewriter frees a block's ops from last to first, which only suits valid
/// IR. This drops what `top`, or an op in it, has of those that go before it.
static void dropUsesOfLater(RewriterBase &rewriter, Operation &top) {
  Block *block = top.getBlock();
  auto goesFirst = [&](Operation *owner) {
    Operation *other = owner ? block->findAncestorOpInBlock(*owner) : nullptr;
    return other && (top.isBeforeInBlock(other) ||
                     (other == &top && top.getNumRegions() == 0));
  };
  forEachOp(&top, [&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (use.get() && goesFirst(getOwner(use.get())))
        rewriter.modifyOpInPlace(op, [&] { use.drop(); });
    for (BlockOperand &use : op->getBlockOperands())
      if (use.get() && goesFirst(use.get()->getParentOp()))
        rewriter.modifyOpInPlace(op, [&] { use.set(op->getBlock()); });
  });
  if (!CallbackRewriter::from(&rewriter)) {
    acquitAllIn(&top);
    dropInnerUses(&top);
  }
}

static Error eraseBlock(RewriterBase &rewriter, Block *block) {
  if (Error error = checkUnused(rewriter, block))
    return error;
  Operation *holder = block->getParentOp();
  if (Block *place = rewriter.getInsertionBlock();
      place == block ||
      (place && place->getParentOp() && isIn(block, place->getParentOp())))
    rewriter.clearInsertionPoint();
  for (Operation &op : *block)
    Departure(&op).tellWatches();
  if (!isConverting(rewriter))
    for (Operation &op : *block)
      dropUsesOfLater(rewriter, op);
  rewriter.eraseBlock(block);
  noteDoubts(&rewriter, holder, DoubtParts | DoubtRules);
  return nullptr;
}

GraftError graftRewriterEraseBlock(MlirRewriterBase rewriter, MlirBlock block) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(block.ptr);
  return edit(
      rewriter, unwrap(block)->getParentOp(), /*takesAway=*/false,
      [&](RewriterBase &self) { return eraseBlock(self, unwrap(block)); });
}
