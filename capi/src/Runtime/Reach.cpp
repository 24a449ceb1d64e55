// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Reach.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Failure.h"
#include "Runtime/Freeze.h"

using namespace graft;

static Error outside(Operation *op, Operation *root) {
  return invalidArgument(
      "cannot change '{0}': it is not nested in the '{1}' that is being "
      "rewritten, but outside it",
      op->getName(), root->getName());
}

static bool isBeyond(Operation *root, Operation *op) {
  return root && op && !root->isAncestor(op) &&
         getOutermost(op) == getOutermost(root);
}

Error graft::checkPassReach(Operation *op) {
  Operation *root = op ? FailureScope::getPassRoot(op->getContext()) : nullptr;
  return isBeyond(root, op) ? outside(op, root) : nullptr;
}

Error graft::checkPassReach(ValueRange values) {
  Operation *root =
      values.empty() ? nullptr
                     : FailureScope::getPassRoot(values.front().getContext());
  for (Value value : root ? values : ValueRange())
    if (isBeyond(root, getOwner(value)))
      return invalidArgument("a value is defined outside the '{0}' that the "
                             "pass runs on",
                             root->getName());
  return nullptr;
}

Error graft::checkChange(RewriterBase &rewriter, Operation *op) {
  if (!op)
    return invalidArgument("what is to be changed belongs to no op");
  if (op->getContext() != rewriter.getContext())
    return invalidArgument("'{0}' belongs to another context than the rewriter",
                           op->getName());
  const CallbackRewriter *own = CallbackRewriter::from(&rewriter);
  if (own && own->root && !own->root->isAncestor(op))
    return outside(op, own->root);
  if (Error error = Freeze::check(op))
    return error;
  return checkPassReach(op);
}

Error graft::checkRemoval(RewriterBase &rewriter, Operation *op) {
  const CallbackRewriter *own = CallbackRewriter::from(&rewriter);
  if (own && own->pinned && op->isAncestor(own->pinned))
    return invalidArgument("cannot erase or move '{0}': MLIR still needs it "
                           "after this callback, so it must stay",
                           op->getName());
  if (Error error = checkChange(rewriter, op))
    return error;
  if ((own && own->root == op) ||
      FailureScope::getPassRoot(op->getContext()) == op)
    return invalidArgument(
        "cannot change '{0}': it is not nested in what is being "
        "rewritten, but holds it all, and must stay where it is",
        op->getName());
  if (!op->getBlock())
    return invalidArgument("'{0}' is in no block, so it has an owner who "
                           "destroys it, and must stay",
                           op->getName());
  return nullptr;
}

Error graft::checkPlace(RewriterBase &rewriter) {
  Block *block = rewriter.getInsertionBlock();
  Operation *holder = block ? block->getParentOp() : nullptr;
  if (!holder)
    return nullptr;
  if (Error error = Freeze::check(holder))
    return error;
  const CallbackRewriter *own = CallbackRewriter::from(&rewriter);
  Operation *root = own ? own->root : nullptr;
  // A callback may declare a function beside the one that it works in, and fill
  // an op that it has yet to insert.
  bool isAllowed = holder->getContext() == rewriter.getContext() &&
                   !(own && own->isOwned()) &&
                   (!isBeyond(root, holder) || holder->isAncestor(root));
  return isAllowed ? checkPassReach(holder) : checkChange(rewriter, holder);
}

static thread_local PatternScope *innermostPattern = nullptr;

PatternScope::PatternScope(Operation *root)
    : root(root), outer(std::exchange(innermostPattern, this)) {}

PatternScope::~PatternScope() { innermostPattern = outer; }

Error graft::checkDriver(Operation *op) {
  for (PatternScope *scope = innermostPattern; scope; scope = scope->outer)
    if (scope->root && getOutermost(scope->root) == getOutermost(op))
      return invalidArgument("a pattern cannot apply patterns, conversions or "
                             "passes to the IR that it is rewriting");
  Error error = Freeze::check(op);
  return error ? std::move(error) : checkPassReach(op);
}
