// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Ops on `i32`, which wrap around.

#include "Dialect.h"

static uint32_t getParameter(MlirOperation op) {
  return mlirIntegerAttrGetValueInt(
      graftOperationGetAttribute(op, STR("value")));
}

static bool getConstant(GraftFold fold, intptr_t operand, uint32_t *number) {
  int64_t wide = 0;
  bool isKnown =
      graftAttributeGetInt(graftFoldGetConstantAt(fold, operand), &wide);
  *number = wide;
  return isKnown;
}

static void foldTo(GraftFold fold, MlirOperation op, uint32_t number) {
  MlirType type = mlirValueGetType(mlirOperationGetResult(op, 0));
  graftFoldAppendConstant(fold, mlirIntegerAttrGet(type, (int32_t)number));
}

static GraftError foldSum(void *data, MlirOperation op, GraftFold fold) {
  uint32_t lhs, rhs;
  if (!getConstant(fold, 1, &rhs))
    return graftSuccess();
  if (getConstant(fold, 0, &lhs))
    foldTo(fold, op, lhs + rhs);
  else if (rhs == 0)
    graftFoldAppendValue(fold, mlirOperationGetOperand(op, 0));
  return graftSuccess();
}

static GraftError foldQuotient(void *data, MlirOperation op, GraftFold fold) {
  uint32_t lhs, rhs;
  if (getConstant(fold, 0, &lhs) && getConstant(fold, 1, &rhs) && rhs != 0)
    foldTo(fold, op, lhs / rhs);
  return graftSuccess();
}

static GraftError foldMask(void *data, MlirOperation op, GraftFold fold) {
  uint32_t input;
  if (getConstant(fold, 0, &input))
    foldTo(fold, op, input & getParameter(op));
  return graftSuccess();
}

static GraftError foldFlip(void *data, MlirOperation op, GraftFold fold) {
  uint32_t input;
  if (getConstant(fold, 0, &input))
    foldTo(fold, op, input ^ getParameter(op));
  return graftSuccess();
}

/// Notes a constant factor in the op, which then ignores that operand.
static GraftError foldScale(void *data, MlirOperation op, GraftFold fold) {
  uint32_t factor;
  if (getConstant(fold, 1, &factor) &&
      mlirAttributeIsNull(graftOperationGetAttribute(op, STR("value"))))
    graftFoldSetAttribute(fold, STR("value"), graftFoldGetConstantAt(fold, 1));
  return graftSuccess();
}

static GraftIntRange getParameterRange(GraftRanges ranges, MlirOperation op) {
  return makeRange(ranges, getParameter(op), getParameter(op));
}

static GraftError inferConstant(void *data, MlirOperation op,
                                GraftRanges ranges) {
  graftRangesSet(ranges, mlirOperationGetResult(op, 0),
                 getParameterRange(ranges, op));
  return graftSuccess();
}

static GraftError inferAs(GraftRangeOperation operation, MlirOperation op,
                          GraftRanges ranges) {
  GraftIntRange rhs = mlirOperationGetNumOperands(op) == 2
                          ? getOperandRange(ranges, op, 1)
                          : getParameterRange(ranges, op);
  graftRangesSet(ranges, mlirOperationGetResult(op, 0),
                 graftRangesCombine(ranges, operation,
                                    getOperandRange(ranges, op, 0), rhs,
                                    GraftMayWrap));
  return graftSuccess();
}

static GraftError inferSum(void *data, MlirOperation op, GraftRanges ranges) {
  return inferAs(GraftRangeAdd, op, ranges);
}

static GraftError inferQuotient(void *data, MlirOperation op,
                                GraftRanges ranges) {
  return inferAs(GraftRangeDivU, op, ranges);
}

static GraftError inferMask(void *data, MlirOperation op, GraftRanges ranges) {
  return inferAs(GraftRangeAnd, op, ranges);
}

static GraftError speculateDivision(void *data, MlirOperation op,
                                    GraftSpeculatability *answer) {
  if (!graftValueMayEqual(mlirOperationGetOperand(op, 1), 0))
    *answer = GraftSpeculatable;
  return graftSuccess();
}

GraftError addComparisonCheck(GraftRuntimeChecks checks,
                              MlirRewriterBase builder, MlirOperation at,
                              int64_t predicate, MlirValue lhs, MlirValue rhs) {
  GraftOpState state =
      graftOpStateCreate(STR("arith.cmpi"), mlirOperationGetLocation(at));
  graftOpStateAddOperand(state, lhs);
  graftOpStateAddOperand(state, rhs);
  MlirType i64 = mlirIntegerTypeGet(mlirOperationGetContext(at), 64);
  graftOpStateSetAttribute(state, STR("predicate"),
                           mlirIntegerAttrGet(i64, predicate));
  MlirValue condition;
  TRY(buildValue(state, builder, &condition));
  return graftRuntimeChecksAdd(checks, condition, STR("undefined behaviour"));
}

static GraftError checkDivisor(void *data, MlirOperation op,
                               MlirRewriterBase builder,
                               GraftRuntimeChecks checks) {
  enum { NotEqual = 1 };
  MlirValue divisor = mlirOperationGetOperand(op, 1), zero;
  TRY(graftBuildConstant(builder, mlirOperationGetLocation(op),
                         mlirIntegerAttrGet(mlirValueGetType(divisor), 0),
                         &zero));
  return addComparisonCheck(checks, builder, op, NotEqual, divisor, zero);
}

static GraftError materialize(void *data, MlirRewriterBase builder,
                              MlirLocation location, MlirAttribute value,
                              MlirType type, MlirValue *result) {
  if (!mlirAttributeIsAInteger(value) || !mlirTypeIsAInteger(type) ||
      mlirIntegerTypeGetWidth(type) != 32)
    return graftSuccess();
  GraftOpState state = graftOpStateCreate(STR("u.const"), location);
  graftOpStateSetAttribute(state, STR("value"), value);
  graftOpStateAddResult(state, type);
  return buildValue(state, builder, result);
}

static void addParameter(GraftOpDefinition op) {
  graftOpDefinitionAddAttribute(
      op, STR("value"), graftAttributeConstraintCreateSignlessInteger(32));
}

static void addConstant(GraftDialect dialect) {
  bool materializes = holds("Materializer");
  GraftOpDefinition op = startOp(dialect, "const");
  addParameter(op);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  offerPurity(op);
  offerRanges(op, inferConstant);
  bool isConstantLike = holds("ConstantLike");
  if (isConstantLike)
    graftOpDefinitionSetConstantValue(op, STR("value"));
  if (materializes)
    graftDialectSetMaterializer(
        dialect, isConstantLike
                     ? MODEL(GraftMaterializerModel, .materialize = materialize)
                     : NULL);
}

static GraftOpDefinition
startFoldable(GraftDialect dialect, const char *name, int numOperands,
              GraftError (*fold)(void *, MlirOperation, GraftFold)) {
  GraftOpDefinition op = startOp(dialect, name);
  graftOpDefinitionAddOperand(op, STR("lhs"), ANY);
  if (numOperands == 2)
    graftOpDefinitionAddOperand(op, STR("rhs"), ANY);
  else
    addParameter(op);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  // MLIR requires it of idempotent ops and of involutions.
  graftOpDefinitionAddTrait(op, GraftTraitSameOperandsAndResultType);
  if (holds("Folder"))
    graftOpDefinitionSetFolder(op, MODEL(GraftFoldModel, .fold = fold));
  return op;
}

void addArithmetic(GraftDialect dialect) {
  addConstant(dialect);

  GraftOpDefinition op = startFoldable(dialect, "add", 2, foldSum);
  offerPurity(op);
  offerTrait(op, "Commutative", GraftTraitCommutative);
  offerRanges(op, inferSum);

  op = startFoldable(dialect, "mask", 1, foldMask);
  offerPurity(op);
  offerTrait(op, "Idempotent", GraftTraitIdempotent);
  offerRanges(op, inferMask);

  op = startFoldable(dialect, "flip", 1, foldFlip);
  offerPurity(op);
  offerTrait(op, "Involution", GraftTraitInvolution);

  op = startFoldable(dialect, "scale", 2, foldScale);
  graftOpDefinitionAddOptionalAttribute(
      op, STR("value"), graftAttributeConstraintCreateSignlessInteger(32));
  offerPurity(op);

  op = startFoldable(dialect, "div", 2, foldQuotient);
  offerRanges(op, inferQuotient);
  if (holds("RuntimeVerifiable"))
    graftOpDefinitionAddRuntimeVerifiable(
        op, MODEL(GraftRuntimeVerifiableModel, .generate = checkDivisor));
  if (holds("NoMemoryEffect"))
    graftOpDefinitionAddNoMemoryEffect(op);
  if (holds("Speculation"))
    graftOpDefinitionAddSpeculation(
        op,
        MODEL(GraftSpeculationModel, .getSpeculatability = speculateDivision));
}
