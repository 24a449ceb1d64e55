// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A name that is not declared is an error that suggests the nearest.

#include "Editing.h"

static GraftError foldMisspelt(void *data, MlirOperation op, GraftFold fold) {
  graftFoldGetConstant(fold, ref(data));
  return graftSuccess();
}

static const char program[] = "func.func @f(%x: i32) -> i32 {\n"
                              "  %0 = \"t.neg\"(%x) : (i32) -> i32\n"
                              "  %1 = arith.addi %0, %x : i32\n"
                              "  return %1 : i32\n"
                              "}";

static void addNeg(const char *asked) {
  GraftOpDefinition op = addOp("neg");
  graftOpDefinitionAddOperand(op, STR("input"), INTEGER(32));
  graftOpDefinitionAddOptionalOperand(op, STR("bias"), INTEGER(32));
  graftOpDefinitionAddResult(op, STR("output"), INTEGER(32));
  graftOpDefinitionSetFolder(
      op,
      MODEL(GraftFoldModel, .userData = (void *)asked, .fold = foldMisspelt));
  load();
}

TEST(aFolderThatAsksForAnUndeclaredOperandFails) {
  addNeg("inptu");
  CHECK_ERROR(runPasses(parse(program), "canonicalize"), CallbackFailed,
              "'t.neg' has no operand 'inptu'; it declares [input, bias]; did "
              "you mean 'input'?");
  takeDiagnostics();
}

TEST(aFolderMayAskForAnOperandThatIsAbsent) {
  addNeg("bias");
  CHECK_OK(runPasses(parse(program), "canonicalize"));
}

TEST(aRangeSuggestsTheNearestPart) {
  addNeg("input");
  MlirOperation module = parse(program);
  intptr_t start = 0;
  intptr_t count = 0;
  CHECK_ERROR(graftOperationGetRange(find(module, "t.neg"), GraftPartOperand,
                                     STR("Bais"), &start, &count),
              NotFound, "did you mean 'bias'?");
  CHECK_ERROR(graftOperationGetRange(find(module, "arith.addi"),
                                     GraftPartResult, STR("res"), &start,
                                     &count),
              NotFound, "did you mean 'result'?");
  CHECK_ERROR(graftOperationGetRange(find(module, "t.neg"), GraftPartRegion,
                                     STR("body"), &start, &count),
              NotFound, "has no region 'body'; it declares []");
}

TEST(theBuilderSuggestsTheNearestOpAndPart) {
  addNeg("input");
  MlirOperation sum = find(parse(program), "arith.addi");
  CHECK_ERROR(
      graftOpStateBuild(graftOpStateCreate(STR("arith.mulii"), nowhere()),
                        rewriterAt(sum), NULL),
      NotFound, "did you mean 'arith.muli'?");
  GraftOpState state = graftOpStateCreate(STR("arith.muli"), nowhere());
  graftOpStateAddNamedOperand(state, STR("rsh"), resultOf(sum));
  CHECK_ERROR(graftOpStateBuild(state, rewriterAt(sum), NULL), NotFound,
              "did you mean 'rhs'?");
}

TEST(aPartThatIsGivenNothingCanBeRequired) {
  addNeg("input");
  MlirOperation sum = find(parse(program), "arith.addi");
  GraftOpState state = graftOpStateCreate(STR("t.neg"), nowhere());
  graftOpStateAddNamedOperand(state, STR("input"), resultOf(sum));
  graftOpStateRequirePart(state, GraftPartOperand, STR("bias"));
  graftOpStateRequirePart(state, GraftPartOperand, STR("bais"));
  CHECK_ERROR(graftOpStateBuild(state, rewriterAt(sum), NULL), NotFound,
              "no operand 'bais', only [input, bias]; did you mean 'bias'?");
}

TEST(aDefinitionSuggestsTheNearestPart) {
  GraftOpDefinition op = addOp("view");
  graftOpDefinitionAddOperand(op, STR("source"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("view"), TYPE(Any));
  graftOpDefinitionSetViewSource(op, STR("sorce"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "did you mean 'source'?");
}

TEST(aFormatSuggestsTheNearestPart) {
  GraftOpDefinition op = addOp("use");
  graftOpDefinitionAddOperand(op, STR("input"), INTEGER(8));
  graftOpDefinitionSetFormat(op, STR("$inptu attr-dict"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "did you mean 'input'?");
}
