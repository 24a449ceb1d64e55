// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Declarative formats of types and attributes. tests/ods compares random ones
// with ODS.

#include "Test.h"

#define I64 graftAttributeConstraintCreateSignlessInteger(64)

/// `!t.k`, with a number, an optional string and a list that starts empty.
static GraftKindDefinition addKind(const char *layout) {
  graftDialectDestroy(dialect);
  dialect = graftDialectCreate(STR("t"));
  GraftKindDefinition kind = graftDialectAddType(dialect, STR("k"));
  graftKindDefinitionAddParameter(kind, STR("n"), I64);
  graftKindDefinitionAddOptionalParameter(kind, STR("s"), ATTRIBUTE(String));
  graftKindDefinitionAddParameterWithDefault(
      kind, STR("l"), graftAttributeConstraintCreateArrayOf(I64), STR("[]"));
  graftKindDefinitionSetFormat(kind, ref(layout));
  return kind;
}

static const char *holding(const char *text) {
  return format("module attributes {t.held = %s} {}", text);
}

static void checkPrints(const char *text, const char *expected) {
  CHECK_HAS(print(parse(holding(text))), format("t.held = %s}", expected));
  CHECK(mlirAttributeEqual(parseAttribute(text), parseAttribute(expected)));
}

TEST(aBadFormatOfAKindIsRefusedWithItsColumnAndCause) {
  static const char *const cases[][2] = {
      {"`<` $s `>`", "column 11: parameter 'n' is missing"},
      {"$n $m",
       "column 4: '$m' is no parameter of the type; did you mean 'n'?"},
      {"$n params", "column 4: parameter 'n' is already bound"},
      {"(`a` $n^)?", "parameter 'n' is always there"},
      {"$n (`a` $s)?", "optional group has no anchor element"},
      {"$n^", "an anchor is only valid directly in an optional group"},
      {"`<` $n", "column 1: `<` is not closed"},
      {"`(` $n `]`", "column 8: `]` closes no such bracket"},
      {"$n attr-dict", "expected literal, variable, directive"},
      {"ref($n)", "'ref' is only valid within a `custom` directive"},
      {"custom<Absent>($n)", "the type has no directive 'Absent'"},
      {"struct($n, `a`)", "column 12: expected literal, variable"},
  };
  for (size_t index = 0; index < sizeof cases / sizeof *cases; ++index) {
    addKind(cases[index][0]);
    CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
                cases[index][1]);
  }
  graftKindDefinitionSetFormat(addKind("$n"), STR("$n"));
  CHECK_ERROR(graftDialectVerify(dialect), AlreadyExists, "a syntax already");
}

TEST(aStructIsReadInAnyOrderAndPrintedWithoutDefaults) {
  addKind("`<` struct($l, $n, $s) `>`");
  load();
  checkPrints("!t.k<n = 1, l = >", "!t.k<n = 1>");
  checkPrints("!t.k<s = \"a\", l = 1, 2, n = 3>",
              "!t.k<l = 1, 2, n = 3, s = \"a\">");
  CHECK_REJECTED(holding("!t.k<s = \"a\">"),
                 "struct is missing required parameter: n");
  CHECK_REJECTED(holding("!t.k<n = 1, n = 1>"),
                 "duplicate or unknown struct parameter name: n");
  CHECK_REJECTED(holding("!t.k<n = 1,>"), "expected a parameter name");
}

TEST(paramsSkipWhatIsAbsent) {
  addKind("`<` params `>`");
  load();
  checkPrints("!t.k<1>", "!t.k<1>");
  checkPrints("!t.k<1, 2, 3>", "!t.k<1, 2, 3>");
  checkPrints("!t.k<1, \"a\", 2>", "!t.k<1, \"a\", 2>");
  CHECK_REJECTED(holding("!t.k<1,>"), "expected attribute value");
}

TEST(aFormatNeedsNoBrackets) {
  addKind("$n (`called` $s^)?");
  load();
  checkPrints("!t<k 1 called \"a\">", "!t<k 1 called \"a\">");
  CHECK_REJECTED(holding("!t<k 1 2>"), "unexpected text after type 't.k'");
}

TEST(aKindReadsNothingBeyondItsEnd) {
  addKind("`<` $n `>` (`to` $s^)?");
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionSetFormat(op, STR("type($r) `to` attr-dict"));
  load();
  CHECK_HAS(print(parse("%0 = t.op !t.k<1> to")), "t.op !t.k<1> to");
}

TEST(aStrippedKindReadsNothingBeyondTheEndOfItsHolder) {
  addKind("`<` $n `>` (`to` $s^)?");
  GraftKindDefinition row = graftDialectAddType(dialect, STR("row"));
  graftKindDefinitionAddParameter(
      row, STR("all"),
      graftAttributeConstraintCreateArrayOf(
          graftAttributeConstraintCreateTypeOf(
              graftTypeConstraintCreateKind(STR("t.k")))));
  graftKindDefinitionSetFormat(row, STR("`` $all"));
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionSetFormat(op, STR("type($r) `to` attr-dict"));
  load();
  CHECK_HAS(print(parse("%0 = t.op !t.row<1> to")), "t.op !t.row<1> to");
  checkPrints("[!t.row<1>, !t.row<2>]", "[!t.row<1>, !t.row<2>]");
}

TEST(aFinalArrowIsNotTakenForTheClosingBracket) {
  addKind("`<` $n `>` `->`");
  load();
  const char *generic = "!t<\"k\"<{l = [], n = 2 : i64}>>";
  checkPrints(generic, generic);
}

TEST(anInstanceThatItsFormatCannotSayHasAGenericForm) {
  addKind("`<` $l `,` $n `>`");
  load();
  checkPrints("!t.k<, 1>", "!t.k<, 1>");
  // The list would take the number, and the format has no place for `s`.
  const char *list = "!t<\"k\"<{l = [1], n = 2 : i64}>>";
  const char *string = "!t<\"k\"<{l = [], n = 2 : i64, s = \"a\"}>>";
  checkPrints(list, list);
  checkPrints(string, string);
  CHECK_REJECTED(holding("!t<\"k\"<{m = 1}>>"), "has no parameter 'm'");
  CHECK_REJECTED(holding("!t<\"k\"<{n = 1 : i8}>>"),
                 "parameter 'n' failed to satisfy constraint");
}

TEST(aFormatCannotStartWithItsOwnKind) {
  GraftKindDefinition kind = graftDialectAddAttribute(dialect, STR("chain"));
  graftKindDefinitionAddOptionalParameter(
      kind, STR("rest"), graftAttributeConstraintCreateKind(STR("t.chain")));
  graftKindDefinitionSetFormat(kind, STR("($rest^)? `link`"));
  CHECK_ERROR(graftDialectLoad(dialect, context), InvalidDefinition,
              "starts with the kind itself");
}

TEST(nestingWithoutBracketsIsRefusedBeforeTheStackEnds) {
  GraftKindDefinition kind = graftDialectAddAttribute(dialect, STR("chain"));
  graftKindDefinitionAddOptionalParameter(
      kind, STR("rest"), graftAttributeConstraintCreateKind(STR("t.chain")));
  graftKindDefinitionSetFormat(kind, STR("`x` ($rest^)?"));
  load();
  checkPrints("#t<chain x x x>", "#t<chain x  x  x>");
  const char *links = " x";
  for (int doubling = 0; doubling < 18; ++doubling)
    links = format("%s%s", links, links);
  CHECK_REJECTED(holding(format("#t<chain%s>", links)), "nested too deeply");
}

static GraftEnum createFlags(const char *separator) {
  GraftEnum flags = graftEnumCreateBits(8, ref(separator));
  graftEnumAddCase(flags, STR("r"), 1);
  graftEnumAddCase(flags, STR("w"), 2);
  graftEnumAddCase(flags, STR("x-y"), 128);
  graftEnumAddCase(flags, STR("rw"), 3);
  return flags;
}

TEST(bitsArePrintedWithTheirSeparatorAndGroups) {
  GraftEnum bars = createFlags(" | ");
  GraftEnum commas = createFlags(",");
  graftEnumPreferGroups(commas);
  graftDialectAddEnumAttribute(dialect, STR("bars"), bars);
  graftKindDefinitionSetFormat(
      graftDialectAddEnumAttribute(dialect, STR("commas"), commas),
      STR("`<` $value `>`"));
  graftEnumDestroy(bars);
  graftEnumDestroy(commas);
  load();
  checkPrints("#t<bars w|r>", "#t<bars r | w | rw>");
  checkPrints("#t<bars \"\">", "#t<bars \"\">");
  checkPrints("#t.commas<\"x-y\", w, r>", "#t.commas<rw,\"x-y\">");
  CHECK_REJECTED(holding("#t.commas<q>"), "[r, w, x-y, rw]");
}

TEST(aWideFloatOfAFixedTypeKeepsAllItsDigits) {
  graftKindDefinitionAddParameter(graftDialectAddAttribute(dialect, STR("q")),
                                  STR("value"), ATTRIBUTE(F128));
  load();
  checkPrints("#t.q<0.1>", "#t.q<0x3FFB999999999999999999999999999A>");
  checkPrints("#t.q<-0.5>", "#t.q<-5.000000e-01>");
}
