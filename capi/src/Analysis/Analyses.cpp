// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis/Analyses.h"
#include "Analysis/Aliases.h"
#include "Analysis/Liveness.h"
#include "Analysis/StockFlow.h"
#include "Runtime/Failure.h"
#include "Runtime/Nesting.h"
#include "Runtime/Reach.h"
#include "Runtime/Trust.h"
#include "mlir/IR/Dominance.h"

using namespace graft;

AnalysisManager Analyses::getManager() {
  return passCache && passCache->manager ? *passCache->manager
                                         : AnalysisManager(ownCache);
}

Error Analyses::update() {
  if (Error error = watch.check("these analyses"))
    return error;
  if (RewriteScope::isConverting(root))
    return makeError(GraftErrorStale,
                     "IR cannot be analysed in a conversion, which keeps the "
                     "ops that it has replaced until it ends");
  if (Watch::Changes changes = watch.takeChanges()) {
    AnalysisManager::PreservedAnalyses kept;
    if (!(changes & Watch::ChangedStructure))
      kept.preserve<DominanceInfo, PostDominanceInfo>();
    getManager().invalidate(kept);
  }
  if (passCache)
    passCache->validAt = getNumChangesOnThread();
  return nullptr;
}

/// The verifier of the root does not see an op outside that branches into it.
static Error checkEntrances(Operation *root) {
  bool isSound = true;
  if (hasSuspects())
    root->walk([&](Block *block) {
      for (Operation *branch : block->getUsers())
        isSound &= branch->getParentRegion() == block->getParent();
    });
  return isSound ? nullptr
                 : makeError(GraftErrorInvalidIR,
                             "an op outside '{0}' branches into it",
                             root->getName());
}

Error Analyses::compute(function_ref<void()> work) {
  // Other threads may be changing what lies outside a pass's op.
  Error error = checkPassReach(root);
  if (!error)
    error = checkNestingToRewrite(root);
  if (!error)
    error = verifyChangesIn(root);
  if (!error)
    error = checkEntrances(root);
  if (error)
    return error;
  FailureScope scope(root->getContext());
  work();
  if (scope.hasFailed())
    getManager().clear();
  return adopt(scope.take());
}

void Analyses::invalidate() {
  // All that watches this IR hears of it, and so does the cache of a pass.
  if (!watch.check("these analyses"))
    tellWatches(root);
}

void Analyses::preserve() {
  if (passCache && !update())
    passCache->preserved = {
        TypeID::get<DominanceInfo>(),  TypeID::get<PostDominanceInfo>(),
        TypeID::get<RegionLiveness>(), TypeID::get<mlir::Liveness>(),
        TypeID::get<BufferAliases>(),  TypeID::get<CallAnalysis>(),
        TypeID::get<ConstantFlow>(),   TypeID::get<RangeFlow>()};
}

Error Analyses::checkIsolated() const {
  if (root->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return nullptr;
  return makeError(GraftErrorUnsupported,
                   "data flow needs a root that is IsolatedFromAbove, unlike "
                   "'{0}'",
                   root->getName());
}

static Error checkHolder(Operation *root, Operation *holder, StringRef noun) {
  return holder && root->isAncestor(holder)
             ? nullptr
             : invalidArgument("the {0} is not in the '{1}' that is analysed",
                               noun, root->getName());
}

Error Analyses::checkWithin(Operation *root, Operation *op) {
  return checkHolder(root, op, "op");
}

Error Analyses::checkWithin(Operation *root, Block *block) {
  return checkHolder(root, block->getParentOp(), "block");
}

Error Analyses::checkWithin(Operation *root, Value value) {
  Block *block = value.getParentBlock();
  return checkHolder(root, block ? block->getParentOp() : nullptr, "value");
}

GraftError graftAnalysesCreate(MlirOperation root, GraftAnalyses *analyses) {
  GRAFT_REQUIRE(root.ptr);
  GRAFT_REQUIRE(analyses);
  *analyses = wrap(new Analyses(unwrap(root)));
  return graftSuccess();
}

void graftAnalysesDestroy(GraftAnalyses analyses) { delete unwrap(analyses); }

void graftAnalysesInvalidate(GraftAnalyses analyses) {
  if (analyses.ptr)
    unwrap(analyses)->invalidate();
}

void graftAnalysesPreserve(GraftAnalyses analyses) {
  if (analyses.ptr)
    unwrap(analyses)->preserve();
}
