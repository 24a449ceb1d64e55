// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Partial.h"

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

/// Puts a constant on the side that the op's attribute "left" asks for.
static GraftError moveConstant(void *data, MlirOperation op, GraftFold fold) {
  intptr_t wrong = graftOperationGetAttribute(op, STR("left")).ptr ? 1 : 0;
  if (graftFoldGetConstantAt(fold, wrong).ptr &&
      !graftFoldGetConstantAt(fold, 1 - wrong).ptr) {
    graftFoldSetOperand(fold, 0, mlirOperationGetOperand(op, 1));
    graftFoldSetOperand(fold, 1, mlirOperationGetOperand(op, 0));
  }
  return graftSuccess();
}

TEST(aFoldInPlaceAndCommutativeDoNotUndoEachOther) {
  GraftOpDefinition op = addVariadic("sum");
  graftOpDefinitionAddTrait(op, GraftTraitCommutative);
  graftOpDefinitionSetFolder(op, MODEL(GraftFoldModel, .fold = moveConstant));
  load();
  const char *text =
      optimise("func.func @f(%x: i32) -> (i32, i32) {\n"
               "  %k = arith.constant 9 : i32\n"
               "  %a = \"t.sum\"(%k, %x) : (i32, i32) -> i32\n"
               "  %b = \"t.sum\"(%k, %x) {left} : (i32, i32) -> i32\n"
               "  return %a, %b : i32, i32\n"
               "}",
               "canonicalize{test-convergence}");
  CHECK(countOf(text, "(%arg0, %c9_i32)") == 2);
}

static void addUnary(const char *name, GraftTrait trait) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddOperand(op, STR("in"), INTEGER(32));
  graftOpDefinitionAddResult(op, STR("out"), INTEGER(32));
  graftOpDefinitionAddOptionalAttribute(op, STR("by"), ATTRIBUTE(Integer));
  graftOpDefinitionSetFormat(op, STR("$in attr-dict"));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddTrait(op, GraftTraitSameOperandsAndResultType);
  graftOpDefinitionAddTrait(op, trait);
}

static void addClampAndFlip(void) {
  addUnary("clamp", GraftTraitIdempotent);
  addUnary("flip", GraftTraitInvolution);
  addVariadic("probe");
  load();
}

TEST(traitFoldsEndInAGraphCycle) {
  addClampAndFlip();
  const char *text = optimise("%a = t.clamp %a\n"
                              "%b = t.flip %b\n"
                              "%c = t.flip %d\n"
                              "%d = t.flip %c\n"
                              "\"t.probe\"(%a, %b, %c) : (i32, i32, i32) -> ()",
                              "canonicalize{test-convergence}");
  CHECK(countOf(text, "t.clamp") == 1 && countOf(text, "t.flip") == 3);
}

TEST(traitFoldsNeedEqualAttributes) {
  addClampAndFlip();
  const char *text = optimise("func.func @f(%x: i32) -> i32 {\n"
                              "  %a = t.clamp %x {by = 9}\n"
                              "  %b = t.clamp %a {by = 5}\n"
                              "  %c = t.clamp %b {by = 5}\n"
                              "  %d = t.flip %c {by = 1}\n"
                              "  %e = t.flip %d {by = 2}\n"
                              "  %f = t.flip %e {by = 3}\n"
                              "  %g = t.flip %f {by = 3}\n"
                              "  return %g : i32\n"
                              "}",
                              "canonicalize");
  CHECK(countOf(text, "t.clamp") == 2 && countOf(text, "t.flip") == 2);
}

static GraftError noteConstant(void *data, MlirOperation op, GraftFold fold) {
  if (graftFoldGetConstantAt(fold, 0).ptr)
    graftFoldSetAttribute(fold, STR("known"),
                          mlirUnitAttrGet(mlirOperationGetContext(op)));
  return graftSuccess();
}

TEST(aFoldThatAnAnalysisOnlyTriesLeavesNothingBehind) {
  GraftOpDefinition op = addVariadic("note");
  graftOpDefinitionAddOptionalAttribute(op, STR("known"), ATTRIBUTE(Unit));
  graftOpDefinitionSetFolder(op, MODEL(GraftFoldModel, .fold = noteConstant));
  load();
  const char *looping = "func.func @f(%again: i1) -> i32 {\n"
                        "  %one = arith.constant 1 : i32\n"
                        "  %first = \"t.note\"(%one) : (i32) -> i32\n"
                        "  cf.br ^loop(%one : i32)\n"
                        "^loop(%n: i32):\n"
                        "  %next = \"t.note\"(%n) : (i32) -> i32\n"
                        "  cf.cond_br %again, ^loop(%next : i32), ^end\n"
                        "^end:\n"
                        "  return %first : i32\n"
                        "}";
  CHECK_LACKS(optimise(looping, "sccp"), "known");
  CHECK(countOf(optimise(looping, "canonicalize"), "known") == 1);
}

static GraftError giveBack(void *data, MlirOperation op, GraftFold fold) {
  if (graftFoldGetConstantAt(fold, 0).ptr)
    graftFoldAppendConstant(fold, graftFoldGetConstantAt(fold, 0));
  return graftSuccess();
}

TEST(aFoldMayAnswerWithTheConstantThatItWasHanded) {
  graftOpDefinitionSetFolder(addVariadic("copy"),
                             MODEL(GraftFoldModel, .fold = giveBack));
  load();
  CHECK_LACKS(optimise("func.func @f() -> i64 {\n"
                       "  %c = llvm.mlir.constant(6 : index) : i64\n"
                       "  %r = \"t.copy\"(%c) : (i64) -> i64\n"
                       "  return %r : i64\n"
                       "}",
                       "canonicalize"),
              "t.copy");
}

TEST(anOpWhoseDefaultedAttributeWasRemovedReadsAsTheDefault) {
  GraftOpDefinition op = addOp("shift");
  graftOpDefinitionAddAttributeWithDefault(
      op, STR("by"), graftAttributeConstraintCreateSignlessInteger(64),
      STR("3 : i64"));
  graftOpDefinitionSetFormat(op, STR("$by attr-dict"));
  load();
  MlirOperation shift = find(parse("t.shift 5"), "t.shift");
  CHECK(mlirOperationRemoveAttributeByName(shift, STR("by")));
  CHECK(mlirOperationVerify(shift));
  CHECK_HAS(print(shift), "t.shift 3");
}
