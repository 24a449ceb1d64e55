// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

#include <stdlib.h>

enum { MaxElements = 16 };

/// -1 for a dynamic shape, and for one of more than `MaxElements`.
static int64_t countElements(MlirType type) {
  if (!mlirShapedTypeHasStaticShape(type))
    return -1;
  int64_t count = 1;
  for (intptr_t dimension = 0; dimension < mlirShapedTypeGetRank(type);
       ++dimension) {
    int64_t size = mlirShapedTypeGetDimSize(type, dimension);
    if (size > MaxElements || count * size > MaxElements)
      return -1;
    count *= size;
  }
  return count;
}

/// The key of the element at a row-major position.
static MlirAttribute getKey(MlirType type, int64_t position) {
  MlirContext context = mlirTypeGetContext(type);
  intptr_t rank = mlirShapedTypeGetRank(type);
  MlirAttribute *indices = calloc(rank + 1, sizeof *indices);
  for (intptr_t dimension = rank - 1; dimension >= 0; --dimension) {
    int64_t size = mlirShapedTypeGetDimSize(type, dimension);
    indices[dimension] =
        mlirIntegerAttrGet(mlirIndexTypeGet(context), position % size);
    position /= size;
  }
  MlirAttribute key = mlirArrayAttrGet(context, rank, indices);
  free(indices);
  return key;
}

static GraftError getScalarSlot(void *data, MlirOperation op,
                                GraftMemorySlots slots) {
  if (countElements(resultType(op, 0)) == 1)
    graftMemorySlotsAdd(slots, mlirOperationGetResult(op, 0),
                        mlirShapedTypeGetElementType(resultType(op, 0)));
  return graftSuccess();
}

static GraftError getAggregateSlot(void *data, MlirOperation op,
                                   GraftMemorySlots slots) {
  MlirType type = resultType(op, 0);
  if (countElements(type) < 2)
    return graftSuccess();
  GraftMemorySlot slot =
      graftMemorySlotsAdd(slots, mlirOperationGetResult(op, 0), type);
  for (int64_t position = 0; position < countElements(type); ++position)
    graftMemorySlotAddElement(slot, getKey(type, position),
                              mlirShapedTypeGetElementType(type));
  return graftSuccess();
}

static GraftError buildElement(void *data, MlirOperation op,
                               GraftMemorySlot slot, MlirAttribute key,
                               MlirRewriterBase builder, MlirValue *pointer) {
  GraftOpState state = graftOpStateCreate(STR("twin.memref.alloca"),
                                          mlirOperationGetLocation(op));
  graftOpStateAddNamedResult(
      state, STR("memref"),
      mlirMemRefTypeContiguousGet(graftMemorySlotGetElementType(slot, key), 0,
                                  NULL, mlirAttributeGetNull()));
  return buildValue(state, builder, pointer);
}

static GraftError boundSize(void *data, MlirOperation op, MlirValue value,
                            intptr_t dimension, GraftBounds bounds) {
  MlirType type = mlirValueGetType(value);
  intptr_t operand = 0;
  for (intptr_t before = 0; before < dimension; ++before)
    operand += mlirShapedTypeIsDynamicDim(type, before);
  if (!mlirShapedTypeIsDynamicDim(type, dimension))
    graftBoundsAdd(
        bounds, GraftEqual,
        mlirAffineConstantExprGet(mlirTypeGetContext(type),
                                  mlirShapedTypeGetDimSize(type, dimension)));
  else if (operand < mlirOperationGetNumOperands(op))
    graftBoundsAdd(
        bounds, GraftEqual,
        graftBoundsGetExpression(bounds, mlirOperationGetOperand(op, operand),
                                 GRAFT_NO_DIMENSION));
  return graftSuccess();
}

static void addAlloca(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("memref.alloca"));
  graftOpDefinitionAddVariadicOperand(op, STR("sizes"), TYPE(Index));
  graftOpDefinitionAddVariadicOperand(op, STR("symbols"), TYPE(Index));
  graftOpDefinitionAddOptionalAttribute(
      op, STR("alignment"), graftAttributeConstraintCreateSignlessInteger(64));
  graftOpDefinitionAddResult(op, STR("memref"), CONTAINER(MemRef));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionAddEffect(op, GraftEffectAllocate, STR("memref"),
                             graftResourceGetAutomaticAllocationScope());
  graftOpDefinitionAddPromotableAllocation(
      op, MODEL(GraftPromotableAllocationModel, .getSlots = getScalarSlot));
  graftOpDefinitionAddDestructurableAllocation(
      op, MODEL(GraftDestructurableAllocationModel,
                .getSlots = getAggregateSlot, .buildElement = buildElement));
  graftOpDefinitionAddValueBounds(
      op, MODEL(GraftValueBoundsModel, .boundSize = boundSize));
}

static bool isStore(MlirOperation op) {
  return mlirOperationGetNumResults(op) == 0;
}

/// Whether the op goes through the slot's pointer, and does not store that.
static bool accesses(MlirOperation op, GraftMemorySlot slot) {
  MlirValue pointer = graftMemorySlotGetPointer(slot);
  return mlirValueEqual(graftOperationGetOperand(op, STR("memref")), pointer) &&
         !(isStore(op) &&
           mlirValueEqual(mlirOperationGetOperand(op, 0), pointer));
}

static GraftError getAccess(void *data, MlirOperation op, GraftMemorySlot slot,
                            bool *loads, bool *stores) {
  *(isStore(op) ? stores : loads) = accesses(op, slot);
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
  GraftMemorySlot slot = graftPromotionGetSlot(promotion);
  *removable =
      graftPromotionGetNumBlockingUses(promotion) == 1 && accesses(op, slot) &&
      graftPromotionGetBlockingUse(promotion, 0) == isStore(op) &&
      mlirTypeEqual(isStore(op) ? operandType(op, 0) : resultType(op, 0),
                    graftMemorySlotGetType(slot));
  return graftSuccess();
}

/// Null unless every index is a constant within its dimension.
static MlirAttribute getAccessKey(MlirOperation op) {
  MlirType type = mlirValueGetType(graftOperationGetOperand(op, STR("memref")));
  int64_t position = 0;
  for (intptr_t dimension = 0; dimension < mlirShapedTypeGetRank(type);
       ++dimension) {
    int64_t size = mlirShapedTypeGetDimSize(type, dimension);
    int64_t index;
    if (!graftAttributeGetInt(graftValueGetConstant(mlirOperationGetOperand(
                                  op, isStore(op) + 1 + dimension)),
                              &index) ||
        index < 0 || index >= size)
      return mlirAttributeGetNull();
    position = (position * size) + index;
  }
  return getKey(type, position);
}

static GraftError canRewire(void *data, MlirOperation op,
                            GraftDestructuring destructuring, bool *rewirable) {
  *rewirable = accesses(op, graftDestructuringGetSlot(destructuring)) &&
               !mlirAttributeIsNull(getAccessKey(op));
  if (*rewirable)
    graftDestructuringUseElement(destructuring, getAccessKey(op));
  return graftSuccess();
}

static GraftError rewire(void *data, MlirOperation op,
                         GraftDestructuring destructuring,
                         MlirRewriterBase rewriter, bool *erase) {
  TRY(graftRewriterSetOperand(
      rewriter, op, isStore(op),
      graftDestructuringGetElementPointer(destructuring, getAccessKey(op))));
  GraftValueList none = graftValueListCreate();
  GraftError error =
      graftRewriterSetOperands(rewriter, op, STR("indices"), none);
  graftValueListDestroy(none);
  return error;
}

static void addAccessModels(GraftOpDefinition op) {
  graftOpDefinitionAddPromotableAccess(
      op, MODEL(GraftPromotableAccessModel, .getAccess = getAccess,
                .getStored = getStored, .canRemoveUses = canRemoveUses));
  graftOpDefinitionAddDestructurableAccessor(
      op, MODEL(GraftDestructurableAccessorModel, .canRewire = canRewire,
                .rewire = rewire));
}

void twinAddMemorySlots(GraftDialect twin) {
  addAlloca(twin);
  addAccessModels(graftDialectGetOp(twin, STR("memref.load")));
  addAccessModels(graftDialectGetOp(twin, STR("memref.store")));
}
