// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis/Liveness.h"
#include "Analysis/Analyses.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace graft;

RegionLiveness::RegionLiveness(Operation *root, AnalysisManager &manager)
    : root(root), stock(manager.getAnalysis<Liveness>()) {
  auto number = [&](ValueRange values) {
    for (Value value : values)
      positions.try_emplace(value, positions.size());
  };
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != root && op == &op->getBlock()->front())
      number(op->getBlock()->getArguments());
    number(op->getResults());
  });
}

bool RegionLiveness::isLiveThrough(Value value, Operation *holder) const {
  Operation *outermost =
      value.getParentRegion()->findAncestorOpInRegion(*holder);
  if (!outermost || value.getDefiningOp() == outermost)
    return false;
  return !stock.isDeadAfter(value, outermost) ||
         llvm::any_of(value.getUsers(), [&](Operation *user) {
           return outermost->isProperAncestor(user);
         });
}

void RegionLiveness::append(const Liveness::ValueSetT &own, Block *block,
                            ValueList &values) const {
  Liveness::ValueSetT live = own;
  for (Operation *holder = block->getParentOp();
       holder != root && !holder->hasTrait<OpTrait::IsIsolatedFromAbove>();
       holder = holder->getParentOp())
    for (Value value :
         stock.getLiveness(holder->getBlock())->currentlyLiveValues(holder))
      if (positions.contains(value) && isLiveThrough(value, holder))
        live.insert(value);
  // Those from outside the root have no position.
  ValueList sorted = llvm::filter_to_vector<4>(
      live, [&](Value value) { return positions.contains(value); });
  llvm::sort(sorted, [&](Value lhs, Value rhs) {
    return positions.lookup(lhs) < positions.lookup(rhs);
  });
  values.append(sorted);
}

void RegionLiveness::getLiveIn(Block *block, ValueList &values) const {
  append(stock.getLiveIn(block), block, values);
}

void RegionLiveness::getLiveOut(Block *block, ValueList &values) const {
  append(stock.getLiveOut(block), block, values);
}

bool RegionLiveness::isDeadAfter(Value value, Operation *op) const {
  Region *home = value.getParentRegion();
  if (op->getParentRegion() == home)
    // In a graph region a use may stand anywhere.
    return mayHaveSSADominance(*home) ? stock.isDeadAfter(value, op)
                                      : value.use_empty();
  Operation *outermost = home->findAncestorOpInRegion(*op);
  if (outermost && outermost == value.getDefiningOp())
    return value.use_empty();
  return !outermost || !isLiveThrough(value, outermost);
}

GraftError graftAnalysesGetLiveIn(GraftAnalyses analyses, MlirBlock block,
                                  GraftValueList values) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(values.ptr);
  return ask<RegionLiveness>(
      analyses,
      [&](RegionLiveness &liveness) {
        liveness.getLiveIn(unwrap(block), *unwrap(values));
      },
      unwrap(block));
}

GraftError graftAnalysesGetLiveOut(GraftAnalyses analyses, MlirBlock block,
                                   GraftValueList values) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(values.ptr);
  return ask<RegionLiveness>(
      analyses,
      [&](RegionLiveness &liveness) {
        liveness.getLiveOut(unwrap(block), *unwrap(values));
      },
      unwrap(block));
}

GraftError graftAnalysesIsDeadAfter(GraftAnalyses analyses, MlirValue value,
                                    MlirOperation op, bool *answer) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(answer);
  return ask<RegionLiveness>(
      analyses,
      [&](RegionLiveness &liveness) {
        *answer = liveness.isDeadAfter(unwrap(value), unwrap(op));
      },
      unwrap(value), unwrap(op));
}
