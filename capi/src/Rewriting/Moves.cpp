// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The changes that move ops and blocks.

#include "Rewriting/Edit.h"
#include "Runtime/Changes.h"
#include "Runtime/Reach.h"
#include "Runtime/Watch.h"
#include "Support/Lists.h"
#include "mlir-graft/Rewriter.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace graft;

/// Checks that the rewriter points somewhere, and not into what is moved.
static Error checkDestination(RewriterBase &rewriter,
                              function_ref<bool(Block *)> isMoved) {
  if (!rewriter.getInsertionBlock())
    return invalidArgument("the rewriter has no insertion point");
  for (Block *block = rewriter.getInsertionBlock(); block;
       block = block->getParentOp() ? block->getParentOp()->getBlock()
                                    : nullptr)
    if (isMoved(block))
      return invalidArgument("the rewriter points into what is to be moved");
  Operation *holder = rewriter.getInsertionBlock()->getParentOp();
  return holder && holder->getBlock() ? checkChange(rewriter, holder)
                                      : checkPlace(rewriter);
}

/// For one of many ops that have left `holder` together.
static void noteNewHolder(RewriterBase &rewriter, Operation *op,
                          Operation *holder) {
  if (op->getDialect() == holder->getDialect() || op->getNumSuccessors() != 0 ||
      op->hasTrait<OpTrait::IsTerminator>())
    noteOp(&rewriter, op);
  noteLostSight(&rewriter, op);
  Departure(op).tellWatches();
  tellWatches(op);
}

GraftError graftRewriterMoveOp(MlirRewriterBase rewriter, MlirOperation op) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  Operation *moved = unwrap(op);
  GraftError outcome =
      edit(rewriter, moved, /*takesAway=*/true, [&](RewriterBase &self) {
        Error error = checkDestination(
            self, [&](Block *block) { return block->getParentOp() == moved; });
        if (error || self.getInsertionPoint() == moved->getIterator())
          return error;
        notePlace(&self, moved);
        self.moveOpBefore(moved, self.getInsertionBlock(),
                          self.getInsertionPoint());
        noteOp(&self, moved);
        notePlace(&self, moved);
        noteLostSight(&self, moved);
        return error;
      });
  if (!outcome.ptr)
    tellWatches(moved);
  return outcome;
}

GraftError graftRewriterAppendBlock(MlirRewriterBase rewriter,
                                    MlirRegion region,
                                    GraftTypeList argumentTypes,
                                    MlirLocation location, MlirBlock *block) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(region.ptr);
  GRAFT_REQUIRE(argumentTypes.ptr);
  GRAFT_REQUIRE(location.ptr);
  Operation *holder = unwrap(region)->getParentOp();
  return edit(rewriter, holder, /*takesAway=*/false,
              [&](RewriterBase &self) -> Error {
                const TypeList &types = *unwrap(argumentTypes);
                if (checkAnswers(types, self.getContext()) ||
                    unwrap(location).getContext() != self.getContext())
                  return invalidArgument("a type is null, or it or the "
                                         "location belongs to another context");
                Block *created = self.createBlock(
                    unwrap(region), unwrap(region)->end(), types,
                    SmallVector<Location>(types.size(), unwrap(location)));
                noteBlock(&self, created);
                // A function may get very many blocks, one by one.
                if (created->isEntryBlock() ||
                    !holder->hasTrait<FunctionOpInterface::Trait>())
                  noteDoubts(&self, holder, DoubtParts | DoubtRules);
                if (block)
                  *block = wrap(created);
                return nullptr;
              });
}

static Error moveRegion(RewriterBase &rewriter, Region &from, Region &to) {
  if (Error error = checkChange(rewriter, to.getParentOp()))
    return error;
  if (from.isAncestor(&to))
    return invalidArgument("a region cannot be moved into itself");
  if (from.empty())
    return nullptr;
  Region::iterator first = from.begin();
  rewriter.inlineRegionBefore(from, to, to.end());
  for (Operation *holder : {from.getParentOp(), to.getParentOp()})
    noteDoubts(&rewriter, holder, DoubtParts | DoubtRules);
  tellWatches(to.getParentOp());
  for (Block &block : llvm::make_range(first, to.end()))
    for (Operation &op : block)
      noteNewHolder(rewriter, &op, from.getParentOp());
  return nullptr;
}

GraftError graftRewriterMoveRegion(MlirRewriterBase rewriter, MlirRegion from,
                                   MlirRegion to) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(from.ptr);
  GRAFT_REQUIRE(to.ptr);
  return edit(rewriter, unwrap(from)->getParentOp(), /*takesAway=*/false,
              [&](RewriterBase &self) {
                return moveRegion(self, *unwrap(from), *unwrap(to));
              });
}

static Error inlineBlock(RewriterBase &rewriter, Block *source,
                         ArrayRef<Value> arguments) {
  if (Error error =
          checkReplacements(rewriter, arguments, source->getArgumentTypes()))
    return error;
  Operation *holder = source->getParentOp();
  if (!source->use_empty() || llvm::any_of(arguments, [&](Value value) {
        return value.getParentBlock() == source;
      }))
    return invalidArgument("the block has predecessors, or defines one "
                           "of the values for its arguments");
  if (Error error = checkDestination(
          rewriter, [&](Block *each) { return each == source; }))
    return error;
  for (auto [argument, value] : llvm::zip(source->getArguments(), arguments))
    noteReplacement(&rewriter, argument, value);
  SmallVector<Operation *> moved(llvm::make_pointer_range(*source));
  rewriter.inlineBlockBefore(source, rewriter.getInsertionBlock(),
                             rewriter.getInsertionPoint(), arguments);
  noteDoubts(&rewriter, holder, DoubtParts | DoubtRules);
  for (Operation *op : moved)
    noteNewHolder(rewriter, op, holder);
  if (!moved.empty()) {
    noteDoubts(&rewriter, moved.front(), DoubtPlace);
    notePlace(&rewriter, moved.back());
    if (Operation *previous = moved.front()->getPrevNode();
        previous && previous->hasTrait<OpTrait::IsTerminator>())
      noteOp(&rewriter, previous);
  }
  return nullptr;
}

GraftError graftRewriterInlineBlock(MlirRewriterBase rewriter, MlirBlock block,
                                    GraftValueList arguments) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(arguments.ptr);
  return edit(rewriter, unwrap(block)->getParentOp(), /*takesAway=*/false,
              [&](RewriterBase &self) {
                return inlineBlock(self, unwrap(block), *unwrap(arguments));
              });
}

GraftError graftRewriterMergeBlocks(MlirRewriterBase rewriter, MlirBlock source,
                                    MlirBlock destination,
                                    GraftValueList arguments) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(source.ptr);
  GRAFT_REQUIRE(destination.ptr);
  GRAFT_REQUIRE(arguments.ptr);
  RewriterBase &self = *unwrap(rewriter);
  if (Error error = checkChange(self, unwrap(destination)->getParentOp()))
    return release(std::move(error));
  OpBuilder::InsertPoint before = self.saveInsertionPoint();
  self.setInsertionPointToEnd(unwrap(destination));
  GraftError error = graftRewriterInlineBlock(rewriter, source, arguments);
  if (error.ptr)
    self.restoreInsertionPoint(before);
  return error;
}
