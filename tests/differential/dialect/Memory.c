// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Ops on memrefs.

#include "Dialect.h"

static void addEffect(GraftOpDefinition op, GraftEffectKind kind,
                      MlirStringRef target) {
  graftOpDefinitionAddEffect(op, kind, target, graftResourceGetDefault());
}

/// An access is still declared truly if it does not say to what.
static void offerAccess(GraftOpDefinition op, GraftEffectKind kind) {
  if (holds("Effects"))
    addEffect(op, kind, holds("Effects.target") ? STR("buffer") : STR(""));
}

static GraftError getSlots(void *data, MlirOperation op,
                           GraftMemorySlots slots) {
  MlirValue buffer = mlirOperationGetResult(op, 0);
  MlirType type = mlirValueGetType(buffer);
  if (mlirShapedTypeGetRank(type) == 0)
    graftMemorySlotsAdd(slots, buffer, mlirShapedTypeGetElementType(type));
  return graftSuccess();
}

static bool accesses(MlirOperation op, GraftMemorySlot slot) {
  return mlirValueEqual(graftOperationGetOperand(op, STR("buffer")),
                        graftMemorySlotGetPointer(slot));
}

static GraftError getAccess(void *data, MlirOperation op, GraftMemorySlot slot,
                            bool *loads, bool *stores) {
  *(mlirOperationGetNumResults(op) == 1 ? loads : stores) = accesses(op, slot);
  return graftSuccess();
}

static GraftError getStored(void *data, MlirOperation op,
                            GraftPromotion promotion, MlirRewriterBase builder,
                            MlirValue *value) {
  *value = graftOperationGetOperand(op, STR("value"));
  return graftSuccess();
}

static GraftError canRemoveUses(void *data, MlirOperation op,
                                GraftPromotion promotion, bool *removable) {
  *removable = accesses(op, graftPromotionGetSlot(promotion));
  return graftSuccess();
}

static GraftError checkIndex(void *data, MlirOperation op,
                             MlirRewriterBase builder,
                             GraftRuntimeChecks checks) {
  enum { UnsignedLess = 6 };
  MlirValue buffer = graftOperationGetOperand(op, STR("buffer"));
  MlirValue index = graftOperationGetOperand(op, STR("indices")), size;
  if (mlirValueIsNull(index) || !mlirTypeIsAMemRef(mlirValueGetType(buffer)))
    return graftSuccess();
  TRY(graftBuildDim(builder, mlirOperationGetLocation(op), buffer, 0, &size));
  return addComparisonCheck(checks, builder, op, UnsignedLess, index, size);
}

static GraftError acceptAnySpace(void *data, MlirOperation op, intptr_t operand,
                                 MlirValue source, bool *accepts) {
  *accepts = true;
  return graftSuccess();
}

static void offerAnySpace(GraftOpDefinition op) {
  if (holds("SpaceConsumer"))
    graftOpDefinitionAddMemorySpaceCastConsumer(
        op, MODEL(GraftMemorySpaceCastConsumerModel,
                  .acceptsSource = acceptAnySpace));
}

static void addAccess(GraftOpDefinition op, GraftEffectKind kind) {
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  graftOpDefinitionAddVariadicOperand(op, STR("indices"), ANY);
  offerAccess(op, kind);
  offerAnySpace(op);
  if (holds("RuntimeVerifiable"))
    graftOpDefinitionAddRuntimeVerifiable(
        op, MODEL(GraftRuntimeVerifiableModel, .generate = checkIndex));
  if (holds("Promotable"))
    graftOpDefinitionAddPromotableAccess(
        op, MODEL(GraftPromotableAccessModel, .getAccess = getAccess,
                  .getStored = getStored, .canRemoveUses = canRemoveUses));
}

static GraftOpDefinition startProducer(GraftDialect dialect, const char *name) {
  GraftOpDefinition op = startOp(dialect, name);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  return op;
}

static void addAllocations(GraftDialect dialect) {
  GraftOpDefinition op = startProducer(dialect, "alloc");
  if (holds("Effects"))
    addEffect(op, GraftEffectAllocate, STR("result"));

  op = startProducer(dialect, "alloca");
  if (holds("Effects"))
    graftOpDefinitionAddEffect(op, GraftEffectAllocate, STR("result"),
                               graftResourceGetAutomaticAllocationScope());
  if (holds("Promotable"))
    graftOpDefinitionAddPromotableAllocation(
        op, MODEL(GraftPromotableAllocationModel, .getSlots = getSlots));

  op = startProducer(dialect, "copy");
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  if (holds("Effects")) {
    addEffect(op, GraftEffectRead, STR("buffer"));
    addEffect(op, GraftEffectAllocate, STR("result"));
    addEffect(op, GraftEffectWrite, STR("result"));
  }
  if (holds("BufferViewFlow"))
    graftOpDefinitionAddBufferViewFlow(op, NULL);
  offerAnySpace(op);

  op = startOp(dialect, "free");
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  if (holds("Effects"))
    addEffect(op, GraftEffectFree, STR("buffer"));
}

static GraftError rebuildView(void *data, MlirOperation op, intptr_t operand,
                              MlirValue source, MlirRewriterBase builder,
                              GraftValueList results) {
  MlirValue view;
  TRY(buildUnary(builder, STR("u.view"), mlirOperationGetLocation(op), source,
                 mlirValueGetType(source), &view));
  graftValueListAppend(results, view);
  return graftSuccess();
}

static GraftError selectOwnership(void *data, MlirOperation op,
                                  MlirValue result,
                                  GraftDeallocator deallocator,
                                  MlirRewriterBase builder,
                                  MlirValue *ownership) {
  MlirValue ifTrue =
      graftDeallocatorGetOwnership(deallocator, mlirOperationGetOperand(op, 1));
  MlirValue ifFalse =
      graftDeallocatorGetOwnership(deallocator, mlirOperationGetOperand(op, 2));
  if (mlirValueIsNull(ifTrue) || mlirValueIsNull(ifFalse))
    return graftSuccess();
  GraftOpState state =
      graftOpStateCreate(STR("arith.select"), mlirOperationGetLocation(op));
  graftOpStateAddOperand(state, mlirOperationGetOperand(op, 0));
  graftOpStateAddOperand(state, ifTrue);
  graftOpStateAddOperand(state, ifFalse);
  return buildValue(state, builder, ownership);
}

static void addAliases(GraftDialect dialect) {
  GraftOpDefinition op = startProducer(dialect, "view");
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  offerPurity(op);
  if (holds("ViewLike"))
    graftOpDefinitionSetViewSource(op, STR("buffer"));
  if (holds("BufferViewFlow"))
    graftOpDefinitionAddMayAlias(op, STR("result"), STR("buffer"));
  if (holds("SpaceConsumer"))
    graftOpDefinitionAddMemorySpaceCastConsumer(
        op, MODEL(GraftMemorySpaceCastConsumerModel, .rebuild = rebuildView));

  op = startBareOp(dialect, "select");
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  graftOpDefinitionAddOperand(op, STR("condition"), ANY);
  graftOpDefinitionAddOperand(op, STR("ifTrue"), ANY);
  graftOpDefinitionAddOperand(op, STR("ifFalse"), ANY);
  offerPurity(op);
  if (holds("BufferViewFlow")) {
    graftOpDefinitionAddMayAlias(op, STR("result"), STR("ifTrue"));
    graftOpDefinitionAddMayAlias(op, STR("result"), STR("ifFalse"));
  }
  if (holds("SelectLike"))
    graftOpDefinitionAddSelectLike(op, NULL);
  if (holds("BufferDeallocation"))
    graftOpDefinitionAddBufferDeallocation(
        op, MODEL(GraftBufferDeallocationModel,
                  .materializeOwnership =
                      holds("BufferDeallocation.materialize") ? selectOwnership
                                                              : NULL));
}

static GraftError locateFirstDimension(void *data, MlirOperation op,
                                       intptr_t *shaped,
                                       GraftIndexList dimension) {
  graftIndexListAppendConstant(dimension, 0);
  return graftSuccess();
}

static void addLength(GraftDialect dialect) {
  GraftOpDefinition op = startProducer(dialect, "length");
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  offerPurity(op);
  offerAnySpace(op);
  if (holds("ShapedDim"))
    graftOpDefinitionAddShapedDim(
        op,
        MODEL(GraftShapedDimModel, .locateDimension = locateFirstDimension));
}

void addMemoryOps(GraftDialect dialect) {
  addAllocations(dialect);
  addAliases(dialect);
  addLength(dialect);
  addAccess(startProducer(dialect, "load"), GraftEffectRead);
  GraftOpDefinition store = startOp(dialect, "store");
  graftOpDefinitionAddOperand(store, STR("value"), ANY);
  addAccess(store, GraftEffectWrite);
}
