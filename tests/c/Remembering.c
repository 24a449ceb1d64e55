// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the library keeps of its earlier answers must not stand in for an answer
// that would differ.

#include "Test.h"

#include <string.h>

static const char *printAndReadBack(const char *body) {
  MlirOperation module =
      parse(format("func.func @f(%%v: i32, %%t: tensor<2xi8>, %%u: "
                   "tensor<?xi8>) {\n%s\nreturn\n}",
                   body));
  CHECK(strcmp(printGeneric(parse(print(module))), printGeneric(module)) == 0);
  return print(module);
}

TEST(anOpThatReadsBackDoesNotVouchForOneOfOtherTypesOrAttributes) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionSetFormat(
      op, STR("$a `,` $b `with` ($s^)? attr-dict `:` type($r)"));
  graftOpDefinitionAddOperand(op, STR("a"), TYPE(Any));
  graftOpDefinitionAddOperand(op, STR("b"), TYPE(Any));
  graftOpDefinitionAddOptionalAttribute(op, STR("s"), ATTRIBUTE(Any));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitSameOperandsAndResultType);
  load();
  const char *same = ": (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>";
  const char *text = printAndReadBack(
      format("%%0 = \"t.op\"(%%t, %%t) %s\n"
             "%%1 = \"t.op\"(%%t, %%u) : (tensor<2xi8>, tensor<?xi8>) -> "
             "tensor<2xi8>\n"
             "%%2 = \"t.op\"(%%t, %%t) {t.b} %s\n"
             "%%3 = \"t.op\"(%%t, %%t) <{s = \"a\"}> %s\n"
             "%%4 = \"t.op\"(%%t, %%t) %s",
             same, same, same, same));
  CHECK(countOf(text, "= t.op ") == 2);
  CHECK(countOf(text, "= \"t.op\"") == 3);
}

TEST(anOpThatReadsBackDoesNotVouchForItsTwinBeforeAnotherOp) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionSetFormat(op, STR("attr-dict (`return` $u^)?"));
  graftOpDefinitionAddOptionalAttribute(op, STR("u"), ATTRIBUTE(Unit));
  load();
  const char *text = printAndReadBack("t.op\n\"t.op\"() : () -> ()");
  CHECK_HAS(text, " t.op\n");
  CHECK_HAS(text, "\"t.op\"() : () -> ()\n    return");
}

TEST(anOpThatReadsBackDoesNotVouchForOneOfAnotherDefinition) {
  const char *layouts[] = {"`a` $a `,` `b` attr-dict", "$a `,` `b` attr-dict"};
  for (int round = 0; round < 2; ++round) {
    GraftOpDefinition op = addOp(round ? "list" : "one");
    graftOpDefinitionSetFormat(op, ref(layouts[round]));
    (round ? graftOpDefinitionAddVariadicOperand
           : graftOpDefinitionAddOperand)(op, STR("a"), INTEGER(32));
  }
  load();
  const char *text =
      printAndReadBack("t.one a %v, b\n\"t.list\"(%v) : (i32) -> ()");
  CHECK_HAS(text, "t.one a %arg0, b");
  CHECK_HAS(text, "\"t.list\"(%arg0)");
}

static GraftError answerAsTold(void *told, MlirAttribute attribute,
                               bool *matches) {
  *matches = *(bool *)told;
  return graftSuccess();
}

TEST(aCallersPredicateOnAttributesIsAskedEachTime) {
  static bool told;
  graftOpDefinitionAddAttribute(
      addOp("op"), STR("a"),
      graftAttributeConstraintCreatePredicate(
          STR("what is wanted"),
          MODEL(GraftAttributePredicateModel, .userData = &told,
                .matches = answerAsTold)));
  load();
  told = true;
  parse("\"t.op\"() <{a = 1}> : () -> ()");
  told = false;
  CHECK_REJECTED("\"t.op\"() <{a = 1}> : () -> ()", "what is wanted");
}

TEST(aDeclaredConstantMayEqualWhatAStockOneMay) {
  GraftOpDefinition op = addOp("constant");
  graftOpDefinitionAddAttribute(op, STR("value"), ATTRIBUTE(Any));
  graftOpDefinitionAddResult(op, STR("result"), TYPE(Any));
  graftOpDefinitionSetConstantValue(op, STR("value"));
  load();
  const char *constants[][2] = {{"0", "i32"},
                                {"-1", "i8"},
                                {"255", "i8"},
                                {"1", "i1"},
                                {"7", "index"},
                                {"18446744073709551616", "i128"},
                                {"dense<7>", "vector<2xi8>"},
                                {"7.0", "f32"}};
  int64_t numbers[] = {0, 1, -1, 7, 255, INT64_MIN};
  int numRuledOut = 0;
  for (size_t index = 0; index < sizeof constants / sizeof *constants;
       ++index) {
    const char *rest =
        format("() <{value = %s : %s}> : () -> %s", constants[index][0],
               constants[index][1], constants[index][1]);
    MlirOperation module = parse(format(
        "%%0 = \"t.constant\"%s\n%%1 = \"arith.constant\"%s", rest, rest));
    for (size_t each = 0; each < sizeof numbers / sizeof *numbers; ++each) {
      bool mayEqual = graftValueMayEqual(
          mlirOperationGetResult(find(module, "t.constant"), 0), numbers[each]);
      CHECK(mayEqual ==
            graftValueMayEqual(
                mlirOperationGetResult(find(module, "arith.constant"), 0),
                numbers[each]));
      numRuledOut += !mayEqual;
    }
  }
  CHECK(numRuledOut == 36);
}
