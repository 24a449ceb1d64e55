// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Ops on tensors. Each can be bufferized, and says more or less about how.

#include "Dialect.h"

/// Starts an op with the same operands, but with buffers for tensors. It is
/// the `stock` one if the buffer is a memref.
static GraftError startOnBuffers(MlirStringRef stock, MlirStringRef own,
                                 MlirOperation op, GraftBufferizer bufferizer,
                                 GraftOpState *state, MlirValue *buffer) {
  MlirValue tensor = graftOperationGetOperand(op, STR("tensor"));
  TRY(graftBufferizerGetBuffer(bufferizer, tensor, buffer));
  MlirStringRef name =
      mlirTypeIsAMemRef(mlirValueGetType(*buffer)) ? stock : own;
  *state = graftOpStateCreate(name, mlirOperationGetLocation(op));
  for (intptr_t index = 0; index < mlirOperationGetNumOperands(op); ++index) {
    MlirValue operand = mlirOperationGetOperand(op, index);
    graftOpStateAddOperand(*state,
                           mlirValueEqual(operand, tensor) ? *buffer : operand);
  }
  return graftSuccess();
}

static GraftError bufferizeInsert(void *data, MlirOperation op,
                                  GraftBufferizer bufferizer,
                                  MlirRewriterBase rewriter,
                                  GraftValueList results,
                                  GraftVerdict verdict) {
  GraftOpState state;
  MlirValue buffer;
  TRY(startOnBuffers(STR("memref.store"), STR("u.store"), op, bufferizer,
                     &state, &buffer));
  graftValueListAppend(results, buffer);
  return graftOpStateBuild(state, rewriter, NULL);
}

static GraftError bufferizeExtract(void *data, MlirOperation op,
                                   GraftBufferizer bufferizer,
                                   MlirRewriterBase rewriter,
                                   GraftValueList results,
                                   GraftVerdict verdict) {
  GraftOpState state;
  MlirValue buffer, element;
  TRY(startOnBuffers(STR("memref.load"), STR("u.load"), op, bufferizer, &state,
                     &buffer));
  graftOpStateAddResult(state, mlirValueGetType(mlirOperationGetResult(op, 0)));
  TRY(buildValue(state, rewriter, &element));
  graftValueListAppend(results, element);
  return graftSuccess();
}

static GraftError bufferizeView(void *data, MlirOperation op,
                                GraftBufferizer bufferizer,
                                MlirRewriterBase rewriter,
                                GraftValueList results, GraftVerdict verdict) {
  MlirValue buffer;
  TRY(graftBufferizerGetBuffer(bufferizer, mlirOperationGetOperand(op, 0),
                               &buffer));
  graftValueListAppend(results, buffer);
  return graftSuccess();
}

/// Each op that gives its operand's buffer gives its layout too.
static GraftError getOperandType(void *data, MlirOperation op, MlirValue value,
                                 GraftBufferizer bufferizer, MlirType *type) {
  return graftBufferizerGetBufferType(
      bufferizer, graftOperationGetOperand(op, STR("tensor")), type);
}

static GraftError bufferizeYield(void *data, MlirOperation op,
                                 GraftBufferizer bufferizer,
                                 MlirRewriterBase rewriter,
                                 GraftValueList results, GraftVerdict verdict) {
  GraftOpState state;
  MlirValue buffer;
  TRY(startOnBuffers(STR("u.tensor_yield"), STR("u.tensor_yield"), op,
                     bufferizer, &state, &buffer));
  return graftOpStateBuild(state, rewriter, NULL);
}

/// Its terminator has been bufferized already.
static GraftError bufferizeScope(void *data, MlirOperation op,
                                 GraftBufferizer bufferizer,
                                 MlirRewriterBase rewriter,
                                 GraftValueList results, GraftVerdict verdict) {
  MlirRegion body = mlirOperationGetRegion(op, 0);
  MlirOperation yield = mlirBlockGetTerminator(mlirRegionGetFirstBlock(body));
  GraftOpState state =
      graftOpStateCreate(STR("u.tensor_scope"), mlirOperationGetLocation(op));
  graftOpStateAddResult(state,
                        mlirValueGetType(mlirOperationGetOperand(yield, 0)));
  MlirValue buffer;
  TRY(buildValue(state, rewriter, &buffer));
  graftValueListAppend(results, buffer);
  return graftRewriterMoveRegion(
      rewriter, body, mlirOperationGetRegion(mlirOpResultGetOwner(buffer), 0));
}

static GraftError refuseTensors(void *data, MlirOperation op,
                                GraftBufferizer bufferizer,
                                MlirRewriterBase rewriter,
                                GraftValueList results, GraftVerdict verdict) {
  graftVerdictReject(verdict, STR("may capture tensors, but not carry them"));
  return graftSuccess();
}

static GraftError describeInsert(void *data, MlirOperation op, intptr_t operand,
                                 GraftBufferUse use) {
  graftBufferUseSetWrites(use, true);
  graftBufferUseAddAlias(use, mlirOperationGetResult(op, 0), true, true);
  return graftSuccess();
}

GraftError describeReadOperand(void *data, MlirOperation op, intptr_t operand,
                               GraftBufferUse use) {
  graftBufferUseSetReads(use, true);
  return graftSuccess();
}

static GraftError describeView(void *data, MlirOperation op, intptr_t operand,
                               GraftBufferUse use) {
  graftBufferUseSetReads(use, false);
  graftBufferUseAddAlias(use, mlirOperationGetResult(op, 0), true, true);
  return graftSuccess();
}

static GraftError describeYield(void *data, MlirOperation op, intptr_t operand,
                                GraftBufferUse use) {
  MlirOperation scope = mlirOperationGetParentOperation(op);
  graftBufferUseAddAlias(use, mlirOperationGetResult(scope, 0), true, true);
  return graftSuccess();
}

GraftError describeSharedResult(void *data, MlirOperation op, MlirValue value,
                                bool *allocates, bool *isWritable) {
  *allocates = false;
  *isWritable = true;
  return graftSuccess();
}

void addBufferizable(GraftOpDefinition op, GraftBufferizableModel *model) {
  if (model->describeOperand && !holds("describeOperand"))
    model->describeOperand = NULL;
  if (model->describeValue && !holds("describeValue"))
    model->describeValue = NULL;
  graftOpDefinitionAddBufferizable(op, model);
}

void offerBufferizableRegions(GraftOpDefinition op) {
  if (holds("Bufferizable"))
    addBufferizable(op,
                    MODEL(GraftBufferizableModel, .bufferize = refuseTensors));
}

static void addAccesses(GraftDialect dialect) {
  GraftOpDefinition op = startOp(dialect, "insert");
  graftOpDefinitionAddOperand(op, STR("value"), ANY);
  graftOpDefinitionAddOperand(op, STR("tensor"), ANY);
  graftOpDefinitionAddOperand(op, STR("index"), ANY);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  offerPurity(op);
  if (holds("Destination"))
    graftOpDefinitionSetDestination(op, STR("tensor"));
  addBufferizable(op,
                  MODEL(GraftBufferizableModel, .bufferize = bufferizeInsert,
                        .describeOperand = describeInsert,
                        .getBufferType = getOperandType,
                        .describeValue = describeSharedResult));

  op = startOp(dialect, "extract");
  graftOpDefinitionAddOperand(op, STR("tensor"), ANY);
  graftOpDefinitionAddOperand(op, STR("index"), ANY);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  offerPurity(op);
  addBufferizable(op,
                  MODEL(GraftBufferizableModel, .bufferize = bufferizeExtract,
                        .describeOperand = describeReadOperand));

  op = startOp(dialect, "tensor_view");
  graftOpDefinitionAddOperand(op, STR("tensor"), ANY);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  offerPurity(op);
  addBufferizable(op, MODEL(GraftBufferizableModel, .bufferize = bufferizeView,
                            .describeOperand = describeView,
                            .getBufferType = getOperandType,
                            .describeValue = describeSharedResult));
}

static void addScope(GraftDialect dialect) {
  GraftOpDefinition op = startOp(dialect, "tensor_scope");
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddTrait(op, GraftTraitSingleBlock);
  if (holds("RegionExecution"))
    graftOpDefinitionSetRegionExecution(op, STR("body"), GraftRegionRunsOnce);
  if (holds("RegionBranch"))
    graftOpDefinitionAddRegionBranch(
        op, MODEL(GraftRegionBranchModel, .getSuccessors = getScopeEdges));
  addBufferizable(op, MODEL(GraftBufferizableModel, .bufferize = bufferizeScope,
                            .describeValue = describeSharedResult));

  op = startOp(dialect, "tensor_yield");
  graftOpDefinitionAddOperand(op, STR("tensor"), ANY);
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  offerTrait(op, "ReturnLike", GraftTraitReturnLike);
  addBufferizable(op, MODEL(GraftBufferizableModel, .bufferize = bufferizeYield,
                            .describeOperand = describeYield));
}

void addTensorOps(GraftDialect dialect) {
  addAccesses(dialect);
  addScope(dialect);
}
