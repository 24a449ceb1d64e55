// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// When a type or an attribute is stored as text, and when by its parameters.

#include "Storing.h"

/// It prints no fraction, and so loses it.
static GraftError printWhole(void *data, GraftPrinter printer) {
  MlirAttribute value =
      graftSlotGetAttribute(graftPrinterGetPart(printer, STR("value")));
  graftPrinterPrint(
      printer,
      toRef(format("<%d.0>", (int)mlirFloatAttrGetValueDouble(value))));
  return graftSuccess();
}

static GraftError parseWhole(void *data, GraftParser parser) {
  double value = 0;
  graftParserParseToken(parser, GraftRequired, STR("<"));
  graftParserParseFloat(parser, &value);
  graftParserParseToken(parser, GraftRequired, STR(">"));
  graftSlotSetAttribute(
      graftParserGetPart(parser, STR("value")),
      mlirFloatAttrDoubleGet(context, mlirF64TypeGet(context), value));
  return graftSuccess();
}

static void loadKinds(void) {
  addBoxes();
  graftKindDefinitionAddParameter(
      graftDialectAddRecursiveType(dialect, STR("rec")), STR("body"),
      ATTRIBUTE(Any));
  GraftKindDefinition rough = graftDialectAddAttribute(dialect, STR("rough"));
  graftKindDefinitionAddParameter(rough, STR("value"), ATTRIBUTE(F64));
  graftKindDefinitionSetSyntax(
      rough, MODEL(GraftSyntaxModel, .parse = parseWhole, .print = printWhole));
  GraftKindDefinition typed = graftDialectAddAttribute(dialect, STR("typed"));
  graftKindDefinitionAddSelfType(typed, STR("type"), TYPE(Any));
  load();
}

static bool isStoredAsText(void) {
  return fileHas(stored(), "!t.") || fileHas(stored(), "#t.");
}

/// The printed module shows all that there is, so it must stay the same.
static void checkStored(const char *value, bool asText) {
  startOver();
  loadKinds();
  MlirOperation module = parse(
      format("module attributes {t.held = %s} {}\n"
             "{-# dialect_resources: {builtin: {r: \"0x010000000708\"}} #-}",
             value));
  const char *text = print(module);
  CHECK_HAS(print(reopen(module, loadKinds)), text);
  checkThat(isStoredAsText() == asText, "it has the other form", value,
            __FILE__, __LINE__);
  checkThat(passThroughStockTool(stored(), scratchPath("passed")) == asText,
            "the stock tool disagrees", value, __FILE__, __LINE__);
  if (asText)
    CHECK_HAS(print(readFile(scratchPath("passed"))), text);
}

TEST(smallPlainKindsPassThroughAToolThatLacksThem) {
  checkStored("[!t.box<tensor<2x!t.box<i1>>>, #t.box<{a = [1, \"x>\\00\"]}>, "
              "#t.typed : i8]",
              true);
  checkStored("[#t.box<0x7FC00001 : f32>, #t.box<@a::@b>, #t.box<dense<[1, 2]> "
              ": tensor<2xi8>>]",
              true);
  checkStored("[#t.box<affine_map<(d0) -> (d0 + 1)>>, !t.box<!llvm.ptr>, "
              "#t.rough<2.0>]",
              true);
}

#define RESOURCE "dense_resource<r> : tensor<2xi8>"

TEST(aResourceInAParameterKeepsItsBytes) {
  checkStored("#t.box<" RESOURCE ">", false);
  checkStored("!t.box<[{a = #t.box<" RESOURCE ">}]>", false);
  checkStored("#t.typed : tensor<1xi8, " RESOURCE ">", false);
  checkStored("#t.box<\"text\" : tensor<1xi8, " RESOURCE ">>", false);
  checkStored("!t.rec<\"a\", [!t.rec<\"a\">, " RESOURCE "]>", false);
}

TEST(aDistinctAttributeKeepsItsIdentity) {
  checkStored("[#t.box<distinct[0]<>>, !t.box<distinct[0]<>>, "
              "#t.box<distinct[1]<>>, distinct[1]<>]",
              false);
  checkStored(
      "[!t.rec<\"a\", [!t.rec<\"a\">, distinct[0]<i1>]>, distinct[0]<i1>]",
      false);
}

TEST(anIntegerSetInAParameterReadsBack) {
  loadKinds();
  const char *text = "affine_set<(d0) : (d0 - 1 >= 0)>";
  MlirAttribute set = parseAttribute(text);
  MlirAttribute box;
  CHECK_OK(graftAttributeGet(context, STR("t.box"), 1, &set, &box));
  box = heldBy(reopen(holding(box), loadKinds));
  CHECK(mlirAttributeEqual(
      graftParametersGetAt(graftAttributeGetParameters(box), 0),
      parseAttribute(text)));
}

TEST(aLargeValueIsStoredOnce) {
  const char *large = format("\"%010000d\"", 0);
  checkStored(format("[#t.box<%s>, !t.box<%s>, #t.box<[%s, %s]>]", large, large,
                     large, large),
              false);
  CHECK(sizeOfFile(stored()) < 11000);
}

TEST(aSyntaxThatLosesDataIsNotUsed) {
  loadKinds();
  MlirAttribute value = parseAttribute("2.5");
  CHECK_OK(graftAttributeGet(context, STR("t.rough"), 1, &value, &value));
  CHECK_OK(graftAttributeGet(context, STR("t.box"), 1, &value, &value));
  value = heldBy(reopen(holding(value), loadKinds));
  for (int level = 0; level < 2; ++level)
    value = graftParametersGetAt(graftAttributeGetParameters(value), 0);
  CHECK(mlirFloatAttrGetValueDouble(value) == 2.5 &&
        takeDiagnostics()[0] == '\0');
}

/// The default is the version. Version 2 also has two more parameters.
static void loadVersion(int version) {
  GraftKindDefinition kinds[] = {
      graftDialectAddType(dialect, STR("word")),
      graftDialectAddRecursiveType(dialect, STR("rec"))};
  for (int index = 0; index < 2; ++index) {
    graftKindDefinitionAddParameterWithDefault(
        kinds[index], STR("n"), ATTRIBUTE(Any), toRef(format("%d", version)));
    if (version == 1)
      continue;
    graftKindDefinitionAddParameterWithDefault(kinds[index], STR("added"),
                                               ATTRIBUTE(Any), STR("9"));
    graftKindDefinitionAddOptionalParameter(kinds[index], STR("absent"),
                                            ATTRIBUTE(Any));
  }
  graftDialectSetVersion(dialect, version, NULL);
  load();
}

static void loadSecondVersion(void) { loadVersion(2); }

TEST(aChangedDefaultLeavesOldFilesAlone) {
  loadVersion(1);
  MlirOperation module =
      reopen(holding(parseAttribute("[!t.word<1>, !t.rec<\"a\", 1>]")),
             loadSecondVersion);
  CHECK(mlirAttributeEqual(
      heldBy(module), parseAttribute("[!t.word<1, 9>, !t.rec<\"a\", 1, 9>]")));
}

TEST(aKindInAnotherDialectsTextTakesALaterDefault) {
  loadVersion(1);
  MlirType type = parseType("!llvm.array<2 x !t.word<1>>");
  type = typeHeldBy(reopen(holdingType(type), loadSecondVersion));
  CHECK(mlirTypeEqual(type, parseType("!llvm.array<2 x !t.word<2>>")));
}

TEST(aKindOrAParameterThatHasGoneIsAnError) {
  loadKinds();
  writeBytecode(holding(parseAttribute("#t.box<distinct[0]<>>")), stored());
  startOver();
  load();
  CHECK(mlirOperationIsNull(tryRead(stored())));
  CHECK_HAS(takeDiagnostics(), "unknown attribute 't.box'");
  startOver();
  graftDialectAddAttribute(dialect, STR("box"));
  load();
  CHECK(mlirOperationIsNull(tryRead(stored())));
  CHECK_HAS(takeDiagnostics(), "has no parameter 'value'");
}
