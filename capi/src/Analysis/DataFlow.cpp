// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Solving a user's analysis, and reading what it has found.

#include "Analysis/Analyses.h"
#include "Analysis/Facts.h"
#include "Analysis/StockFlow.h"
#include "Runtime/Failure.h"
#include "Runtime/Freeze.h"

using namespace graft;

namespace {
/// What a `GraftDataFlow` points to.
struct DataFlow {
  DataFlow(Operation *root, GraftFlowKind kind, Facts facts)
      : root(root), isSparse(kind == GraftFlowSparseForward ||
                             kind == GraftFlowSparseBackward),
        watch(root), facts(std::move(facts)),
        solver(DataFlowConfig().setInterprocedural(false)) {}

  template <typename Subject>
  Error prepare(Subject subject, bool needsSparse) const {
    if (Error error = watch.check("this data flow"))
      return error;
    if (watch.hasChanged())
      return makeError(GraftErrorStale,
                       "the IR has changed since this data flow was solved; "
                       "read all facts first, or solve it again");
    if (needsSparse != isSparse)
      return makeError(GraftErrorUnsupported,
                       isSparse ? "a sparse analysis has facts of values alone"
                                : "a dense analysis has no facts of values");
    return Analyses::checkWithin(root, subject);
  }

  Operation *root;
  bool isSparse;
  Watch watch;
  Facts facts;
  DataFlowSolver solver;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftDataFlow, DataFlow)

static Error solve(Analyses &analyses, GraftFlowKind kind, intptr_t maxChanges,
                   const Model<GraftDataFlowModel> &model,
                   GraftDataFlow &solved) {
  constexpr size_t defaultMaxChanges = 4096;
  if (!model->join || !model->getUnknown || !model->transfer)
    return invalidDefinition("a data-flow analysis needs the callbacks 'join', "
                             "'getUnknown' and 'transfer'");
  if (kind < GraftFlowSparseForward || kind > GraftFlowDenseBackward)
    return invalidArgument("unknown kind of data flow {0}", kind);
  if (maxChanges < 0)
    return invalidArgument("a fact cannot change {0} times", maxChanges);
  ConstantFlow *cached = nullptr;
  Error error = analyses.prepare();
  if (!error)
    error = analyses.checkIsolated();
  if (!error)
    error = analyses.get(cached);
  if (error)
    return error;

  ConstantFlow stock = *cached;
  Operation *root = analyses.root;
  auto flow = std::make_unique<DataFlow>(
      root, kind,
      Facts(model, maxChanges ? maxChanges : defaultMaxChanges, root));
  loadReachability(flow->solver, stock);
  FailureScope scope(root->getContext());
  Freeze freeze(root, "a data-flow analysis");
  (flow->isSparse ? solveSparseFlow : solveDenseFlow)(
      flow->solver, root,
      kind == GraftFlowSparseForward || kind == GraftFlowDenseForward,
      flow->facts, *stock.graph);
  if (!scope.hasFailed())
    solved = wrap(flow.release());
  return adopt(scope.take());
}

GraftError graftDataFlowSolve(GraftAnalyses analyses, GraftFlowKind kind,
                              intptr_t maxChanges,
                              const GraftDataFlowModel *model,
                              GraftDataFlow *flow) {
  Model<GraftDataFlowModel> adopted;
  Error error = adoptModel(model, adopted);
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(flow);
  *flow = {nullptr};
  return release(
      error ? std::move(error)
            : solve(*unwrap(analyses), kind, maxChanges, adopted, *flow));
}

void graftDataFlowDestroy(GraftDataFlow flow) { delete unwrap(flow); }

GraftError graftDataFlowGetFact(GraftDataFlow flow, MlirValue value,
                                intptr_t *fact) {
  GRAFT_REQUIRE(flow.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(fact);
  DataFlow &self = *unwrap(flow);
  Error error = self.prepare(unwrap(value), /*needsSparse=*/true);
  *fact = error ? 0 : self.facts.ofValues.read(unwrap(value));
  return release(std::move(error));
}

GraftError graftDataFlowGetFactBefore(GraftDataFlow flow, MlirOperation op,
                                      intptr_t *fact) {
  GRAFT_REQUIRE(flow.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(fact);
  DataFlow &self = *unwrap(flow);
  Error error = self.prepare(unwrap(op), /*needsSparse=*/false);
  *fact = error ? 0
                : self.facts.atPoints.read(
                      self.solver.getProgramPointBefore(unwrap(op)));
  return release(std::move(error));
}

GraftError graftDataFlowGetFactAfter(GraftDataFlow flow, MlirOperation op,
                                     intptr_t *fact) {
  GRAFT_REQUIRE(flow.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(fact);
  DataFlow &self = *unwrap(flow);
  Error error = self.prepare(unwrap(op), /*needsSparse=*/false);
  *fact = error ? 0
                : self.facts.atPoints.read(
                      self.solver.getProgramPointAfter(unwrap(op)));
  return release(std::move(error));
}
