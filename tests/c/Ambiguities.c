// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An op is printed by its format only if that reads back. tests/ods tries
// random formats.

#include "Test.h"

#include <string.h>

/// Checks that `body` is printed with `expected` in it, and reads back.
static void checkPrints(const char *body, const char *expected) {
  MlirOperation module =
      parse(format("func.func @f(%%v: i32, %%t: tensor<2xi8>, %%u: "
                   "tensor<?xi8>) {\n%s\nreturn\n}",
                   body));
  CHECK_HAS(print(module), expected);
  CHECK(strcmp(printGeneric(parse(print(module))), printGeneric(module)) == 0);
}

static GraftOpDefinition addFormatted(const char *name, const char *layout) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionSetFormat(op, ref(layout));
  return op;
}

TEST(aCommaThatAnAbsentGroupWouldTakeNeedsTheGenericForm) {
  GraftOpDefinition op =
      addFormatted("op", "`[` $a (`,` $b^)? `,` $c `]` attr-dict");
  graftOpDefinitionAddOperand(op, STR("a"), INTEGER(32));
  graftOpDefinitionAddOptionalOperand(op, STR("b"), INTEGER(32));
  graftOpDefinitionAddOperand(op, STR("c"), INTEGER(32));
  load();
  checkPrints("t.op[%v, %v, %v]", "t.op[%arg0, %arg0, %arg0]");
  checkPrints("\"t.op\"(%v, %v) : (i32, i32) -> ()", "\"t.op\"(%arg0, %arg0)");
}

TEST(anOptionalAttributeTakesNeitherTheDictionaryNorTheLocation) {
  graftOpDefinitionAddOptionalAttribute(addFormatted("op", "($a^)? attr-dict"),
                                        STR("a"), ATTRIBUTE(Any));
  load();
  checkPrints("t.op array<i16: 7> {t.b}", "t.op array<i16: 7> {t.b}");
  checkPrints("\"t.op\"() {t.b} : () -> ()", "\"t.op\"() {t.b}");
  checkPrints("t.op loc(\"here\")", "t.op\n");
  checkPrints("\"t.op\"() <{a = loc(\"here\")}> : () -> ()", "<{a = #loc}>");
}

TEST(whatIsOptionalAtTheEndLeavesTheNextOpAlone) {
  GraftOpDefinition op =
      addFormatted("op", "attr-dict ($x^)? ($s^)? (`return` $u^)?");
  graftOpDefinitionAddVariadicOperand(op, STR("x"), INTEGER(32));
  graftOpDefinitionAddOptionalAttribute(op, STR("s"), ATTRIBUTE(String));
  graftOpDefinitionAddOptionalAttribute(op, STR("u"), ATTRIBUTE(Unit));
  addOp("plain");
  load();
  checkPrints("t.op\n%a, %b = arith.mulsi_extended %v, %v : i32", "t.op\n");
  checkPrints("t.op\n\"t.plain\"() : () -> ()", "t.op\n");
  checkPrints("t.op\n  %v, %v\n  \"a.b\" return", "%arg0 \"a.b\" return\n");
  checkPrints("\"t.op\"() : () -> ()", "\"t.op\"()");
}

TEST(aTypeThatWouldBeInferredAsAnotherNeedsTheGenericForm) {
  GraftOpDefinition op = addFormatted("op", "$a `,` $b attr-dict `:` type($r)");
  graftOpDefinitionAddOperand(op, STR("a"), TYPE(Any));
  graftOpDefinitionAddOperand(op, STR("b"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitSameOperandsAndResultType);
  load();
  checkPrints("%0 = t.op %t, %t : tensor<2xi8>", "t.op %arg1, %arg1");
  checkPrints(
      "%0 = \"t.op\"(%t, %u) : (tensor<2xi8>, tensor<?xi8>) -> tensor<2xi8>",
      "\"t.op\"(%arg1, %arg2)");
}

TEST(anEmptyRegionIsNotReadAsAnEmptyBlock) {
  GraftOpDefinition single = addFormatted("single", "$body attr-dict");
  GraftOpDefinition any = addFormatted("any", "$body attr-dict");
  graftOpDefinitionAddRegion(single, STR("body"));
  graftOpDefinitionAddRegion(any, STR("body"));
  graftOpDefinitionAddTrait(single, GraftTraitSingleBlock);
  graftOpDefinitionAddTrait(single, GraftTraitNoTerminator);
  load();
  checkPrints("t.single {}", "t.single {");
  checkPrints("t.any {}", "t.any {");
  checkPrints("\"t.single\"() ({}) : () -> ()", "\"t.single\"()");
}

TEST(aStringKeepsItsType) {
  graftOpDefinitionAddAttribute(addFormatted("op", "$s attr-dict"), STR("s"),
                                ATTRIBUTE(String));
  load();
  checkPrints("\"t.op\"() <{s = \"a\" : i8}> : () -> ()", "s = \"a\" : i8");
}

TEST(anOpIsNamedAsTheParserCanReadIt) {
  GraftOpDefinition scope = addFormatted("scope", "$body attr-dict");
  graftOpDefinitionAddRegion(scope, STR("body"));
  graftOpDefinitionAddTrait(scope, GraftTraitSingleBlock);
  graftOpDefinitionAddTrait(scope, GraftTraitNoTerminator);
  graftOpDefinitionSetDefaultDialect(scope, STR("t"));
  const char *names[] = {"a", "loc", "2d", "all-reduce"};
  for (int index = 0; index < 4; ++index)
    addFormatted(names[index], "attr-dict");
  load();
  checkPrints("t.scope { t.a t.loc t.2d \"t.all-reduce\"() : () -> () }",
              " a\n      t.loc\n      t.2d\n      \"t.all-reduce\"()");
}

/// `t.op`, which ends in a `#t.k` that has a list and an optional string.
static void loadEndingInKind(const char *layout) {
  GraftKindDefinition kind = graftDialectAddAttribute(dialect, STR("k"));
  graftKindDefinitionAddParameter(
      kind, STR("l"), graftAttributeConstraintCreateArrayOf(ATTRIBUTE(Bool)));
  graftKindDefinitionAddOptionalParameter(kind, STR("s"), ATTRIBUTE(String));
  graftKindDefinitionSetFormat(kind, ref(layout));
  graftOpDefinitionAddAttribute(addFormatted("op", "attr-dict $a"), STR("a"),
                                graftAttributeConstraintCreateKind(STR("t.k")));
  addOp("plain");
  load();
}

TEST(aKindAtTheEndLeavesTheNextOpAlone) {
  loadEndingInKind("`[` $l `]` $s");
  checkPrints("t.op [true] \"a\"\n\"t.plain\"() : () -> ()",
              "t.op [true] \"a\"\n");
  checkPrints("t.op #t<k[true]>\n\"t.plain\"() : () -> ()", "\"t.op\"()");
}

TEST(aKindThatStartsWithACommaKeepsItsName) {
  loadEndingInKind("params");
  checkPrints("t.op true", " true\n");
  checkPrints("t.op #t<k , \"a\">", "t.op #t<k , \"a\">");
}
