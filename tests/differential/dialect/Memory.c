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

static void addAccess(GraftOpDefinition op, GraftEffectKind kind) {
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  graftOpDefinitionAddVariadicOperand(op, STR("indices"), ANY);
  offerAccess(op, kind);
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

  op = startOp(dialect, "free");
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  if (holds("Effects"))
    addEffect(op, GraftEffectFree, STR("buffer"));
}

static void addAliases(GraftDialect dialect) {
  GraftOpDefinition op = startProducer(dialect, "view");
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  offerPurity(op);
  if (holds("ViewLike"))
    graftOpDefinitionSetViewSource(op, STR("buffer"));
  if (holds("BufferViewFlow"))
    graftOpDefinitionAddMayAlias(op, STR("result"), STR("buffer"));

  op = startProducer(dialect, "select");
  graftOpDefinitionAddOperand(op, STR("condition"), ANY);
  graftOpDefinitionAddOperand(op, STR("ifTrue"), ANY);
  graftOpDefinitionAddOperand(op, STR("ifFalse"), ANY);
  offerPurity(op);
  if (holds("BufferViewFlow")) {
    graftOpDefinitionAddMayAlias(op, STR("result"), STR("ifTrue"));
    graftOpDefinitionAddMayAlias(op, STR("result"), STR("ifFalse"));
  }
}

void addMemoryOps(GraftDialect dialect) {
  addAllocations(dialect);
  addAliases(dialect);
  addAccess(startProducer(dialect, "load"), GraftEffectRead);
  GraftOpDefinition store = startOp(dialect, "store");
  graftOpDefinitionAddOperand(store, STR("value"), ANY);
  addAccess(store, GraftEffectWrite);
}
