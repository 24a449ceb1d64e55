// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/TentativeBuilder.h"
#include "Runtime/Freeze.h"
#include "Runtime/Reach.h"
#include "Runtime/Watch.h"
#include "mlir/IR/Iterators.h"

using namespace graft;

TentativeBuilder::TentativeBuilder(OpBuilder &real, Operation *root)
    : CallbackRewriter(real, root), realListener(real.getListener()) {
  classes.add(this);
  setListener(this);
}

TentativeBuilder::~TentativeBuilder() {
  if (!hasChanged)
    (void)undo();
}

void TentativeBuilder::announceBuilt() {
  if (realListener && !hasChanged)
    for (Operation *op : log.getBuilt())
      realListener->notifyOperationInserted(op, /*previous=*/{});
}

void TentativeBuilder::commit() {
  announceBuilt();
  log.clear();
}

LogicalResult TentativeBuilder::undo() {
  if (isFinal)
    return failure();
  auto *told = dyn_cast_if_present<RewriterBase::Listener>(
      hasChanged ? realListener : nullptr);
  log.undo([&](Operation *op) {
    if (told)
      told->notifyOperationErased(op);
  });
  return success();
}

RewriterBase::Listener *TentativeBuilder::touch(Operation *op) {
  if (!hasChanged && log.isBuilt(op))
    return nullptr;
  announceBuilt();
  hasChanged = true;
  return dyn_cast_if_present<RewriterBase::Listener>(realListener);
}

void TentativeBuilder::eraseOp(Operation *op) {
  if (getInsertionBlock() && getInsertionPoint() == op->getIterator())
    setInsertionPointAfter(op);
  RewriterBase::Listener *told = touch(op);
  // A listener that saw them would take up ops that it has heard are erased.
  forEachInnerUse(op, [&](OpOperand &use) { log.setOperand(use, nullptr); });
  op->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *gone) {
    if (told) {
      for (Region &region : gone->getRegions())
        for (Block &block : region)
          told->notifyBlockErased(&block);
      told->notifyOperationErased(gone);
    }
    acquit(gone);
    log.forget(gone);
    log.dropReferences(gone);
  });
  log.bury(op);
}

void TentativeBuilder::eraseBlock(Block *block) {
  while (!block->empty())
    eraseOp(&block->back());
  if (auto *told = touch(block->getParentOp()))
    told->notifyBlockErased(block);
  log.bury(block);
}

void TentativeBuilder::replaceAllUsesWith(Value from, Value to) {
  for (OpOperand &use : llvm::make_early_inc_range(from.getUses())) {
    log.setOperand(use, to);
    notifyOperationModified(use.getOwner());
  }
}

void TentativeBuilder::notifyOperationInserted(
    Operation *op, OpBuilder::InsertPoint previous) {
  if (!previous.isSet()) {
    log.noteBuilt(op);
  } else {
    Block *from = previous.getBlock();
    log.noteMoved(op, from,
                  previous.getPoint() == from->end() ? nullptr
                                                     : &*previous.getPoint());
    // An older op that has just moved into a built one only seems to be built.
    if (!log.isBuilt(from->getParentOp()) && !log.hasBuilt(op))
      touch(from->getParentOp());
  }
  if (hasChanged && realListener)
    realListener->notifyOperationInserted(op, previous);
}

void TentativeBuilder::notifyBlockInserted(Block *block, Region *previous,
                                           Region::iterator position) {
  if (previous) {
    log.noteMoved(block, previous,
                  position == previous->end() ? nullptr : &*position);
    touch(previous->getParentOp());
  } else if (block->getParentOp()) {
    log.noteBuilt(block);
  }
  // C++ builders fill regions before their op exists.
  if (block->getParentOp())
    touch(block->getParentOp());
  if (hasChanged && realListener)
    realListener->notifyBlockInserted(block, previous, position);
}

void TentativeBuilder::notifyOperationModified(Operation *op) {
  if (auto *told = touch(op))
    told->notifyOperationModified(op);
}

void TentativeBuilder::notifyOperationReplaced(Operation *op,
                                               ValueRange replacement) {
  if (auto *told = touch(op))
    told->notifyOperationReplaced(op, replacement);
}

void TentativeBuilder::notifyOperationErased(Operation *op) {
  isFinal = true;
  if (auto *told = touch(nullptr))
    told->notifyOperationErased(op);
  log.forget(op);
}

void TentativeBuilder::notifyBlockErased(Block *block) {
  isFinal = true;
  if (auto *told = touch(nullptr))
    told->notifyBlockErased(block);
}

Error graft::getQueryBuilder(Operation *op, MlirRewriterBase given,
                             std::optional<OpBuilder> &builder) {
  if (given.ptr)
    builder.emplace(*unwrap(given));
  else if (op->getBlock())
    builder.emplace(op);
  if (!builder || !builder->getInsertionBlock())
    return invalidArgument("there is nowhere to build ops for '{0}'; pass a "
                           "builder with an insertion point",
                           op->getName());
  if (builder->getContext() != op->getContext())
    return invalidArgument("the builder belongs to another context than '{0}'",
                           op->getName());
  Error error = given.ptr ? checkPlace(*unwrap(given))
                          : checkPassReach(op->getParentOp());
  // What C++ builds is not heard of otherwise.
  Operation *holder = builder->getInsertionBlock()->getParentOp();
  if (error || !holder)
    return error;
  error = Freeze::check(holder);
  if (!error)
    tellWatches(holder);
  return error;
}
