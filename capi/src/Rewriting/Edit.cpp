// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/Edit.h"
#include "Definition/Draft.h"
#include "Rewriting/Converter.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Changes.h"
#include "Runtime/Flaws.h"
#include "Runtime/Nesting.h"
#include "Runtime/Reach.h"
#include "Runtime/Watch.h"
#include "Support/Lists.h"
#include "mlir-graft/Rewriter.h"

using namespace graft;

namespace {
struct OwnedRewriter final : CallbackRewriter {
  explicit OwnedRewriter(Operation *root)
      : CallbackRewriter(OpBuilder(root->getContext()), root) {
    classes.add(this);
    leavesDoubts = true;
  }
  bool isOwned() const override { return true; }
};
} // namespace

bool graft::isConverting(RewriterBase &rewriter) {
  const CallbackRewriter *own = CallbackRewriter::from(&rewriter);
  return own && own->isConverting();
}

GraftError graft::edit(MlirRewriterBase handle, Operation *subject,
                       bool takesAway,
                       function_ref<Error(RewriterBase &)> change) {
  RewriterBase &rewriter = *unwrap(handle);
  if (Error error = takesAway ? checkRemoval(rewriter, subject)
                              : checkChange(rewriter, subject))
    return release(std::move(error));
  StringRef name = subject->getName().getStringRef();
  std::optional<Departure> departure;
  if (takesAway)
    departure.emplace(subject);
  if (Error error = change(rewriter))
    return release(
        Draft::inContext("cannot change '" + name + "'", std::move(error)));
  if (departure)
    departure->tellWatches();
  else
    tellWatches(subject);
  return graftSuccess();
}

void graft::modify(RewriterBase &rewriter, Operation *op,
                   function_ref<void()> change) {
  noteEdges(&rewriter, op);
  rewriter.modifyOpInPlace(op, change);
  noteOp(&rewriter, op);
}

void graft::noteCopy(RewriterBase &rewriter, Operation *copy) {
  forEachOp(copy, [&](Operation *each) { noteOp(&rewriter, each); });
  notePlace(&rewriter, copy);
  tellWatches(copy);
}

bool graft::wouldFeedInConversion(RewriterBase &rewriter, Operation *op,
                                  ValueRange values) {
  const auto *converting = ConvertingRewriter::from(&rewriter);
  return converting && converting->wouldFeed(op, values);
}

Error graft::checkOperands(RewriterBase &rewriter, Operation *op,
                           ValueRange operands) {
  if (wouldFeedInConversion(rewriter, op, operands))
    return invalidArgument("an operand would depend on its own result");
  return checkPassReach(operands);
}

bool graft::isUsedOutside(Block &block,
                          function_ref<bool(Operation *)> isInside) {
  return !llvm::all_of(block.getUsers(), isInside) ||
         llvm::any_of(block.getArguments(),
                      [&](Value argument) {
                        return !llvm::all_of(argument.getUsers(), isInside);
                      }) ||
         llvm::any_of(block, [&](Operation &nested) {
           return !llvm::all_of(nested.getUsers(), isInside);
         });
}

Error graft::checkErasure(RewriterBase &rewriter, Operation *op) {
  if (op->getNumRegions() == 0)
    return nullptr;
  if (Error error = checkNesting(op))
    return error;
  auto isInside = [&](Operation *user) { return op->isAncestor(user); };
  if (!isConverting(rewriter) && op->walk([&](Block *block) {
                                     return isUsedOutside(*block, isInside)
                                                ? WalkResult::interrupt()
                                                : WalkResult::advance();
                                   }).wasInterrupted())
    return invalidArgument(
        "a value or a block in its regions is used outside it");
  return nullptr;
}

Error graft::prepareErasure(RewriterBase &rewriter, Operation *op) {
  if (Error error = checkErasure(rewriter, op))
    return error;
  Block *block = rewriter.getInsertionBlock();
  if (block &&
      ((block->getParentOp() && op->isAncestor(block->getParentOp())) ||
       rewriter.getInsertionPoint() == op->getIterator()))
    rewriter.setInsertionPointAfter(op);
  if (isConverting(rewriter))
    return nullptr;
  noteEdges(&rewriter, op);
  notePlace(&rewriter, op);
  if (!CallbackRewriter::from(&rewriter)) {
    acquitAllIn(op);
    dropInnerUses(op);
  }
  return nullptr;
}

Error graft::checkReplacements(RewriterBase &rewriter, ArrayRef<Value> values,
                               TypeRange types) {
  if (values.size() != types.size())
    return invalidArgument("{0} values cannot replace {1}", values.size(),
                           types.size());
  for (auto [value, type] : llvm::zip(values, types)) {
    if (checkAnswer(value, rewriter.getContext()))
      return invalidArgument("a value is null, or belongs to another context");
    if (value.getType() != type && !isConverting(rewriter))
      return invalidArgument(
          "a value of type '{0}' cannot replace one of type '{1}'",
          value.getType(), type);
  }
  return checkPassReach(values);
}

MlirRewriterBase graftRewriterCreate(MlirOperation root) {
  return root.ptr ? (new OwnedRewriter(unwrap(root)))->handle()
                  : MlirRewriterBase{nullptr};
}

void graftRewriterDestroy(MlirRewriterBase rewriter) {
  CallbackRewriter *own = CallbackRewriter::from(unwrap(rewriter));
  if (own && own->isOwned())
    delete own;
}

GraftError graftRewriterCheckChange(MlirRewriterBase rewriter,
                                    MlirOperation op) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  return release(checkChange(*unwrap(rewriter), unwrap(op)));
}

GraftError graftRewriterCheckRemoval(MlirRewriterBase rewriter,
                                     MlirOperation op) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  return release(checkRemoval(*unwrap(rewriter), unwrap(op)));
}
