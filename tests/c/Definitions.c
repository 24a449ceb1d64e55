// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

#include <stdlib.h>

/// Starts a fresh dialect, for a test of several mistakes.
static GraftOpDefinition restart(void) {
  graftDialectDestroy(dialect);
  dialect = graftDialectCreate(STR("t"));
  return addOp("op");
}

TEST(mistakesNameTheOpTheCauseAndTheCure) {
  GraftOpDefinition op = restart();
  graftOpDefinitionAddVariadicOperand(op, STR("a"), TYPE(Any));
  graftOpDefinitionAddOptionalOperand(op, STR("b"), TYPE(Any));
  CHECK_ERROR(
      graftDialectVerify(dialect), InvalidDefinition,
      "op 't.op': it has several optional or variadic operands; add the trait");
  op = restart();
  graftOpDefinitionAddOperand(op, STR("a"), TYPE(Any));
  graftOpDefinitionAddRegion(op, STR("a"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "the name 'a' is taken");
  graftOpDefinitionAddSuccessor(restart(), STR("next"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "needs the trait Terminator");
  graftOpDefinitionAddAttributeWithDefault(restart(), STR("n"),
                                           ATTRIBUTE(Integer), STR("1 +"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "'1 +' is no valid attribute");
  restart();
  addOp("op");
  CHECK_ERROR(graftDialectVerify(dialect), AlreadyExists,
              "defines op 'op' twice");
}

TEST(verifierErrorsReadAsInOds) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddOperand(op, STR("x"), INTEGER(32));
  graftOpDefinitionAddAttribute(op, STR("name"), ATTRIBUTE(String));
  load();
  CHECK_REJECTED("\"t.op\"() : () -> ()",
                 "'t.op' op requires a single operand");
  CHECK_REJECTED("%0 = arith.constant 1 : i32\n\"t.op\"(%0) : (i32) -> ()",
                 "2: 't.op' op requires attribute 'name'");
  CHECK_REJECTED(
      "%0 = arith.constant 1 : i32\n\"t.op\"(%0) {name = 1} : (i32) -> ()",
      "attribute 'name' failed to satisfy constraint: string attribute");
  CHECK_REJECTED(
      "%0 = arith.constant 1 : i8\n\"t.op\"(%0) {name = \"\"} : (i8) -> ()",
      "operand #0 must be 32-bit signless integer, but got 'i8'");
}

static void addSegmented(void) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddVariadicOperand(op, STR("a"), TYPE(Any));
  graftOpDefinitionAddOptionalOperand(op, STR("b"), TYPE(Any));
  graftOpDefinitionAddAttributeWithDefault(
      op, STR("n"), graftAttributeConstraintCreateSignlessInteger(64),
      STR("7"));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  load();
}

TEST(segmentSizesMustFit) {
  addSegmented();
  const char *pattern =
      "%%0 = arith.constant 1 : i8\n\"t.op\"(%%0, %%0) <{operandSegmentSizes = "
      "array<i32: %s>}> : (i8, i8) -> ()";
  CHECK_REJECTED(format(pattern, "3, -1"), "cannot have negative elements");
  CHECK_REJECTED(format(pattern, "2, 1"),
                 "operand count (2) does not match with the total size (3)");
  CHECK_REJECTED(format(pattern, "0, 2"),
                 "requires 0 or 1 element, but found 2");
  CHECK_REJECTED(format(pattern, "2"), "one size for each declared part");
}

TEST(buildingByNameFillsInSegmentsAndDefaults) {
  addSegmented();
  MlirOperation constant =
      find(parse("%0 = arith.constant 1 : i8"), "arith.constant");
  GraftOpState state =
      graftOpStateCreate(STR("t.op"), mlirOperationGetLocation(constant));
  graftOpStateAddNamedOperand(state, STR("b"),
                              mlirOperationGetResult(constant, 0));
  MlirOperation op;
  CHECK_OK(graftOpStateBuild(state, rewriterAt(constant), &op));
  CHECK_HAS(print(op),
            "<{n = 7 : i64, operandSegmentSizes = array<i32: 0, 1>}>");
  CHECK(mlirValueIsNull(graftOperationGetOperand(op, STR("a"))) &&
        !mlirValueIsNull(graftOperationGetOperand(op, STR("b"))));
  intptr_t start;
  intptr_t count;
  CHECK_ERROR(
      graftOperationGetRange(op, GraftPartOperand, STR("c"), &start, &count),
      NotFound, "it declares [a, b]");
}

TEST(aStockOpDoesNotInferFromWrongOperands) {
  MlirOperation constant =
      find(parse("%0 = arith.constant 1 : i8"), "arith.constant");
  mlirContextGetOrLoadDialect(context, STR("memref"));
  GraftOpState state = graftOpStateCreate(STR("memref.load"),
                                          mlirOperationGetLocation(constant));
  graftOpStateAddOperand(state, mlirOperationGetResult(constant, 0));
  CHECK_ERROR(graftOpStateBuild(state, rewriterAt(constant), NULL), InvalidIR,
              "operand #0 must be memref");
  state = graftOpStateCreate(STR("arith.select"),
                             mlirOperationGetLocation(constant));
  graftOpStateAddOperand(state, mlirOperationGetResult(constant, 0));
  CHECK_ERROR(graftOpStateBuild(state, rewriterAt(constant), NULL), InvalidIR,
              "expected 3 operands");
  state = graftOpStateCreate(STR("arith.constant"),
                             mlirOperationGetLocation(constant));
  CHECK_ERROR(graftOpStateBuild(state, rewriterAt(constant), NULL), InvalidIR,
              "requires attribute 'value'");
}

TEST(aTakenDialectNameIsRefused) {
  GraftDialect clash = graftDialectCreate(STR("arith"));
  CHECK_ERROR(graftDialectLoad(clash, context), AlreadyExists,
              "another dialect has that name");
  graftDialectDestroy(clash);
}

TEST(loadingTwiceDoesNothing) {
  addOp("op");
  load();
  load();
  CHECK_HAS(print(parse("\"t.op\"() : () -> ()")), "t.op");
}

TEST(aNameThatUnregisteredOpsUseIsRefused) {
  mlirContextSetAllowUnregisteredDialects(context, true);
  MlirOperation module = parse("\"t.op\"() : () -> ()");
  addOp("op");
  CHECK_ERROR(graftDialectLoad(dialect, context), AlreadyExists,
              "as an unregistered op");
  CHECK_HAS(print(module), "t.op");
}

TEST(aMissingDependencyIsNamed) {
  graftDialectAddDependency(dialect, STR("absent"));
  CHECK_ERROR(graftDialectLoad(dialect, context), NotFound,
              "depends on dialect 'absent'");
}

TEST(bytecodeSurvivesAToolWithoutTheDialect) {
  addSegmented();
  MlirOperation module =
      parse("%0 = arith.constant 1 : i8\n\"t.op\"(%0) <{n = 3, "
            "operandSegmentSizes = array<i32: 1, 0>}> {note} : (i8) -> ()");
  writeBytecode(module, scratchPath("in"));
  // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed.
  CHECK(system(format("'%s/mlir-opt' --allow-unregistered-dialect "
                      "--emit-bytecode '%s' -o '%s'",
                      LLVM_BIN, scratchPath("in"), scratchPath("out"))) == 0);
  MlirOperation back = tryRead(scratchPath("out"));
  CHECK(!mlirOperationIsNull(back));
  CHECK_HAS(print(back), print(module));
}

static GraftError echoIndex(void *data, GraftAdaptor adaptor,
                            GraftTypeList results, GraftVerdict verdict) {
  graftTypeListAppend(
      results,
      mlirIntegerTypeGet(graftAdaptorGetContext(adaptor), *(unsigned *)data));
  return graftSuccess();
}

TEST(aThousandOpsHaveTheirOwnStaticMethods) {
  static unsigned widths[1000];
  for (unsigned index = 0; index < 1000; ++index) {
    widths[index] = index + 1;
    GraftOpDefinition op = addOp(format("op%u", index + 1));
    graftOpDefinitionAddResult(op, STR("result"), TYPE(Any));
    graftOpDefinitionSetFormat(op, STR("attr-dict"));
    graftOpDefinitionAddInferType(op, MODEL(GraftInferTypeModel,
                                            .userData = &widths[index],
                                            .inferResultTypes = echoIndex));
  }
  load();
  for (unsigned width = 1; width <= 1000; width += 111) {
    const char *name = format("t.op%u", width);
    CHECK(mlirIntegerTypeGetWidth(mlirValueGetType(mlirOperationGetResult(
              find(parse(format("%%0 = %s", name)), name), 0))) == width);
  }
}

TEST(aMistakeThatAWrapperFindsIsReportedAsAnyOther) {
  addOp("sound");
  graftDialectAddMistake(dialect, STR("the first {0}"));
  graftDialectAddMistake(dialect, STR("the second"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition, "the first {0}");
}
