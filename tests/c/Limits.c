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

static GraftError inferWidth(void *width, GraftAdaptor op,
                             GraftTypeList results, GraftVerdict verdict) {
  graftTypeListAppend(results, mlirIntegerTypeGet(graftAdaptorGetContext(op),
                                                  *(unsigned *)width));
  return graftSuccess();
}

TEST(staticMethodsHaveNoLimit) {
  enum { Count = 20000 };
  static unsigned widths[Count];
  for (int index = 0; index < Count; ++index) {
    GraftOpDefinition op = addOp(numbered(index).data);
    widths[index] = index + 1;
    graftOpDefinitionSetDefaultDialect(op, STR("t"));
    graftOpDefinitionAddResult(op, STR("out"),
                               index % 2 ? TYPE(Any) : INTEGER(index + 1));
    if (index % 2)
      graftOpDefinitionAddInferType(op, MODEL(GraftInferTypeModel,
                                              .userData = &widths[index],
                                              .inferResultTypes = inferWidth));
  }
  load();
  MlirRewriterBase builder =
      rewriterAt(find(parse("func.func private @f()"), "func.func"));
  for (int index = 0; index < Count; index += 999) {
    MlirValue value;
    CHECK_OK(buildValue(graftOpStateCreate(mlirStringRefCreateFromCString(
                                               format("t.n%d", index)),
                                           mlirLocationUnknownGet(context)),
                        builder, &value));
    CHECK(mlirIntegerTypeGetWidth(mlirValueGetType(value)) == widths[index]);
  }
}

TEST(manyLiveContextsShareOneDialect) {
  for (int index = 0; index < 200; ++index)
    graftOpDefinitionAddResult(addOp(numbered(index).data), STR("out"),
                               INTEGER(32));
  MlirContext contexts[500];
  for (int index = 0; index < 500; ++index) {
    contexts[index] = mlirContextCreateWithThreading(false);
    CHECK_OK(graftDialectLoad(dialect, contexts[index]));
  }
  for (int index = 0; index < 500; ++index)
    mlirContextDestroy(contexts[index]);
}
