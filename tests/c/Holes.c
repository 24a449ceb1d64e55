// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A dialect from TableGen, with its holes open and with each sort of them
// filled.

#include "Storing.h"
#include "Test.h"

static void importShop(void) {
  GraftTableGen tablegen = graftTableGenCreate();
  CHECK_OK(graftTableGenAddFile(tablegen, STR(SHOP_JSON)));
  graftDialectDestroy(dialect);
  dialect = graftDialectCreate(STR("shop"));
  CHECK_OK(graftDialectImportTableGen(dialect, tablegen));
  graftTableGenDestroy(tablegen);
}

static const char *report(void) {
  GraftDescription description;
  CHECK_OK(graftDialectDescribe(dialect, &description));
  const char *text = "";
  graftDescriptionWriteHoles(description, keepText, (void *)&text);
  graftDescriptionDestroy(description);
  return text;
}

static const char *inFunction(const char *type, const char *body) {
  return format("func.func @f(%%a: %s) {\n%s\nreturn\n}", type, body);
}

#define PRICE "%0 = \"shop.price\"() <{value = 7 : i32}> : () -> i32"
#define VISIT "%0 = \"shop.visit\"() ({ shop.leave }) : () -> i1"
#define PAIR(type) "\"shop.pair\"(%a, %b) : (tensor<2xf32>, " type ") -> ()"

TEST(whatTheFileSaysHoldsWithEveryHoleOpen) {
  importShop();
  load();
  CHECK_HAS(print(parse(inFunction("!shop.crate<i8, 12>",
                                   "%0:2 = shop.take %a : <i8>"))),
            "%item, %receipt = shop.take %arg0 : <i8>");
  CHECK_HAS(print(parse(
                "shop.plan @p draft floors 2 {\n%0 = shop.add %0, %0 : i8 }")),
            "shop.plan @p draft floors 2 {");
  parse(inFunction("memref<2x!shop.receipt>", ""));
  CHECK_LACKS(report(), "shop.plan");
  CHECK_REJECTED(inFunction("f32", "%0 = shop.add %a, %a : f32"),
                 "must be small integer");
  CHECK_REJECTED(inFunction("!shop.crate<f32>", ""), "integer");
  CHECK_REJECTED("\"shop.price\"() <{value = 100 : i32}> : () -> i32",
                 "maximum value is 99");
  CHECK_REJECTED("shop.leave", "expects parent op 'shop.visit'");
  CHECK_REJECTED(
      inFunction("tensor<2xf32>, %b: tensor<f32>", PAIR("tensor<f32>")),
      "same rank");
  CHECK_LACKS(
      optimise(inFunction("!shop.crate<i8>", "%0:2 = shop.take %a : <i8>"),
               "cse"),
      "shop.take");
}

TEST(anOpenHoleIsCautious) {
  importShop();
  load();
  // The predicate is not checked, and a format that needs C++ is not used.
  parse(inFunction("i64", "%0 = shop.add %a, %a : i64"));
  MlirOperation module = parse(PRICE);
  CHECK_HAS(print(module), PRICE);
  MlirOperation price = find(module, "shop.price");
  CHECK(!graftOperationHasTrait(price, GraftTraitConstantLike));
  CHECK(!graftOperationGetImplementation(
      price, graftInterfaceGet(STR("shop.Priced"))));
  // The method of its class hides that of `Pure`.
  bool isSpeculatable = true;
  CHECK_OK(graftOperationIsSpeculatable(
      find(parse("\"shop.split\"() : () -> ()"), "shop.split"),
      &isSpeculatable));
  CHECK(!isSpeculatable);
  // Its own effects are unknown, though those in its region are known.
  CHECK_HAS(optimise(VISIT, "canonicalize"), "shop.visit");
}

TEST(verbatimTextIsKeptWithWhatItNames) {
  importShop();
  load();
  const char *text =
      "!tall = !shop.shelf<9 x ?>\n"
      "func.func private @kept()\n"
      "func.func @f(%a: !shop.aisle<!tall, \"a>\">) attributes {\n"
      "  x = #shop.label<for = @kept>} { return }";
  const char *printed = optimise(text, "symbol-dce");
  CHECK_HAS(printed, "!shop.aisle<!shop.shelf<9 x ?>, \"a>\">");
  CHECK_HAS(printed, "private @kept");
  const char *path = scratchPath("verbatim.mlirbc");
  writeBytecode(parse(text), path);
  CHECK_HAS(print(tryRead(path)), printed);
}

TEST(verbatimTextLosesNothing) {
  static const char *const texts[] = {
      "#shop.label<#emitc.opaque<\"a > b ? a : b\">>",
      "#shop.label<#shop.label<a -> b : c>>",
      "#shop.label<#shop.label<1>: i32, a != b>",
      "[#shop.label<distinct[0]<>>, distinct[1]<>]"};
  importShop();
  load();
  for (size_t index = 0; index < sizeof texts / sizeof *texts; ++index)
    CHECK_HAS(
        print(parse(format("module attributes {t.a = %s} {}", texts[index]))),
        texts[index]);
  CHECK_HAS(print(parse(
                "module attributes {t.a = #shop.label<dense_resource<b> : "
                "tensor<1xi8>>} {}\n"
                "{-# dialect_resources: {builtin: {b: \"0x010000002A\"}} #-}")),
            "0x010000002A");
}

TEST(aSymbolWithMethodsOfItsOwnStaysWithWhatItHolds) {
  importShop();
  load();
  const char *text = "func.func @g() attributes {t.uses = @a::@f} { return }\n"
                     "\"shop.depot\"() ({ func.func nested @f() { return } }) "
                     "{sym_name = \"a\"} : () -> ()\n"
                     "\"shop.depot\"() ({ ^body: }) {sym_name = \"b\", "
                     "sym_visibility = \"private\"} : () -> ()";
  const char *printed = optimise(text, "cse,symbol-dce,shop.depot(symbol-dce)");
  CHECK_HAS(printed, "nested @f");
  // Its C++ build would not find them among the properties.
  CHECK_HAS(printed, "}) {sym_name = \"b\", sym_visibility");
}

TEST(aDefaultThatCppWouldChangeIsAHole) {
  importShop();
  load();
  CHECK(countOf(report(), "shop.weigh:default:") == 4);
  CHECK_HAS(print(parse("\"shop.weigh\"() : () -> ()")),
            "<{slack = 1.000000e-05 : f64}>");
}

TEST(closingTheOtherTypesRefusesThem) {
  importShop();
  graftDialectCloseHole(dialect, STR("shop:types"));
  load();
  CHECK_REJECTED(inFunction("!shop.aisle", ""), "aisle");
}

static GraftError isSmall(void *data, MlirType type, bool *matches) {
  *matches = mlirIntegerTypeGetWidth(type) <= 32;
  return graftSuccess();
}

static GraftError isPolite(void *data, MlirAttribute text, bool *matches) {
  *matches = mlirStringRefEqual(mlirStringAttrGetValue(text), STR("please"));
  return graftSuccess();
}

static GraftError widen(void *data, GraftTypeSources sources,
                        GraftTypeList target) {
  MlirType input = graftTypeListGet(graftTypeSourcesGetAll(sources), 0);
  graftTypeListAppend(
      target, mlirIntegerTypeGet(context, 2 * mlirIntegerTypeGetWidth(input)));
  return graftSuccess();
}

TEST(predicatesRulesAndDefaultsAreFilled) {
  importShop();
  graftDialectFillTypePredicate(
      dialect, STR("predicate:Shop_IsSmall"),
      MODEL(GraftTypePredicateModel, .matches = isSmall));
  graftDialectFillAttributePredicate(
      dialect, STR("predicate: isPolite( $_self )"),
      MODEL(GraftAttributePredicateModel, .matches = isPolite));
  graftDialectFillTypeRule(dialect, STR("shop.widen:rule:input:output"),
                           MODEL(GraftTypeRuleModel, .infer = widen));
  graftDialectFillDefault(dialect, STR("shop.widen:default:fee"),
                          STR("5 : i64"));
  CHECK_LACKS(report(), "shop.widen");
  load();
  CHECK_REJECTED(inFunction("i64", "%0 = shop.add %a, %a : i64"),
                 "must be small integer");
  CHECK_REJECTED(inFunction("i8", "%0 = shop.widen %a {note = \"now\"} : i8"),
                 "that is polite");
  CHECK_HAS(printGeneric(parse(inFunction(
                "i8", "%0 = shop.widen %a {note = \"please\"} : i8"))),
            "<{fee = 5 : i64, note = \"please\"}> : (i8) -> i16");
}

TEST(aPredicateThatIsFilledForTheOtherSortFails) {
  importShop();
  graftDialectFillAttributePredicate(
      dialect, STR("predicate:Shop_IsSmall"),
      MODEL(GraftAttributePredicateModel, .matches = isPolite));
  load();
  CHECK_REJECTED(inFunction("i8", "%0 = shop.add %a, %a : i8"),
                 "is about types");
  graftErrorDestroy(graftContextTakeFailure(context));
}

static GraftError parseCents(void *data, GraftParser parser) {
  int64_t cents = 0;
  graftParserParseInteger(parser, GraftRequired, &cents);
  graftParserParseToken(parser, GraftRequired, STR("cents"));
  graftSlotSetAttribute(
      graftParserGetArgument(parser, 0),
      mlirIntegerAttrGet(mlirIntegerTypeGet(context, 32), cents));
  return graftSuccess();
}

static GraftError printCents(void *data, GraftPrinter printer) {
  MlirAttribute value =
      graftSlotGetAttribute(graftPrinterGetArgument(printer, 0));
  graftPrinterPrint(
      printer, ref(format("%d cents", (int)mlirIntegerAttrGetValueInt(value))));
  return graftSuccess();
}

static GraftError noEffects(void *data, MlirOperation op,
                            GraftEffectList effects) {
  return graftSuccess();
}

static GraftError inferFlag(void *data, GraftAdaptor adaptor,
                            GraftTypeList results, GraftVerdict verdict) {
  graftTypeListAppend(results, mlirIntegerTypeGet(context, 1));
  return graftSuccess();
}

TEST(fillingAHoleBringsWhatDependedOnIt) {
  importShop();
  graftDialectFillDirective(
      dialect, STR("directive:Cents"),
      MODEL(GraftSyntaxModel, .parse = parseCents, .print = printCents));
  graftOpDefinitionSetConstantValue(
      graftDialectFillOp(dialect, STR("shop.price:folder")), STR("value"));
  graftOpDefinitionImplement(
      graftDialectFillOp(dialect, STR("shop.price:Priced")),
      graftInterfaceGet(STR("shop.Priced")), NULL);
  graftOpDefinitionAddInferType(
      graftDialectFillOp(dialect, STR("shop.visit:InferTypeOpInterface")),
      MODEL(GraftInferTypeModel, .inferResultTypes = inferFlag));
  graftOpDefinitionAddMemoryEffects(
      graftDialectFillOp(dialect, STR("shop.visit:MemoryEffectOpInterface")),
      MODEL(GraftMemoryEffectsModel, .getEffects = noEffects));
  CHECK_LACKS(report(), "shop.price");
  CHECK_LACKS(report(), "shop.visit");
  load();
  MlirOperation module = parse("%0 = shop.price 7 cents");
  CHECK_HAS(print(module), "shop.price 7 cents");
  CHECK(graftOperationHasTrait(find(module, "shop.price"),
                               GraftTraitConstantLike));
  CHECK_LACKS(optimise("%0 = shop.visit { }", "canonicalize"), "shop.visit");
  CHECK_HAS(
      optimise(inFunction("i8", "%0 = shop.visit { vector.print %a : i8 }"),
               "canonicalize"),
      "shop.visit");
}

static GraftError rejectKind(void *data, GraftParameters parameters,
                             GraftVerdict verdict) {
  if (mlirIntegerAttrGetValueSInt(
          graftParametersGet(parameters, STR("height"))) < 0)
    graftVerdictReject(verdict, STR("is underground"));
  return graftSuccess();
}

TEST(aKindHasItsParametersOnceItHasASyntax) {
  importShop();
  GraftKindDefinition shelf =
      graftDialectFillKind(dialect, STR("!shop.shelf:syntax"));
  graftKindDefinitionAddVerifier(
      shelf, MODEL(GraftKindVerifierModel, .verify = rejectKind));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "fill '!shop.shelf:syntax' too");
  graftKindDefinitionSetFormat(shelf, STR("`<` $height `>`"));
  load();
  CHECK_REJECTED(inFunction("!shop.shelf<-1>", ""), "is underground");
}

static GraftError rejectOp(void *data, MlirOperation op, GraftVerdict verdict) {
  graftVerdictReject(verdict, STR("has not paid"));
  return graftSuccess();
}

TEST(anOwnTraitRunsTheVerifierThatFillsIt) {
  importShop();
  graftInterfaceDefinitionAddVerifier(
      graftDialectFillInterface(dialect, STR("shop.Taxed:verifier")),
      MODEL(GraftInterfaceVerifierModel, .verifyOp = rejectOp));
  CHECK(graftDialectGetInterface(dialect, STR("Priced")).ptr);
  CHECK_HAS(report(), "shop.Priced:verifier");
  load();
  CHECK_REJECTED(inFunction("i8", "%0 = shop.add %a, %a : i8"), "has not paid");
}

TEST(aWrongHoleIsAMistakeThatHelps) {
  importShop();
  CHECK(!graftDialectFillOp(dialect, STR("shop.ad:fodler")).ptr);
  CHECK_ERROR(graftDialectVerify(dialect), NotFound,
              "the nearest are 'shop.add:folder', ");
  importShop();
  graftDialectFillKind(dialect, STR("directive:Cents"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "is filled with a directive");
  importShop();
  for (int round = 0; round < 2; ++round)
    graftDialectFillDefault(dialect, STR("shop.widen:default:fee"), STR("1"));
  CHECK_ERROR(graftDialectVerify(dialect), AlreadyExists,
              "has been filled already");
  startOver();
  graftDialectCloseHole(dialect, STR("t:types"));
  CHECK_ERROR(graftDialectVerify(dialect), NotFound, "not from TableGen");
}

TEST(aStrictImportRefusesWhatIsStillOpen) {
  importShop();
  graftDialectRefuseOpenHoles(dialect);
  // To name a hole is not yet to fill it.
  graftDialectFillOp(dialect, STR("shop.add:folder"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "'shop.add:folder'");

  importShop();
  GraftDescription description;
  CHECK_OK(graftDialectDescribe(dialect, &description));
  GraftEntry holes =
      graftEntryGet(graftDescriptionGetRoot(description), STR("holes"));
  for (intptr_t index = 0; index < graftEntryGetSize(holes); ++index)
    graftDialectCloseHole(dialect,
                          graftEntryGetString(graftEntryGet(
                              graftEntryGetAt(holes, index), STR("name"))));
  graftDescriptionDestroy(description);
  graftDialectRefuseOpenHoles(dialect);
  CHECK_OK(graftDialectVerify(dialect));
}

TEST(anImportBringsTheStockDialectsThatItNeeds) {
  importShop();
  MlirContext bare = mlirContextCreateWithThreading(false);
  CHECK_OK(graftDialectLoad(dialect, bare));
  CHECK(mlirContextIsRegisteredOperation(bare, STR("arith.addi")));
  mlirContextDestroy(bare);
}

TEST(onlyAnEmptyDialectOfTheFilesIsImported) {
  GraftTableGen tablegen = graftTableGenCreate();
  CHECK_OK(graftTableGenAddFile(tablegen, STR(SHOP_TD)));
  CHECK_ERROR(graftDialectImportTableGen(dialect, tablegen), NotFound,
              "but [shop]");
  graftTableGenRename(tablegen, STR("shop"), STR("t"));
  CHECK(mlirStringRefEqual(graftTableGenGetDialectName(tablegen, 0), STR("t")));
  addOp("own");
  CHECK_ERROR(graftDialectImportTableGen(dialect, tablegen), AlreadyExists,
              "is not empty");
  graftTableGenDestroy(tablegen);
}
