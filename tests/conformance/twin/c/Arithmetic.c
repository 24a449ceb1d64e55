// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

#include <stdlib.h>

static GraftOpDefinition addBinary(GraftDialect twin, MlirStringRef name) {
  GraftOpDefinition op = graftDialectAddOp(twin, name);
  graftOpDefinitionAddOperand(op, STR("lhs"), TYPE(SignlessIntegerOrIndexLike));
  graftOpDefinitionAddOperand(op, STR("rhs"), TYPE(SignlessIntegerOrIndexLike));
  return op;
}

static void addAddition(GraftDialect twin) {
  GraftOpDefinition op = addBinary(twin, STR("arith.addi"));
  graftOpDefinitionAddAttributeWithDefault(
      op, STR("overflowFlags"),
      graftAttributeConstraintCreateSameKindAs(
          STR("#arith.overflow<none>"), STR("Integer overflow arith flags")),
      STR("#arith.overflow<none>"));
  graftOpDefinitionAddResult(op, STR("result"),
                             TYPE(SignlessIntegerOrIndexLike));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddTrait(op, GraftTraitCommutative);
  graftOpDefinitionAddTrait(op, GraftTraitSameOperandsAndResultType);
  twinFoldAddition(op);
}

static GraftError speculateDivision(void *data, MlirOperation op,
                                    GraftSpeculatability *answer) {
  MlirValue divisor = graftOperationGetOperand(op, STR("rhs"));
  if (!graftValueMayEqual(divisor, 0) && !graftValueMayEqual(divisor, -1))
    *answer = GraftSpeculatable;
  return graftSuccess();
}

static void addDivision(GraftDialect twin) {
  GraftOpDefinition op = addBinary(twin, STR("arith.divsi"));
  graftOpDefinitionAddOptionalAttribute(op, STR("isExact"), ATTRIBUTE(Unit));
  graftOpDefinitionAddResult(op, STR("result"),
                             TYPE(SignlessIntegerOrIndexLike));
  graftOpDefinitionAddNoMemoryEffect(op);
  graftOpDefinitionAddSpeculation(
      op,
      MODEL(GraftSpeculationModel, .getSpeculatability = speculateDivision));
  graftOpDefinitionAddTrait(op, GraftTraitSameOperandsAndResultType);
  graftOpDefinitionSetFormat(
      op,
      STR("$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"));
  twinFoldDivision(op);
}

/// `shaped` is a vector or a tensor.
static MlirType withElementType(MlirType shaped, MlirType element) {
  if (!mlirShapedTypeHasRank(shaped))
    return mlirUnrankedTensorTypeGet(element);
  intptr_t rank = mlirShapedTypeGetRank(shaped);
  int64_t *sizes = calloc(rank + 1, sizeof *sizes);
  bool *scalable = calloc(rank + 1, sizeof *scalable);
  bool isVector = mlirTypeIsAVector(shaped);
  for (intptr_t dimension = 0; dimension < rank; ++dimension) {
    sizes[dimension] = mlirShapedTypeGetDimSize(shaped, dimension);
    scalable[dimension] =
        isVector && mlirVectorTypeIsDimScalable(shaped, dimension);
  }
  MlirType result =
      isVector
          ? mlirVectorTypeGetScalable(rank, sizes, scalable, element)
          : mlirRankedTensorTypeGet(rank, sizes, element,
                                    mlirRankedTensorTypeGetEncoding(shaped));
  free(scalable);
  free(sizes);
  return result;
}

static GraftError inferBoolLike(void *data, GraftTypeSources sources,
                                GraftTypeList target) {
  MlirType source = graftTypeListGet(graftTypeSourcesGet(sources, 0), 0);
  MlirType bit = mlirIntegerTypeGet(graftTypeSourcesGetContext(sources), 1);
  graftTypeListAppend(
      target, mlirTypeIsAShaped(source) ? withElementType(source, bit) : bit);
  return graftSuccess();
}

static void addComparison(GraftDialect twin) {
  const MlirStringRef keywords[] = {
      STR("eq"),  STR("ne"),  STR("slt"), STR("sle"), STR("sgt"),
      STR("sge"), STR("ult"), STR("ule"), STR("ugt"), STR("uge")};
  const int64_t values[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  GraftOpDefinition op = addBinary(twin, STR("arith.cmpi"));
  graftOpDefinitionAddAttribute(
      op, STR("predicate"),
      graftAttributeConstraintCreateEnum(64, 10, keywords, values));
  graftOpDefinitionAddResult(op, STR("result"), TYPE(BoolLike));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddTrait(op, GraftTraitSameTypeOperands);
  graftOpDefinitionAddTypesMatchWith(
      op, STR("result type has i1 element type and same shape as operands"),
      STR("lhs"), STR("result"),
      MODEL(GraftTypeRuleModel, .infer = inferBoolLike));
  graftOpDefinitionSetFormat(
      op, STR("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"));
  twinFoldComparison(op);
}

static void addExtendedAddition(GraftDialect twin) {
  GraftOpDefinition op = addBinary(twin, STR("arith.addui_extended"));
  graftOpDefinitionAddResult(op, STR("sum"), TYPE(SignlessIntegerOrIndexLike));
  graftOpDefinitionAddResult(op, STR("overflow"), TYPE(BoolLike));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddTrait(op, GraftTraitCommutative);
  graftOpDefinitionAddAllTypesMatch(
      op, 3, (MlirStringRef[]){STR("lhs"), STR("rhs"), STR("sum")});
  graftOpDefinitionSetFormat(
      op, STR("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"));
  graftOpDefinitionSetResultName(op, STR("sum"), STR("sum"));
  graftOpDefinitionSetResultName(op, STR("overflow"), STR("overflow"));
  twinFoldExtendedAddition(op);
}

void twinAddArithmetic(GraftDialect twin) {
  addAddition(twin);
  addDivision(twin);
  addComparison(twin);
  addExtendedAddition(twin);
}
