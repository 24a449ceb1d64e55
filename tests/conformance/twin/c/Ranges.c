// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

#include <string.h>

static void findFlags(MlirStringRef text, void *data) {
  GraftOverflowFlags *flags = data;
  for (size_t index = 0; index + 3 <= text.length; ++index) {
    if (memcmp(text.data + index, "nsw", 3) == 0)
      *flags |= GraftNoSignedWrap;
    if (memcmp(text.data + index, "nuw", 3) == 0)
      *flags |= GraftNoUnsignedWrap;
  }
}

static GraftIntRange getOperandRange(GraftRanges ranges, MlirOperation op,
                                     intptr_t index) {
  return graftRangesGet(ranges, mlirOperationGetOperand(op, index));
}

static GraftError inferSum(void *data, MlirOperation op, GraftRanges ranges) {
  // MLIR's C API can read this attribute only by printing it.
  GraftOverflowFlags flags = GraftMayWrap;
  mlirAttributePrint(graftOperationGetAttribute(op, STR("overflowFlags")),
                     findFlags, &flags);
  graftRangesSet(ranges, mlirOperationGetResult(op, 0),
                 graftRangesCombine(ranges, GraftRangeAdd,
                                    getOperandRange(ranges, op, 0),
                                    getOperandRange(ranges, op, 1), flags));
  return graftSuccess();
}

static GraftError boundSum(void *data, MlirOperation op, MlirValue value,
                           GraftBounds bounds) {
  MlirAffineExpr lhs = graftBoundsGetExpression(
      bounds, mlirOperationGetOperand(op, 0), GRAFT_NO_DIMENSION);
  MlirAffineExpr rhs = graftBoundsGetExpression(
      bounds, mlirOperationGetOperand(op, 1), GRAFT_NO_DIMENSION);
  graftBoundsAdd(bounds, GraftEqual, mlirAffineAddExprGet(lhs, rhs));
  return graftSuccess();
}

static GraftError inferSelection(void *data, MlirOperation op,
                                 GraftRanges ranges) {
  uint64_t low = 0;
  uint64_t high = 1;
  graftIntRangeGetBound(getOperandRange(ranges, op, 0), GraftUnsignedMinimum, 1,
                        &low);
  graftIntRangeGetBound(getOperandRange(ranges, op, 0), GraftUnsignedMaximum, 1,
                        &high);
  GraftIntRange none = {NULL};
  graftRangesSet(
      ranges, mlirOperationGetResult(op, 0),
      graftRangesCombine(ranges, GraftRangeUnion,
                         high == 1 ? getOperandRange(ranges, op, 1) : none,
                         low == 0 ? getOperandRange(ranges, op, 2) : none,
                         GraftMayWrap));
  return graftSuccess();
}

void twinAddRanges(GraftDialect twin) {
  GraftOpDefinition sum = graftDialectGetOp(twin, STR("arith.addi"));
  graftOpDefinitionAddIntRange(sum,
                               MODEL(GraftIntRangeModel, .infer = inferSum));
  graftOpDefinitionAddValueBounds(
      sum, MODEL(GraftValueBoundsModel, .boundIndex = boundSum));
  graftOpDefinitionAddIntRange(
      graftDialectGetOp(twin, STR("arith.select")),
      MODEL(GraftIntRangeModel, .inferFromKnown = inferSelection));
}
