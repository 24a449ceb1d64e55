// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis/Analyses.h"
#include "Analysis/StockFlow.h"
#include "Support/Lists.h"

using namespace graft;

using Callable = CallGraph::Callable;

static GraftError askCallable(GraftAnalyses analyses, MlirOperation op,
                              function_ref<void(const Callable &)> query) {
  return ask<CallAnalysis>(
      analyses,
      [&](CallAnalysis &calls) -> Error {
        const Callable *callable = calls.graph->findCallable(unwrap(op));
        if (!callable)
          return makeError(GraftErrorUnsupported, "'{0}' is not callable",
                           unwrap(op)->getName());
        query(*callable);
        return nullptr;
      },
      unwrap(op));
}

static void appendCalls(ArrayRef<CallGraph::Call *> calls,
                        GraftOperationList list) {
  for (const CallGraph::Call *call : calls)
    unwrap(list)->push_back(call->op);
}

GraftError graftAnalysesGetCallables(GraftAnalyses analyses,
                                     GraftOperationList callables,
                                     GraftIndexList sizes) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(callables.ptr);
  GRAFT_REQUIRE(sizes.ptr);
  return ask<CallAnalysis>(analyses, [&](CallAnalysis &calls) {
    for (ArrayRef<Callable *> group : calls.graph->groups) {
      for (const Callable *callable : group)
        unwrap(callables)->push_back(callable->op);
      unwrap(sizes)->entries.emplace_back(static_cast<int64_t>(group.size()));
    }
  });
}

GraftError graftAnalysesGetCallee(GraftAnalyses analyses, MlirOperation call,
                                  MlirOperation *callee) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(call.ptr);
  GRAFT_REQUIRE(callee);
  *callee = {nullptr};
  return ask<CallAnalysis>(
      analyses,
      [&](CallAnalysis &calls) -> Error {
        const CallGraph::Call *found = calls.graph->findCall(unwrap(call));
        if (!found)
          return makeError(GraftErrorUnsupported, "'{0}' is no call",
                           unwrap(call)->getName());
        if (found->callee)
          *callee = wrap(found->callee->op);
        return nullptr;
      },
      unwrap(call));
}

GraftError graftAnalysesGetCallsIn(GraftAnalyses analyses,
                                   MlirOperation callable,
                                   GraftOperationList calls) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(callable.ptr);
  GRAFT_REQUIRE(calls.ptr);
  return askCallable(analyses, callable, [&](const Callable &found) {
    appendCalls(found.callsIn, calls);
  });
}

GraftError graftAnalysesGetCallsTo(GraftAnalyses analyses,
                                   MlirOperation callable,
                                   GraftOperationList calls) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(callable.ptr);
  GRAFT_REQUIRE(calls.ptr);
  return askCallable(analyses, callable, [&](const Callable &found) {
    appendCalls(found.callsTo, calls);
  });
}

GraftError graftAnalysesHasUnknownCallers(GraftAnalyses analyses,
                                          MlirOperation callable,
                                          bool *answer) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(callable.ptr);
  GRAFT_REQUIRE(answer);
  return askCallable(analyses, callable, [&](const Callable &found) {
    *answer = found.hasUnknownCallers;
  });
}

GraftError graftAnalysesIsRecursive(GraftAnalyses analyses,
                                    MlirOperation callable, bool *answer) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(callable.ptr);
  GRAFT_REQUIRE(answer);
  return askCallable(analyses, callable, [&](const Callable &found) {
    *answer = found.isRecursive;
  });
}
