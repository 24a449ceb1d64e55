// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

static GraftError verifyWidth(void *data, GraftParameters parameters,
                              GraftVerdict verdict) {
  if (mlirIntegerAttrGetValueInt(graftParametersGet(parameters, STR("width"))) %
          8 !=
      0)
    graftVerdictReject(verdict, STR("needs whole bytes"));
  return graftSuccess();
}

static void addWord(void) {
  GraftKindDefinition word = graftDialectAddType(dialect, STR("word"));
  graftKindDefinitionAddParameter(
      word, STR("width"), graftAttributeConstraintCreateSignlessInteger(64));
  graftKindDefinitionAddParameterWithDefault(word, STR("packed"),
                                             ATTRIBUTE(Bool), STR("false"));
  graftKindDefinitionAddVerifier(
      word, MODEL(GraftKindVerifierModel, .verify = verifyWidth));
  graftKindDefinitionAddRole(word, GraftTypeRoleMemRefElement);
}

TEST(aTypeVerifiesAndIsAMemRefElement) {
  addWord();
  load();
  CHECK_HAS(print(parse("func.func private @f(memref<2x!t.word<8, false>>, "
                        "!t.word<16, true>)")),
            "(memref<2x!t.word<8>>, !t.word<16, true>)");
  CHECK_REJECTED("func.func private @f(!t.word<7>)",
                 "'t.word' type needs whole bytes");
  CHECK_REJECTED("func.func private @f(!t.wrod<8>)", "unknown type `wrod`");
  CHECK_REJECTED("func.func private @f(vector<2x!t.word<8>>)",
                 "VectorElementTypeInterface");
  MlirType type;
  MlirAttribute width = parseAttribute("8");
  CHECK_OK(graftTypeGet(context, STR("t.word"), 1, &width, &type));
  CHECK(mlirTypeEqual(type, parseType("!t.word<8>")));
  width = parseAttribute("\"wide\"");
  CHECK_ERROR(graftTypeGet(context, STR("t.word"), 1, &width, &type), InvalidIR,
              "parameter 'width' failed to satisfy constraint");
}

TEST(aFormatLeavesOutTheNameOfAKnownKind) {
  addWord();
  GraftOpDefinition op = addOp("make");
  graftOpDefinitionAddResult(op, STR("a"),
                             graftTypeConstraintCreateKind(STR("t.word")));
  graftOpDefinitionAddResult(op, STR("b"),
                             graftTypeConstraintCreateKind(STR("t.word")));
  graftOpDefinitionSetFormat(
      op, STR("attr-dict `:` type($a) `,` qualified(type($b))"));
  load();
  CHECK_HAS(print(parse("%0:2 = t.make : !t.word<8>, !t.word<16>")),
            "t.make : <8>, !t.word<16>");
  parse("%0:2 = t.make : <8>, !t.word<16>");
  CHECK_REJECTED("%0:2 = t.make : i8, !t.word<16>",
                 "result #0 must be !t.word, but got 'i8'");
}

TEST(aSymbolInAParameterStaysAliveAndIsRenamed) {
  graftKindDefinitionAddParameter(graftDialectAddAttribute(dialect, STR("ref")),
                                  STR("to"), ATTRIBUTE(SymbolRef));
  load();
  MlirOperation module =
      parse("func.func private @a()\nfunc.func private @b()\nfunc.func @f() "
            "attributes {t.use = #t.ref<@a>} { return }");
  CHECK(run(module, "symbol-dce"));
  CHECK_HAS(print(module), "private @a");
  CHECK_LACKS(print(module), "@b");
  CHECK(mlirLogicalResultIsSuccess(
      mlirSymbolTableReplaceAllSymbolUses(STR("a"), STR("c"), module)));
  CHECK_HAS(print(module), "#t.ref<@c>");
}

TEST(anAttributeHasASelfType) {
  GraftKindDefinition amount = graftDialectAddAttribute(dialect, STR("amount"));
  graftKindDefinitionAddSelfType(amount, STR("type"), TYPE(Float));
  graftKindDefinitionAddParameter(
      amount, STR("cents"), graftAttributeConstraintCreateSignlessInteger(64));
  load();
  CHECK(
      mlirTypeEqual(mlirAttributeGetType(parseAttribute("#t.amount<3> : f32")),
                    parseType("f32")));
  CHECK_HAS(print(parse("module attributes {t.a = #t.amount<3> : f32} {}")),
            "#t.amount<3> : f32");
  CHECK_REJECTED("module attributes {t.a = #t.amount<3>} {}",
                 "parameter 'type' failed to satisfy constraint");
}

static GraftError parseGrid(void *data, GraftParser parser) {
  MlirAttribute sizes;
  MlirType element;
  graftParserParseToken(parser, GraftRequired, STR("<"));
  graftParserParseDimensions(parser, &sizes);
  graftParserParseType(parser, GraftRequired, &element);
  graftParserParseToken(parser, GraftRequired, STR(">"));
  graftSlotSetAttribute(graftParserGetPart(parser, STR("sizes")), sizes);
  graftSlotAddType(graftParserGetPart(parser, STR("element")), element);
  return graftSuccess();
}

static GraftError printGrid(void *data, GraftPrinter printer) {
  graftPrinterPrint(printer, STR("<"));
  graftPrinterPrintDimensions(
      printer,
      graftSlotGetAttribute(graftPrinterGetPart(printer, STR("sizes"))));
  graftPrinterPrintType(
      printer,
      graftSlotGetType(graftPrinterGetPart(printer, STR("element")), 0));
  graftPrinterPrint(printer, STR(">"));
  return graftSuccess();
}

TEST(aTypeHasAHandWrittenSyntax) {
  GraftKindDefinition grid = graftDialectAddType(dialect, STR("grid"));
  graftKindDefinitionAddParameter(grid, STR("sizes"), ATTRIBUTE(DenseI64Array));
  graftKindDefinitionAddTypeParameter(grid, STR("element"), TYPE(Any));
  graftKindDefinitionSetSyntax(
      grid, MODEL(GraftSyntaxModel, .parse = parseGrid, .print = printGrid));
  load();
  CHECK_HAS(
      print(parse("func.func private @f(!t.grid< 4 x ? x f32>, !t.grid<i1>)")),
      "(!t.grid<4x?xf32>, !t.grid<i1>)");
  CHECK_REJECTED("func.func private @f(!t.grid<4xf32, 1>)", "expected '>'");
}
