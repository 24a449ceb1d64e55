// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

/// Folds to its operand, and to the string "seven".
static GraftError foldPair(void *data, MlirOperation op, GraftFold fold) {
  graftFoldAppendValue(fold, mlirOperationGetOperand(op, 0));
  graftFoldAppendConstant(
      fold, mlirStringAttrGet(mlirOperationGetContext(op), STR("seven")));
  return graftSuccess();
}

static GraftError buildWord(void *data, MlirRewriterBase builder,
                            MlirLocation location, MlirAttribute value,
                            MlirType type, MlirValue *result) {
  GraftOpState state = graftOpStateCreate(STR("t.word"), location);
  graftOpStateSetAttribute(state, STR("value"), value);
  graftOpStateAddResult(state, type);
  return buildValue(state, builder, result);
}

static void addPair(const GraftMaterializerModel *materializer) {
  GraftOpDefinition op = addOp("pair");
  graftOpDefinitionAddOperand(op, STR("x"), INTEGER(32));
  graftOpDefinitionAddResult(op, STR("same"), INTEGER(32));
  graftOpDefinitionAddResult(op, STR("word"), TYPE(None));
  graftOpDefinitionSetFormat(op, STR("$x attr-dict"));
  graftOpDefinitionSetFolder(op, MODEL(GraftFoldModel, .fold = foldPair));
  op = addOp("word");
  graftOpDefinitionAddAttribute(op, STR("value"), ATTRIBUTE(String));
  graftOpDefinitionAddResult(op, STR("word"), TYPE(None));
  graftOpDefinitionSetConstantValue(op, STR("value"));
  graftDialectSetMaterializer(dialect, materializer);
  load();
}

static const char program[] = "func.func @f(%x: i32) -> (i32, none) {\n%0:2 = "
                              "t.pair %x\nreturn %0#0, %0#1 : i32, none\n}";

TEST(aFoldToAValueAndAConstantThatCannotBeBuiltIsDeclined) {
  addPair(NULL);
  CHECK_HAS(optimise(program, "canonicalize"), "t.pair %arg0");
}

TEST(aFoldToAValueAndAConstantReplacesBoth) {
  addPair(MODEL(GraftMaterializerModel, .materialize = buildWord));
  const char *text = optimise(program, "canonicalize");
  CHECK(countOf(text, "t.word") == 1);
  CHECK_HAS(text, "return %arg0, %0");
}

/// A conversion folds with a builder that points nowhere.
TEST(aConversionMaterializesWhatItFolds) {
  addPair(MODEL(GraftMaterializerModel, .materialize = buildWord));
  MlirOperation module = parse(program);
  GraftConversion conversion = graftConversionCreate();
  graftConversionSetLegality(conversion, STR("t.pair"), GraftIllegal);
  graftConversionSetLegality(conversion, STR("t.word"), GraftLegal);
  CHECK_OK(graftConversionApplyPartial(conversion, module));
  graftConversionDestroy(conversion);
  CHECK_HAS(print(module), "return %arg0, %0");
}
