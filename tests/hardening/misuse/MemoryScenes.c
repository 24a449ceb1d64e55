// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The callbacks of `mem2reg` and `sroa`.

#include "Scenes.h"

/// The operand is then a slot of its own type, with one element.
#define ON_SLOT .operand = "\"t.allocate\"() : () -> !type"

static GraftError promote(void) { return runPipeline("mem2reg"); }
static GraftError split(void) { return runPipeline("sroa"); }

static GraftMemorySlot addSlot(MlirOperation op, GraftMemorySlots slots) {
  return graftMemorySlotsAdd(slots, mlirOperationGetResult(op, 0), own.type);
}

static GraftError getWholeSlot(void *data, MlirOperation op,
                               GraftMemorySlots slots) {
  addSlot(op, slots);
  return graftSuccess();
}

static GraftError getSplitSlot(void *isVisited, MlirOperation op,
                               GraftMemorySlots slots) {
  GraftMemorySlot slot = addSlot(op, slots);
  graftMemorySlotAddElement(slot, own.attribute, own.type);
  if (isVisited)
    arrive(slot.ptr);
  return graftSuccess();
}

static GraftError buildElement(void *data, MlirOperation op,
                               GraftMemorySlot slot, MlirAttribute key,
                               MlirRewriterBase builder, MlirValue *pointer) {
  return graftBuildConstant(builder, own.location, own.attribute, pointer);
}

static void addAllocation(void) {
  GraftOpDefinition op = addOp("allocate");
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddPromotableAllocation(
      op, MODEL(GraftPromotableAllocationModel, .getSlots = getWholeSlot));
  graftOpDefinitionAddDestructurableAllocation(
      op, MODEL(GraftDestructurableAllocationModel, .getSlots = getSplitSlot,
                .buildElement = buildElement));
}

DEFINE_VISIT(getSlots, GraftMemorySlots)
static void addSlotListing(GraftOpDefinition op) {
  graftOpDefinitionAddPromotableAllocation(
      op, MODEL(GraftPromotableAllocationModel, .getSlots = getSlots));
}
const Scene listingSlots = {addSlotListing, .trigger = promote};

static void addSlotDescription(GraftOpDefinition op) {
  graftOpDefinitionAddDestructurableAllocation(
      op, MODEL(GraftDestructurableAllocationModel, .userData = op.ptr,
                .getSlots = getSplitSlot, .buildElement = buildElement));
}
const Scene describingSlot = {addSlotDescription, .trigger = split};

static GraftError getAccess(void *data, MlirOperation op, GraftMemorySlot slot,
                            bool *loads, bool *stores) {
  *loads = true;
  return graftSuccess();
}
static GraftError canRemove(void *isLate, MlirOperation op,
                            GraftPromotion promotion, bool *removable) {
  *removable = isLate;
  if (!isLate)
    arrive(promotion.ptr);
  return graftSuccess();
}
static GraftError removeUses(void *data, MlirOperation op,
                             GraftPromotion promotion,
                             MlirRewriterBase rewriter, bool *erase) {
  arrive(promotion.ptr);
  return graftRewriterReplaceAllUses(rewriter, own.result, own.index);
}
static void addAccess(GraftOpDefinition op, void *isLate) {
  addAllocation();
  graftOpDefinitionAddPromotableAccess(
      op, MODEL(GraftPromotableAccessModel, .userData = isLate,
                .getAccess = getAccess, .canRemoveUses = canRemove,
                .removeUses = removeUses));
}
static void addEarlyAccess(GraftOpDefinition op) { addAccess(op, NULL); }
static void addLateAccess(GraftOpDefinition op) { addAccess(op, op.ptr); }
const Scene beforePromotion = {addEarlyAccess, .trigger = promote, ON_SLOT};
const Scene promoting = {addLateAccess, .trigger = promote, ON_SLOT};

static GraftError canRewire(void *isLate, MlirOperation op,
                            GraftDestructuring destructuring, bool *rewirable) {
  *rewirable = isLate;
  if (isLate)
    graftDestructuringUseElement(destructuring, own.attribute);
  else
    arrive(destructuring.ptr);
  return graftSuccess();
}
static GraftError rewire(void *data, MlirOperation op,
                         GraftDestructuring destructuring,
                         MlirRewriterBase rewriter, bool *erase) {
  arrive(destructuring.ptr);
  return graftRewriterSetOperand(rewriter, op, 0, own.index);
}
static void addAccessor(GraftOpDefinition op, void *isLate) {
  addAllocation();
  graftOpDefinitionAddDestructurableAccessor(
      op, MODEL(GraftDestructurableAccessorModel, .userData = isLate,
                .canRewire = canRewire, .rewire = rewire));
}
static void addEarlyAccessor(GraftOpDefinition op) { addAccessor(op, NULL); }
static void addLateAccessor(GraftOpDefinition op) { addAccessor(op, op.ptr); }
const Scene beforeSplitting = {addEarlyAccessor, .trigger = split, ON_SLOT};
const Scene splitting = {addLateAccessor, .trigger = split, ON_SLOT};
