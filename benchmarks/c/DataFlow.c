// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The workload `dataflow`. A fact is one more than the number of low bits that
// are known to be zero.

#include "Bench.h"

static bool isNamed(MlirOperation op, MlirStringRef name) {
  return mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), name);
}

static intptr_t least(intptr_t lhs, intptr_t rhs) {
  return lhs < rhs ? lhs : rhs;
}

static GraftError join(void *data, intptr_t known, intptr_t added,
                       intptr_t *joined) {
  *joined = least(known, added);
  return graftSuccess();
}

static GraftError getUnknown(void *data, MlirValue value, intptr_t *fact) {
  *fact = 1;
  return graftSuccess();
}

static GraftError countZeros(void *data, MlirOperation op,
                             GraftTransfer transfer) {
  int64_t number = 0;
  if (isNamed(op, STR("bench.add")))
    graftTransferSetOutput(transfer, 0,
                           least(graftTransferGetInput(transfer, 0),
                                 graftTransferGetInput(transfer, 1)));
  else if (isNamed(op, STR("bench.constant")) &&
           graftAttributeGetInt(graftOperationGetAttribute(op, STR("value")),
                                &number))
    graftTransferSetOutput(transfer, 0,
                           1 + (number ? __builtin_ctzll(number) : 64));
  return graftSuccess();
}

typedef struct Tally {
  GraftDataFlow flow;
  GraftError error;
  int64_t zeros;
} Tally;

static MlirWalkResult addUp(MlirOperation op, void *data) {
  Tally *tally = data;
  intptr_t fact = 0;
  if (isNamed(op, STR("bench.add")))
    tally->error =
        graftDataFlowGetFact(tally->flow, mlirOperationGetResult(op, 0), &fact);
  tally->zeros += fact ? fact - 1 : 0;
  return graftErrorIsNull(tally->error) ? MlirWalkResultAdvance
                                        : MlirWalkResultInterrupt;
}

static GraftError analyse(void *data, MlirOperation root,
                          MlirRewriterBase rewriter, GraftPassOptions options,
                          GraftVerdict verdict) {
  GraftAnalyses analyses;
  Tally tally = {.error = graftAnalysesCreate(root, &analyses)};
  if (graftErrorIsNull(tally.error))
    tally.error = graftDataFlowSolve(analyses, GraftFlowSparseForward, 0,
                                     MODEL(GraftDataFlowModel, .join = join,
                                           .getUnknown = getUnknown,
                                           .transfer = countZeros),
                                     &tally.flow);
  if (graftErrorIsNull(tally.error))
    mlirOperationWalk(root, addUp, &tally, MlirWalkPostOrder);
  graftDataFlowDestroy(tally.flow);
  graftAnalysesDestroy(analyses);
  if (!graftErrorIsNull(tally.error))
    return tally.error;
  MlirType i64 = mlirIntegerTypeGet(mlirOperationGetContext(root), 64);
  return graftRewriterSetAttribute(rewriter, root, STR("bench.zeros"),
                                   mlirIntegerAttrGet(i64, tally.zeros));
}

GraftPass createDataFlowPass(void) {
  return graftPassCreate(STR("bench-dataflow"),
                         STR("Counts low bits that are zero"),
                         MODEL(GraftPassModel, .run = analyse));
}
