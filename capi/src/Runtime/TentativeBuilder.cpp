// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/TentativeBuilder.h"

using namespace graft;

TentativeBuilder::TentativeBuilder(OpBuilder &real, Operation *root)
    : realListener(real.getListener()), rewriter(real, root) {
  rewriter.setListener(this);
}

TentativeBuilder::~TentativeBuilder() {
  // An op that older IR has come to use stays: erasing it would corrupt that.
  for (Operation *op : llvm::reverse(built))
    if (op->use_empty())
      op->erase();
}

void TentativeBuilder::commit() {
  if (realListener)
    for (Operation *op : built)
      realListener->notifyOperationInserted(op, /*previous=*/{});
  built.clear();
}

RewriterBase::Listener *TentativeBuilder::touch(Operation *op) {
  if (!hasChanged && op &&
      llvm::any_of(llvm::reverse(built),
                   [&](Operation *own) { return own->isAncestor(op); }))
    return nullptr;
  hasChanged = true;
  commit();
  return dyn_cast_if_present<RewriterBase::Listener>(realListener);
}

void TentativeBuilder::notifyOperationInserted(
    Operation *op, OpBuilder::InsertPoint previous) {
  if (previous.isSet() && !llvm::is_contained(built, op))
    touch(previous.getBlock()->getParentOp());
  if (hasChanged && realListener)
    realListener->notifyOperationInserted(op, previous);
  if (hasChanged || previous.isSet())
    return;
  // Ops that were nested before their parent was inserted now go with it, so
  // that erasing in reverse never frees one twice.
  if (op->getNumRegions() != 0)
    llvm::erase_if(built,
                   [&](Operation *other) { return op->isAncestor(other); });
  built.push_back(op);
}

void TentativeBuilder::notifyBlockInserted(Block *block, Region *previous,
                                           Region::iterator position) {
  if (previous)
    touch(previous->getParentOp());
  touch(block->getParentOp());
  if (hasChanged && realListener)
    realListener->notifyBlockInserted(block, previous, position);
}

void TentativeBuilder::notifyOperationModified(Operation *op) {
  if (auto *listener = touch(op))
    listener->notifyOperationModified(op);
}

void TentativeBuilder::notifyOperationReplaced(Operation *op,
                                               ValueRange replacement) {
  if (auto *listener = touch(op))
    listener->notifyOperationReplaced(op, replacement);
}

void TentativeBuilder::notifyOperationErased(Operation *op) {
  if (auto *listener = touch(op))
    listener->notifyOperationErased(op);
  llvm::erase(built, op);
}

void TentativeBuilder::notifyBlockErased(Block *block) {
  if (auto *listener = touch(block->getParentOp()))
    listener->notifyBlockErased(block);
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
  return nullptr;
}
