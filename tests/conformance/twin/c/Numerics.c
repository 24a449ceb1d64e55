// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Flags and traits of ops on numbers.

#include "Twin.h"

static GraftOpDefinition addFloatOp(GraftDialect twin, MlirStringRef name) {
  GraftOpDefinition op = graftDialectAddOp(twin, name);
  graftOpDefinitionAddOperand(op, STR("input"), TYPE(FloatLike));
  graftOpDefinitionAddResult(op, STR("result"), TYPE(FloatLike));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddVectorUnroll(op, NULL);
  return op;
}

static void addTraitOps(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("test.broadcastable"));
  graftOpDefinitionAddVariadicOperand(op, STR("inputs"), CONTAINER(Tensor));
  graftOpDefinitionAddResult(op, STR("result"), CONTAINER(Tensor));
  graftOpDefinitionAddTrait(op, GraftTraitResultsBroadcastableShape);

  op = graftDialectAddOp(twin, STR("tosa.rfft2d"));
  graftOpDefinitionAddOperand(op, STR("input"), CONTAINER(Tensor));
  graftOpDefinitionAddResult(op, STR("real"), CONTAINER(Tensor));
  graftOpDefinitionAddResult(op, STR("imaginary"), CONTAINER(Tensor));
  graftOpDefinitionAddTrait(op, GraftTraitResultsAreFloatLike);
}

void twinAddNumerics(GraftDialect twin) {
  GraftOpDefinition sum = graftDialectGetOp(twin, STR("arith.addi"));
  graftOpDefinitionAddOverflowFlags(sum);
  graftOpDefinitionAddVectorUnroll(sum, NULL);
  graftOpDefinitionAddFastMath(addFloatOp(twin, STR("arith.negf")));

  GraftOpDefinition narrow = addFloatOp(twin, STR("arith.truncf"));
  graftOpDefinitionAddOptionalAttribute(
      narrow, STR("fastmath"),
      graftAttributeConstraintCreateKind(STR("arith.fastmath")));
  graftOpDefinitionAddFastMath(narrow);
  graftOpDefinitionAddRoundingMode(narrow);
  addTraitOps(twin);
}
