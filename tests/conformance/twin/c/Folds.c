// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The folders and patterns of the arithmetic ops, for scalars of up to 64 bits.

#include "Twin.h"

/// 0 for any other type.
static unsigned getWidth(MlirType type) {
  if (mlirTypeIsAIndex(type))
    return 64;
  return mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) <= 64
             ? mlirIntegerTypeGetWidth(type)
             : 0;
}

static uint64_t asUnsigned(int64_t number, unsigned width) {
  return width == 64 ? (uint64_t)number
                     : (uint64_t)number & ((UINT64_C(1) << width) - 1);
}

static MlirAttribute wrapped(MlirType type, uint64_t bits) {
  uint64_t sign = UINT64_C(1) << (getWidth(type) - 1);
  return mlirIntegerAttrGet(
      type,
      (int64_t)((asUnsigned((int64_t)bits, getWidth(type)) ^ sign) - sign));
}

typedef struct Operands {
  MlirValue lhs;
  MlirValue rhs;
  unsigned width;
  bool hasLeft;
  bool hasRight;
  int64_t left;
  int64_t right;
} Operands;

static Operands getOperands(MlirOperation op, GraftFold fold) {
  Operands operands = {mlirOperationGetOperand(op, 0),
                       mlirOperationGetOperand(op, 1),
                       getWidth(operandType(op, 0))};
  if (operands.width != 0) {
    operands.hasLeft = graftAttributeGetInt(
        graftFoldGetConstant(fold, STR("lhs")), &operands.left);
    operands.hasRight = graftAttributeGetInt(
        graftFoldGetConstant(fold, STR("rhs")), &operands.right);
  }
  return operands;
}

static GraftError foldAddition(void *data, MlirOperation op, GraftFold fold) {
  Operands x = getOperands(op, fold);
  if (x.hasRight && x.right == 0)
    graftFoldAppendValue(fold, x.lhs);
  else if (x.hasLeft && x.hasRight)
    graftFoldAppendConstant(
        fold, wrapped(resultType(op, 0), (uint64_t)x.left + (uint64_t)x.right));
  return graftSuccess();
}

static GraftError foldDivision(void *data, MlirOperation op, GraftFold fold) {
  Operands x = getOperands(op, fold);
  if (x.hasRight && asUnsigned(x.right, x.width) == 1)
    graftFoldAppendValue(fold, x.lhs);
  else if (x.hasLeft && x.hasRight && x.right != 0 &&
           !(x.right == -1 &&
             asUnsigned(x.left, x.width) == UINT64_C(1) << (x.width - 1)))
    graftFoldAppendConstant(
        fold, wrapped(resultType(op, 0), (uint64_t)(x.left / x.right)));
  return graftSuccess();
}

/// For each predicate: whether it holds for less, equal and greater, and its
/// mirror.
static const struct {
  bool holds[3];
  int64_t mirror;
} predicates[] = {{{0, 1, 0}, 0}, {{1, 0, 1}, 1}, {{1, 0, 0}, 4},
                  {{1, 1, 0}, 5}, {{0, 0, 1}, 2}, {{0, 1, 1}, 3},
                  {{1, 0, 0}, 8}, {{1, 1, 0}, 9}, {{0, 0, 1}, 6},
                  {{0, 1, 1}, 7}};

static GraftError foldComparison(void *data, MlirOperation op, GraftFold fold) {
  Operands x = getOperands(op, fold);
  MlirAttribute stored = graftOperationGetAttribute(op, STR("predicate"));
  int64_t predicate = mlirIntegerAttrGetValueInt(stored);
  if (x.width != 0 && mlirValueEqual(x.lhs, x.rhs)) {
    graftFoldAppendConstant(
        fold, wrapped(resultType(op, 0), predicates[predicate].holds[1]));
  } else if (x.hasLeft && !x.hasRight) {
    graftFoldSetOperand(fold, 0, x.rhs);
    graftFoldSetOperand(fold, 1, x.lhs);
    graftFoldSetAttribute(fold, STR("predicate"),
                          mlirIntegerAttrGet(mlirAttributeGetType(stored),
                                             predicates[predicate].mirror));
  } else if (x.hasLeft) {
    bool isLess = predicate >= 6 ? asUnsigned(x.left, x.width) <
                                       asUnsigned(x.right, x.width)
                                 : x.left < x.right;
    int order = isLess ? 0 : 1 + (x.left != x.right);
    graftFoldAppendConstant(
        fold, wrapped(resultType(op, 0), predicates[predicate].holds[order]));
  }
  return graftSuccess();
}

static GraftError foldExtendedAddition(void *data, MlirOperation op,
                                       GraftFold fold) {
  Operands x = getOperands(op, fold);
  if (x.hasRight && x.right == 0) {
    graftFoldAppendValue(fold, x.lhs);
    graftFoldAppendConstant(fold, wrapped(resultType(op, 1), 0));
  } else if (x.hasLeft && x.hasRight) {
    uint64_t sum = (uint64_t)x.left + (uint64_t)x.right;
    graftFoldAppendConstant(fold, wrapped(resultType(op, 0), sum));
    graftFoldAppendConstant(
        fold, wrapped(resultType(op, 1), asUnsigned((int64_t)sum, x.width) <
                                             asUnsigned(x.left, x.width)));
  }
  return graftSuccess();
}

static GraftError buildAddition(MlirRewriterBase rewriter, MlirOperation at,
                                MlirValue lhs, MlirValue rhs, MlirValue *sum) {
  GraftOpState state =
      graftOpStateCreate(STR("twin.arith.addi"), mlirOperationGetLocation(at));
  graftOpStateAddNamedOperand(state, STR("lhs"), lhs);
  graftOpStateAddNamedOperand(state, STR("rhs"), rhs);
  return buildValue(state, rewriter, sum);
}

/// Whether `op` adds a constant, with no overflow flags.
static bool addsConstant(MlirOperation op, MlirAttribute noFlags,
                         int64_t *constant) {
  return isNamed(op, STR("twin.arith.addi")) &&
         mlirAttributeEqual(
             graftOperationGetAttribute(op, STR("overflowFlags")), noFlags) &&
         graftAttributeGetInt(
             graftValueGetConstant(mlirOperationGetOperand(op, 1)), constant);
}

static GraftError joinConstants(void *data, MlirOperation op,
                                MlirRewriterBase rewriter) {
  MlirValue lhs = mlirOperationGetOperand(op, 0);
  if (getWidth(resultType(op, 0)) == 0 || !mlirValueIsAOpResult(lhs) ||
      !isNamed(mlirOpResultGetOwner(lhs), STR("twin.arith.addi")))
    return graftSuccess();
  MlirOperation inner = mlirOpResultGetOwner(lhs);
  MlirAttribute noFlags;
  TRY(graftAttributeParse(mlirOperationGetContext(op),
                          STR("#arith.overflow<none>"), &noFlags));
  int64_t first;
  int64_t second;
  if (!addsConstant(inner, noFlags, &first) ||
      !addsConstant(op, noFlags, &second))
    return graftSuccess();
  MlirValue constant;
  MlirValue sum;
  TRY(graftBuildConstant(
      rewriter, mlirOperationGetLocation(op),
      wrapped(resultType(op, 0), (uint64_t)first + (uint64_t)second),
      &constant));
  TRY(buildAddition(rewriter, op, mlirOperationGetOperand(inner, 0), constant,
                    &sum));
  return replaceOp(rewriter, op, sum);
}

static GraftError dropOverflow(void *data, MlirOperation op,
                               MlirRewriterBase rewriter) {
  if (!mlirOpOperandIsNull(
          mlirValueGetFirstUse(graftOperationGetResult(op, STR("overflow")))))
    return graftSuccess();
  MlirValue sum;
  TRY(buildAddition(rewriter, op, mlirOperationGetOperand(op, 0),
                    mlirOperationGetOperand(op, 1), &sum));
  TRY(graftRewriterReplaceAllUses(
      rewriter, graftOperationGetResult(op, STR("sum")), sum));
  return graftRewriterEraseOp(rewriter, op);
}

void twinFoldAddition(GraftOpDefinition op) {
  graftOpDefinitionSetFolder(op, MODEL(GraftFoldModel, .fold = foldAddition));
  graftOpDefinitionAddCanonicalization(
      op, 1, MODEL(GraftPatternModel, .rewrite = joinConstants));
}

void twinFoldDivision(GraftOpDefinition op) {
  graftOpDefinitionSetFolder(op, MODEL(GraftFoldModel, .fold = foldDivision));
}

void twinFoldComparison(GraftOpDefinition op) {
  graftOpDefinitionSetFolder(op, MODEL(GraftFoldModel, .fold = foldComparison));
}

void twinFoldExtendedAddition(GraftOpDefinition op) {
  graftOpDefinitionSetFolder(
      op, MODEL(GraftFoldModel, .fold = foldExtendedAddition));
  graftOpDefinitionAddCanonicalization(
      op, 1, MODEL(GraftPatternModel, .rewrite = dropOverflow));
}
