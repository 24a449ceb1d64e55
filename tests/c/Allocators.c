// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An allocator with several slots, which makes itself anew with one less.

#include "Partial.h"

static GraftError getSlots(void *data, MlirOperation op,
                           GraftMemorySlots slots) {
  for (intptr_t index = 0; index < mlirOperationGetNumResults(op); ++index) {
    MlirValue pointer = mlirOperationGetResult(op, index);
    MlirType type = mlirValueGetType(pointer);
    if (mlirShapedTypeGetRank(type) == 0)
      graftMemorySlotsAdd(slots, pointer, mlirShapedTypeGetElementType(type));
  }
  return graftSuccess();
}

static GraftError getArrays(void *data, MlirOperation op,
                            GraftMemorySlots slots) {
  for (intptr_t index = 0; index < mlirOperationGetNumResults(op); ++index) {
    MlirValue pointer = mlirOperationGetResult(op, index);
    graftMemorySlotsAdd(slots, pointer, mlirValueGetType(pointer));
  }
  return graftSuccess();
}

static GraftError buildElement(void *data, MlirOperation op,
                               GraftMemorySlot slot, MlirAttribute key,
                               MlirRewriterBase builder, MlirValue *pointer) {
  GraftOpState state =
      graftOpStateCreate(STR("memref.alloca"), mlirOperationGetLocation(op));
  graftOpStateAddResult(state, parseType("memref<i32>"));
  return buildValue(state, builder, pointer);
}

static GraftError dropSlot(void *data, MlirOperation op, GraftMemorySlot slot,
                           MlirRewriterBase rewriter, bool *erase) {
  intptr_t count = mlirOperationGetNumResults(op);
  if (count == 1)
    return graftSuccess();
  intptr_t gone = mlirOpResultGetResultNumber(graftMemorySlotGetPointer(slot));
  GraftOpState state =
      graftOpStateCreate(STR("t.frame"), mlirOperationGetLocation(op));
  for (intptr_t index = 0; index < count; ++index)
    if (index != gone)
      graftOpStateAddResult(
          state, mlirValueGetType(mlirOperationGetResult(op, index)));
  MlirOperation smaller;
  TRY(graftOpStateBuild(state, rewriter, &smaller));
  for (intptr_t index = 0; index < count; ++index)
    if (index != gone)
      TRY(graftRewriterReplaceAllUses(
          rewriter, mlirOperationGetResult(op, index),
          mlirOperationGetResult(smaller, index - (index > gone))));
  return graftSuccess();
}

/// Three slots of this type, each stored to and loaded at this index.
static const char *framing(const char *type, const char *index) {
  const char *body = "";
  for (int slot = 0; slot < 3; ++slot)
    body = format("%smemref.store %%x, %%m#%d[%s] : !slot\n"
                  "%%v%d = memref.load %%m#%d[%s] : !slot\n",
                  body, slot, index, slot, slot, index);
  return format("!slot = %s\n"
                "func.func @f(%%x: i32) -> (i32, i32, i32) {\n"
                "  %%c0 = arith.constant 0 : index\n"
                "  %%m:3 = \"t.frame\"() : () -> (!slot, !slot, !slot)\n"
                "  %s return %%v0, %%v1, %%v2 : i32, i32, i32\n"
                "}",
                type, body);
}

TEST(mem2regGoesOnWithAnAllocatorsReplacement) {
  graftOpDefinitionAddPromotableAllocation(
      addVariadic("frame"), MODEL(GraftPromotableAllocationModel,
                                  .getSlots = getSlots, .complete = dropSlot));
  load();
  const char *text = optimise(framing("memref<i32>", ""), "mem2reg");
  CHECK_LACKS(text, "t.frame");
  CHECK_HAS(text, "return %arg0, %arg0, %arg0");
}

TEST(sroaGoesOnWithAnAllocatorsReplacement) {
  graftOpDefinitionAddDestructurableAllocation(
      addVariadic("frame"),
      MODEL(GraftDestructurableAllocationModel, .getSlots = getArrays,
            .buildElement = buildElement, .complete = dropSlot));
  load();
  const char *text = optimise(framing("memref<2xi32>", "%c0"), "sroa");
  CHECK_LACKS(text, "t.frame");
  CHECK(countOf(text, "memref.alloca") == 3);
}
