// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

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
}

static void addExtendedAddition(GraftDialect twin) {
  GraftOpDefinition op = addBinary(twin, STR("arith.addui_extended"));
  graftOpDefinitionAddResult(op, STR("sum"), TYPE(SignlessIntegerOrIndexLike));
  graftOpDefinitionAddResult(op, STR("overflow"), TYPE(BoolLike));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddTrait(op, GraftTraitCommutative);
}

void twinAddArithmetic(GraftDialect twin) {
  addAddition(twin);
  addDivision(twin);
  addComparison(twin);
  addExtendedAddition(twin);
}
