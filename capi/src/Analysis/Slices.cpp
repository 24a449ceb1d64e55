// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// MLIR's slices recurse once for each op, and so overflow the stack on a long
// chain. They also overlook the values that regions capture.

#include "Analysis/Analyses.h"
#include "Support/Lists.h"

using namespace graft;

static void getSources(Operation *op, OperationList &sources) {
  forEachOp(op, [&](Operation *nested) {
    for (Value operand : nested->getOperands())
      if (Operation *source = operand ? operand.getDefiningOp() : nullptr;
          source && !op->isAncestor(source))
        sources.push_back(source);
  });
}

static void getDependents(Operation *op, OperationList &dependents) {
  for (Operation *user : op->getUsers())
    for (; user && !user->isAncestor(op); user = user->getParentOp())
      dependents.push_back(user);
}

/// Appends all that `getNext` leads to in the root, each op after those that it
/// leads to.
static Error collect(Analyses &analyses, Operation *start,
                     void (*getNext)(Operation *, OperationList &),
                     OperationList &slice) {
  if (Error error = analyses.prepare(start))
    return error;
  DenseSet<Operation *> seen;
  // An op is pushed again, as finished, below those that it leads to.
  SmallVector<std::pair<Operation *, bool>> pending = {{start, false}};
  while (!pending.empty()) {
    auto [op, isFinished] = pending.pop_back_val();
    if (isFinished && op != start)
      slice.push_back(op);
    if (isFinished || !seen.insert(op).second)
      continue;
    pending.emplace_back(op, true);
    OperationList next;
    getNext(op, next);
    for (Operation *each : llvm::reverse(next))
      if (analyses.root->isProperAncestor(each))
        pending.emplace_back(each, false);
  }
  return nullptr;
}

GraftError graftAnalysesGetBackwardSlice(GraftAnalyses analyses,
                                         MlirOperation op,
                                         GraftOperationList slice) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(slice.ptr);
  return release(
      collect(*unwrap(analyses), unwrap(op), getSources, *unwrap(slice)));
}

GraftError graftAnalysesGetForwardSlice(GraftAnalyses analyses,
                                        MlirOperation op,
                                        GraftOperationList slice) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(slice.ptr);
  OperationList found;
  Error error = collect(*unwrap(analyses), unwrap(op), getDependents, found);
  llvm::append_range(*unwrap(slice), llvm::reverse(found));
  return release(std::move(error));
}
