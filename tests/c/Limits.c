// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Each stated limit is reached, and the next step beyond it is refused.

#include "Test.h"

static MlirStringRef numbered(int number) {
  return mlirStringRefCreateFromCString(format("n%d", number));
}

TEST(aNameHasALimit) {
  addOp(format("n%01021d", 0));
  CHECK_OK(graftDialectVerify(dialect));
  addOp(format("n%01024d", 0));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition, "1024");
}

TEST(operandsHaveALimit) {
  GraftOpDefinition op = addOp("wide");
  for (int index = 0; index < 1024; ++index)
    graftOpDefinitionAddOperand(op, numbered(index), TYPE(Any));
  CHECK_OK(graftDialectVerify(dialect));
  graftOpDefinitionAddOperand(op, STR("more"), TYPE(Any));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition, "1024");
}

TEST(attributesHaveALimit) {
  GraftOpDefinition op = addOp("rich");
  for (int index = 0; index < 255; ++index)
    graftOpDefinitionAddOptionalAttribute(op, numbered(index), ATTRIBUTE(Unit));
  graftOpDefinitionSetFormat(op, STR("attr-dict"));
  load();
  CHECK_HAS(printGeneric(parse("t.rich {n0, n254}")), "<{n0, n254}>");
  graftOpDefinitionAddOptionalAttribute(op, STR("more"), ATTRIBUTE(Unit));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition, "255");
}

TEST(parametersHaveALimit) {
  GraftKindDefinition kind = graftDialectAddType(dialect, STR("wide"));
  for (int index = 0; index < 1024; ++index)
    graftKindDefinitionAddParameter(kind, numbered(index), ATTRIBUTE(Any));
  CHECK_OK(graftDialectVerify(dialect));
  graftKindDefinitionAddParameter(kind, STR("more"), ATTRIBUTE(Any));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition, "1024");
}

static GraftTypeConstraint nested(int depth) {
  GraftTypeConstraint type = TYPE(Any);
  for (int level = 1; level < depth; ++level)
    type = graftTypeConstraintCreateContainer(GraftContainerTuple, type);
  return type;
}

TEST(constraintsHaveALimit) {
  graftOpDefinitionAddOperand(addOp("deep"), STR("x"), nested(256));
  CHECK_OK(graftDialectVerify(dialect));
  graftOpDefinitionAddOperand(addOp("deeper"), STR("x"), nested(100000));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition, "256");
}

TEST(opsWithStaticMethodsHaveALimit) {
  for (int index = 0; index < 2048; ++index)
    graftOpDefinitionSetDefaultDialect(addOp(numbered(index).data), STR("t"));
  CHECK_OK(graftDialectVerify(dialect));
  graftOpDefinitionSetDefaultDialect(addOp("more"), STR("t"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition, "2048");
}
