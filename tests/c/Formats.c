// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

#include <stdlib.h>
#include <string.h>

static GraftOpDefinition addRich(const char *text) {
  graftDialectDestroy(dialect);
  dialect = graftDialectCreate(STR("t"));
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddOptionalOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddOptionalAttribute(op, STR("flag"), ATTRIBUTE(Unit));
  graftOpDefinitionAddOptionalAttribute(op, STR("any"), ATTRIBUTE(Any));
  graftOpDefinitionAddAttributeWithDefault(
      op, STR("n"), graftAttributeConstraintCreateSignlessInteger(64),
      STR("3"));
  graftOpDefinitionSetFormat(op, mlirStringRefCreateFromCString(text));
  return op;
}

TEST(aBadFormatIsRefusedWithItsColumnAndCause) {
  static const char *const cases[][2] = {
      {"$x type($x)", "column 12: 'attr-dict' directive not found"},
      {"attr-dict $y", "column 11: '$y' is no operand"},
      {"$x attr-dict",
       "the type of operand 'x' can be neither read nor inferred"},
      {"attr-dict", "operand 'x' is missing"},
      {"$x $x", "column 4: operand 'x' is already bound"},
      {"`a b`", "column 1: expected a keyword or punctuation"},
      {"($x type($x))? attr-dict",
       "column 1: optional group has no anchor element"},
      {"($x^ type($x)) attr-dict",
       "column 16: expected '?' after optional group"},
      {"$x^", "an anchor is only valid directly in an optional group"},
      {"$x $any `:` type($x) attr-dict",
       "column 4: `:` after attribute 'any' is ambiguous"},
      {"custom<Absent>($x)", "column 8: the op has no directive 'Absent'"},
      {"attr-dict\n  ref($x)",
       "line 2, column 3: 'ref' is only valid within a `custom` directive"},
      {"oilist(`a` $n | `a` $any)",
       "two clauses of the 'oilist' start with `a`"},
  };
  for (size_t index = 0; index < sizeof cases / sizeof *cases; ++index) {
    addRich(cases[index][0]);
    CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
                cases[index][1]);
  }
}

TEST(formatsHaveLimits) {
  enum { Size = 70000 };
  char *text = calloc(Size + 1, 1);
  memset(text, '(', Size);
  addRich(text);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "longer than 65536 bytes");
  text[60000] = '\0';
  addRich(text);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "nest more than 64 deep");
  free(text);
}

static void checkPrints(const char *written, const char *printed) {
  CHECK_HAS(print(parse(format("%%a = arith.constant 1 : i8\n%s", written))),
            format("  %s\n", printed));
}

TEST(clausesComeInAnyOrderAndDefaultsAreLeftOut) {
  addRich("oilist(`on` $x `:` type($x) | `fast` $flag | `times` $n) "
          "attr-dict-with-keyword");
  load();
  checkPrints("t.op times 4 fast on %a : i8 attributes {any = 1}",
              "t.op on %c1_i8 : i8 fast times 4 attributes {any = 1 : i64}");
  checkPrints("t.op times 3", "t.op");
  CHECK_REJECTED("t.op fast fast", "`fast` clause can appear at most once");
  CHECK_REJECTED("t.op times 4 attributes {n = 5}",
                 "attribute 'n' is given twice");
}

TEST(aGroupHasAnElsePartAndPropertiesADictionary) {
  addRich("(`with` $x^ `:` type($x)) : (`alone`)? prop-dict attr-dict");
  load();
  checkPrints("t.op alone <{n = 4}> {note}",
              "t.op alone <{n = 4 : i64}> {note}");
  CHECK_REJECTED("t.op alone <{m = 4}>", "unknown key 'm'");
}

TEST(whatAGroupWouldHideIsPrintedGenerically) {
  addRich("(`with` $x^ `:` type($x) `,` $n)? attr-dict");
  load();
  checkPrints("\"t.op\"() <{n = 4}> : () -> ()",
              "\"t.op\"() <{n = 4 : i64}> : () -> ()");
  checkPrints("\"t.op\"() : () -> ()", "t.op");
}

static GraftError parseSameType(void *data, GraftParser parser) {
  graftSlotAddType(graftParserGetArgument(parser, 1),
                   graftSlotGetType(graftParserGetArgument(parser, 0), 0));
  return graftSuccess();
}

static GraftError printNothing(void *data, GraftPrinter printer) {
  return graftSuccess();
}

TEST(aDirectiveReadsAReference) {
  GraftOpDefinition op = addRich(
      "$x `:` type($x) `` custom<Same>(ref(type($x)), type($y)) attr-dict");
  graftOpDefinitionAddResult(op, STR("y"), TYPE(Any));
  graftOpDefinitionAddDirective(
      op, STR("Same"),
      MODEL(GraftSyntaxModel, .parse = parseSameType, .print = printNothing));
  load();
  checkPrints("%0 = t.op %a : i8\n%1 = arith.addi %0, %a : i8",
              "%0 = t.op %c1_i8 : i8");
}

TEST(anImplicitTerminatorAndADefaultDialectShortenARegion) {
  GraftOpDefinition scope = addOp("scope");
  graftOpDefinitionAddRegion(scope, STR("body"));
  graftOpDefinitionSetImplicitTerminator(scope, STR("t.end"));
  graftOpDefinitionSetDefaultDialect(scope, STR("t"));
  graftOpDefinitionSetFormat(scope, STR("$body attr-dict"));
  graftOpDefinitionAddTrait(addOp("end"), GraftTraitTerminator);
  load();
  MlirOperation module = parse("t.scope { scope {} }");
  find(module, "t.end");
  CHECK_HAS(print(module), "  t.scope {\n    scope {\n    }\n  }");
}

static GraftError wrapInTuple(void *data, GraftTypeSources sources,
                              GraftTypeList target) {
  MlirType source = graftTypeListGet(graftTypeSourcesGetAll(sources), 0);
  graftTypeListAppend(
      target,
      mlirTupleTypeGet(graftTypeSourcesGetContext(sources), 1, &source));
  return graftSuccess();
}

static void addRule(GraftOpDefinition op, MlirStringRef source,
                    MlirStringRef target) {
  graftOpDefinitionAddTypesMatchWith(
      op, STR("it is wrapped"), source, target,
      MODEL(GraftTypeRuleModel, .infer = wrapInTuple));
}

TEST(rulesChainButNoTypeFollowsFromItself) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddOperand(op, STR("a"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("c"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("b"), TYPE(Any));
  graftOpDefinitionSetFormat(op, STR("$a attr-dict `:` type($a)"));
  addRule(op, STR("b"), STR("c"));
  addRule(op, STR("a"), STR("b"));
  load();
  MlirOperation parsed =
      find(parse("%a = arith.constant 1 : i8\n%0:2 = t.op %a : i8"), "t.op");
  CHECK(mlirTypeEqual(mlirValueGetType(mlirOperationGetResult(parsed, 0)),
                      parseType("tuple<tuple<i8>>")));
  CHECK(graftOperationHasInterface(parsed, graftInterfaceGetInferType()));
  addRule(op, STR("c"), STR("c"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "cannot follow from itself");
}
