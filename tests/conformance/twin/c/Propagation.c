// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Constant propagation on DataFlow.h. A fact is the address of an attribute.

#include "Twin.h"

enum { Varying = 1 };

static intptr_t toFact(MlirAttribute constant) {
  return constant.ptr ? (intptr_t)constant.ptr : Varying;
}

static MlirAttribute toConstant(intptr_t fact) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return (MlirAttribute){fact == Varying ? NULL : (const void *)fact};
}

static GraftError join(void *data, intptr_t known, intptr_t added,
                       intptr_t *joined) {
  *joined = Varying;
  return graftSuccess();
}

static GraftError getUnknown(void *data, MlirValue value, intptr_t *fact) {
  *fact = Varying;
  return graftSuccess();
}

static GraftError evaluate(void *data, MlirOperation op,
                           GraftTransfer transfer) {
  GraftAttributeList constants = graftAttributeListCreate();
  GraftAttributeList folded = graftAttributeListCreate();
  GraftValueList forwarded = graftValueListCreate();
  for (intptr_t index = 0; index < graftTransferGetNumInputs(transfer); ++index)
    graftAttributeListAppend(
        constants, toConstant(graftTransferGetInput(transfer, index)));
  GraftError error = graftOperationEvaluate(op, constants, folded, forwarded);
  for (intptr_t index = 0; index < graftValueListGetSize(forwarded); ++index) {
    MlirValue same = graftValueListGet(forwarded, index);
    graftTransferSetOutput(transfer, index,
                           same.ptr
                               ? graftTransferGetFact(transfer, same)
                               : toFact(graftAttributeListGet(folded, index)));
  }
  graftValueListDestroy(forwarded);
  graftAttributeListDestroy(folded);
  graftAttributeListDestroy(constants);
  return error;
}

/// The values that are constant, in the order of the program.
typedef struct Findings {
  GraftDataFlow flow;
  GraftValueList values;
  GraftAttributeList constants;
} Findings;

static GraftError note(const Findings *findings, MlirValue value) {
  intptr_t fact = 0;
  TRY(graftDataFlowGetFact(findings->flow, value, &fact));
  if (toConstant(fact).ptr && !graftValueGetConstant(value).ptr) {
    graftValueListAppend(findings->values, value);
    graftAttributeListAppend(findings->constants, toConstant(fact));
  }
  return graftSuccess();
}

static GraftError collect(const Findings *findings, MlirOperation holder) {
  for (intptr_t index = 0; index < mlirOperationGetNumRegions(holder); ++index)
    for (MlirBlock block =
             mlirRegionGetFirstBlock(mlirOperationGetRegion(holder, index));
         block.ptr; block = mlirBlockGetNextInRegion(block)) {
      for (intptr_t each = 0; each < mlirBlockGetNumArguments(block); ++each)
        TRY(note(findings, mlirBlockGetArgument(block, each)));
      for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr;
           op = mlirOperationGetNextInBlock(op)) {
        // What it holds comes first, as it may be erased with the op.
        TRY(collect(findings, op));
        for (intptr_t each = 0; each < mlirOperationGetNumResults(op); ++each)
          TRY(note(findings, mlirOperationGetResult(op, each)));
      }
    }
  return graftSuccess();
}

static GraftError replaceAll(const Findings *findings,
                             MlirRewriterBase rewriter) {
  MlirOperation previous = {NULL};
  intptr_t numReplaced = 0;
  for (intptr_t index = 0; index < graftValueListGetSize(findings->values);
       ++index) {
    MlirValue value = graftValueListGet(findings->values, index);
    MlirOperation op = mlirValueIsAOpResult(value) ? mlirOpResultGetOwner(value)
                                                   : (MlirOperation){NULL};
    if (op.ptr)
      mlirRewriterBaseSetInsertionPointBefore(rewriter, op);
    else
      mlirRewriterBaseSetInsertionPointToStart(
          rewriter, mlirBlockArgumentGetOwner(value));
    MlirValue constant;
    TRY(graftBuildConstantLike(
        rewriter, value, graftAttributeListGet(findings->constants, index),
        &constant));
    if (!constant.ptr)
      continue;
    TRY(graftRewriterReplaceAllUses(rewriter, value, constant));
    numReplaced = op.ptr == previous.ptr ? numReplaced + 1 : 1;
    previous = op;
    bool isDead = false;
    if (op.ptr && numReplaced == mlirOperationGetNumResults(op))
      TRY(graftOperationWouldBeTriviallyDead(op, &isDead));
    if (isDead) {
      TRY(graftRewriterEraseOp(rewriter, op));
      previous.ptr = NULL;
    }
  }
  return graftSuccess();
}

static GraftError propagate(void *data, MlirOperation root,
                            MlirRewriterBase rewriter, GraftPassOptions options,
                            GraftVerdict verdict) {
  static const GraftDataFlowModel model = {.structSize = sizeof model,
                                           .join = join,
                                           .getUnknown = getUnknown,
                                           .transfer = evaluate};
  GraftAnalyses analyses;
  TRY(graftAnalysesCreate(root, &analyses));
  Findings findings = {
      {NULL}, graftValueListCreate(), graftAttributeListCreate()};
  GraftError error = graftDataFlowSolve(analyses, GraftFlowSparseForward, 0,
                                        &model, &findings.flow);
  if (graftErrorIsNull(error))
    error = collect(&findings, root);
  if (graftErrorIsNull(error))
    error = replaceAll(&findings, rewriter);
  graftAttributeListDestroy(findings.constants);
  graftValueListDestroy(findings.values);
  graftDataFlowDestroy(findings.flow);
  graftAnalysesDestroy(analyses);
  return error;
}

GraftPass twinCreatePropagationPass(void) {
  return graftPassCreate(STR("twin-propagate-constants"),
                         STR("Does what sccp does"),
                         &(GraftPassModel){.structSize = sizeof(GraftPassModel),
                                           .run = propagate});
}
