// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/TentativeBuilder.h"

using namespace graft;

TentativeBuilder::TentativeBuilder(OpBuilder &real)
    : realListener(real.getListener()), rewriter(real) {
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

void TentativeBuilder::notifyOperationInserted(
    Operation *op, OpBuilder::InsertPoint previous) {
  if (previous.isSet())
    return;
  // Ops that were nested before their parent was inserted now go with it, so
  // that erasing in reverse never frees one twice.
  if (op->getNumRegions() != 0)
    llvm::erase_if(built,
                   [&](Operation *other) { return op->isAncestor(other); });
  built.push_back(op);
}

void TentativeBuilder::notifyOperationErased(Operation *op) {
  llvm::erase(built, op);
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
