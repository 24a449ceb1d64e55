// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The workload `interface`.

#include "Bench.h"

typedef struct Costs {
  GraftInterface costed;
  int64_t total;
  GraftError error;
} Costs;

/// Asks the op for its cost, often enough that the walk does not count.
static MlirWalkResult addCost(MlirOperation op, void *data) {
  enum { Repeats = 256 };
  Costs *costs = data;
  for (int round = 0; round < Repeats; ++round) {
    const CostedModel *model =
        (const CostedModel *)graftOperationGetImplementation(op, costs->costed);
    if (!model)
      continue;
    intptr_t cycles;
    GraftError error = model->getCycles(model->userData, op, &cycles);
    if (!graftErrorIsNull(error)) {
      costs->error = error;
      return MlirWalkResultInterrupt;
    }
    costs->total += cycles;
  }
  return MlirWalkResultAdvance;
}

static GraftError sumCosts(void *data, MlirOperation op,
                           MlirRewriterBase rewriter, GraftPassOptions options,
                           GraftVerdict verdict) {
  Costs costs = {graftInterfaceGet(STR("bench.Costed"))};
  mlirOperationWalk(op, addCost, &costs, MlirWalkPostOrder);
  if (!graftErrorIsNull(costs.error))
    return costs.error;
  MlirType i64 = mlirIntegerTypeGet(mlirOperationGetContext(op), 64);
  return graftRewriterSetAttribute(rewriter, op, STR("bench.cycles"),
                                   mlirIntegerAttrGet(i64, costs.total));
}

GraftPass createCostPass(void) {
  return graftPassCreate(STR("bench-cost"), STR("Sums the ops' costs"),
                         MODEL(GraftPassModel, .run = sumCosts));
}
