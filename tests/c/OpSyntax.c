// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Stripped C++ kinds, groups of operands, result names and exact numbers in the
// syntax of ops.

#include "Test.h"

#include <string.h>

static void checkPrints(const char *body, const char *expected) {
  MlirOperation module = parse(format(
      "func.func @f(%%v: i32, %%p: !llvm.ptr<3>) {\n%s\nreturn\n}", body));
  CHECK_HAS(print(module), expected);
  CHECK(strcmp(printGeneric(parse(print(module))), printGeneric(module)) == 0);
}

TEST(aCppKindIsStrippedAsInItsOwnDialect) {
  graftDialectAddDependency(dialect, STR("gpu"));
  graftDialectAddDependency(dialect, STR("llvm"));
  GraftOpDefinition id = addOp("block_id");
  graftOpDefinitionAddAttribute(
      id, STR("dimension"), graftAttributeConstraintCreateKind(STR("gpu.dim")));
  graftOpDefinitionSetFormat(id, STR("$dimension attr-dict"));
  GraftOpDefinition use = addOp("use");
  graftOpDefinitionAddOperand(use, STR("p"),
                              graftTypeConstraintCreateKind(STR("llvm.ptr")));
  graftOpDefinitionAddAttribute(use, STR("flags"),
                                graftAttributeConstraintCreateSameKindAs(
                                    STR("#llvm.fastmath<none>"), STR("flags")));
  graftOpDefinitionSetFormat(
      use, STR("$p `fastmath` `` $flags attr-dict `:` type($p)"));
  load();
  checkPrints("%0 = gpu.block_id y", "gpu.block_id  y\n");
  checkPrints("t.block_id y", "t.block_id  y\n");
  checkPrints("t.block_id #gpu<dim y>", "t.block_id  y\n");
  checkPrints("t.use %p fastmath<fast> : <3>", "fastmath<fast> : <3>");
  checkPrints("t.use %p fastmath #llvm.fastmath<fast> {t.a} : !llvm.ptr<3>",
              "fastmath<fast> {t.a} : <3>");
  CHECK_REJECTED("t.block_id w", "to be one of: x, y, z");
}

TEST(anOptionalCppKindIsNotStrippedWhereAnAngleMayFollow) {
  graftDialectAddDependency(dialect, STR("arith"));
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddOperand(op, STR("x"), INTEGER(32));
  graftOpDefinitionAddOptionalAttribute(
      op, STR("flags"),
      graftAttributeConstraintCreateKind(STR("arith.fastmath")));
  graftOpDefinitionSetFormat(op, STR("($flags^)? `<` $x `>` attr-dict"));
  load();
  checkPrints("t.op <%v>", "t.op<%arg0>");
  checkPrints("t.op #arith.fastmath<fast> <%v>",
              "#arith.fastmath<fast><%arg0>");
}

TEST(aQualifiedNumberStillHasNoType) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddAttribute(
      op, STR("n"), graftAttributeConstraintCreateUnsignedInteger(8));
  graftOpDefinitionSetFormat(op, STR("qualified($n) attr-dict"));
  load();
  checkPrints("t.op 200", "t.op 200\n");
}

/// `[%a, %b][]`.
static GraftError parseRows(void *data, GraftParser parser) {
  GraftSlot rows = graftParserGetArgument(parser, 0);
  GraftValueName name;
  while (graftParserParseToken(parser, GraftOptional, STR("["))) {
    graftSlotBeginGroup(rows);
    while (graftParserParseValueName(parser, GraftOptional, &name))
      graftSlotAddOperand(rows, name);
    graftParserParseToken(parser, GraftRequired, STR("]"));
  }
  return graftSuccess();
}

static GraftError printRows(void *data, GraftPrinter printer) {
  GraftSlot rows = graftPrinterGetArgument(printer, 0);
  MlirAttribute sizes = graftSlotGetGroupSizes(rows);
  intptr_t next = 0;
  for (intptr_t row = 0; row < mlirDenseArrayGetNumElements(sizes); ++row) {
    graftPrinterPrint(printer, STR("["));
    for (int left = mlirDenseI32ArrayGetElement(sizes, row); left > 0; --left) {
      graftPrinterPrintValue(printer, graftSlotGetValue(rows, next++));
      graftPrinterPrint(printer, left > 1 ? STR(" ") : STR(""));
    }
    graftPrinterPrint(printer, STR("]"));
  }
  return graftSuccess();
}

TEST(groupsOfOperandsAreReadByAFormatAndByADirective) {
  GraftOpDefinition plain = addOp("plain");
  GraftOpDefinition custom = addOp("custom");
  graftOpDefinitionAddVariadicOfVariadicOperand(plain, STR("rows"), TYPE(Any),
                                                STR("sizes"));
  graftOpDefinitionSetFormat(plain, STR("$rows attr-dict `:` type($rows)"));
  graftOpDefinitionAddVariadicOfVariadicOperand(custom, STR("rows"),
                                                INTEGER(32), STR("sizes"));
  graftOpDefinitionAddDirective(
      custom, STR("Rows"),
      MODEL(GraftSyntaxModel, .parse = parseRows, .print = printRows));
  graftOpDefinitionSetFormat(custom,
                             STR("custom<Rows>(qualified($rows)) attr-dict"));
  load();
  checkPrints("t.plain (%v, %v), (), (%v) : (i32, i32), (), (i32)",
              "t.plain (%arg0, %arg0), (), (%arg0) : (i32, i32), (), (i32)\n");
  checkPrints("t.custom [] [%v %v]", "t.custom [][%arg0 %arg0]\n");
}

static GraftError parseNamesAsTag(void *data, GraftParser parser) {
  const char *tag = "";
  for (intptr_t index = 0; index < graftParserGetNumResults(parser); ++index) {
    MlirStringRef name = graftParserGetResultName(parser, index);
    tag = format("%s%.*s;", tag, (int)name.length, name.data);
  }
  graftSlotSetAttribute(graftParserGetArgument(parser, 0),
                        mlirStringAttrGet(graftParserGetContext(parser),
                                          mlirStringRefCreateFromCString(tag)));
  return graftSuccess();
}

static GraftError printNothing(void *data, GraftPrinter printer) {
  return graftSuccess();
}

TEST(aParserSeesTheNamesOfResultsAndAPrinterTheDeclaredOnes) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddResult(op, STR("low"), INTEGER(8));
  graftOpDefinitionAddResult(op, STR("middle"), INTEGER(8));
  graftOpDefinitionAddResult(op, STR("high"), INTEGER(8));
  graftOpDefinitionAddAttribute(op, STR("tag"), ATTRIBUTE(String));
  graftOpDefinitionUseDeclaredResultNames(op);
  graftOpDefinitionSetResultName(op, STR("high"), STR("top"));
  graftOpDefinitionAddDirective(
      op, STR("Names"),
      MODEL(GraftSyntaxModel, .parse = parseNamesAsTag, .print = printNothing));
  graftOpDefinitionSetFormat(op, STR("custom<Names>($tag) attr-dict"));
  load();
  MlirOperation module = parse("%a, %b:2 = t.op");
  CHECK_HAS(printGeneric(module), "tag = \"a;b;b;\"");
  CHECK_HAS(print(module), "%low, %middle, %top = t.op");
}

/// An integer of any size, and then an `f80`.
static GraftError parseNumbers(void *data, GraftParser parser) {
  MlirAttribute number;
  if (graftParserParseWideInteger(parser, GraftRequired, &number))
    graftSlotSetAttribute(graftParserGetPart(parser, STR("whole")), number);
  if (graftParserParseNumber(parser, GraftRequired, parseType("f80"), &number))
    graftSlotSetAttribute(graftParserGetPart(parser, STR("real")), number);
  return graftSuccess();
}

static GraftError printNumbers(void *data, GraftPrinter printer) {
  char bytes[64];
  intptr_t size = graftAttributeGetWideInt(
      graftSlotGetAttribute(graftPrinterGetPart(printer, STR("whole"))),
      GraftSignlessAsSigned, sizeof bytes, bytes);
  graftPrinterPrint(printer, STR(" "));
  graftPrinterPrintWideInteger(printer, size, bytes);
  graftPrinterPrint(printer, STR(" "));
  graftPrinterPrintNumber(printer, graftSlotGetAttribute(graftPrinterGetPart(
                                       printer, STR("real"))));
  return graftSuccess();
}

TEST(handWrittenSyntaxReadsAndPrintsNumbersExactly) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddAttribute(op, STR("whole"), ATTRIBUTE(Integer));
  graftOpDefinitionAddAttribute(op, STR("real"), ATTRIBUTE(F80));
  graftOpDefinitionSetSyntax(op, MODEL(GraftSyntaxModel, .parse = parseNumbers,
                                       .print = printNumbers));
  load();
  const char *numbers[] = {"0",
                           "-1",
                           "128",
                           "-128",
                           "18446744073709551616",
                           "-340282366920938463463374607431768211457"};
  for (size_t index = 0; index < sizeof numbers / sizeof *numbers; ++index)
    checkPrints(format("t.op %s 0.1", numbers[index]),
                format("t.op %s 0x3FFBCCCCCCCCCCCCCCCD\n", numbers[index]));
  CHECK_REJECTED("t.op 1 \"a\"", "expected number");
}

static GraftError unwrapTuple(void *data, GraftTypeSources sources,
                              GraftTypeList target) {
  MlirType source = graftTypeListGet(graftTypeSourcesGetAll(sources), 0);
  if (mlirTypeIsATuple(source) && mlirTupleTypeGetNumTypes(source) == 1)
    graftTypeListAppend(target, mlirTupleTypeGetType(source, 0));
  return graftSuccess();
}

static GraftError wrapTuple(void *data, GraftTypeSources sources,
                            GraftTypeList target) {
  MlirType source = graftTypeListGet(graftTypeSourcesGetAll(sources), 0);
  graftTypeListAppend(
      target,
      mlirTupleTypeGet(graftTypeSourcesGetContext(sources), 1, &source));
  return graftSuccess();
}

TEST(typeRulesRunBothWays) {
  GraftOpDefinition op = addOp("wrap");
  graftOpDefinitionAddOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddTypesMatchWith(
      op, STR("the result wraps"), STR("x"), STR("r"),
      MODEL(GraftTypeRuleModel, .infer = wrapTuple));
  graftOpDefinitionAddTypesMatchWith(
      op, STR("the operand is wrapped"), STR("r"), STR("x"),
      MODEL(GraftTypeRuleModel, .infer = unwrapTuple));
  graftOpDefinitionSetFormat(op, STR("$x attr-dict `:` type($r)"));
  load();
  checkPrints("%0 = t.wrap %v : tuple<i32>", "t.wrap %arg0 : tuple<i32>");
  CHECK(graftOperationHasInterface(
      find(parse("%v = ub.poison : i1\n%0 = t.wrap %v : tuple<i1>"), "t.wrap"),
      graftInterfaceGetInferType()));
  CHECK_REJECTED("%v = ub.poison : i1\n%0 = t.wrap %v : i1",
                 "such that the operand is wrapped");
}
