// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Enums and bit enums as values.

#include "Storing.h"

static GraftEnum createLevel(void) {
  GraftEnum level = graftEnumCreate(8);
  graftEnumAddCase(level, STR(""), 0);
  graftEnumAddCase(level, STR("low"), -3);
  graftEnumAddCase(level, STR("very high"), 200);
  return level;
}

static GraftEnum createFlags(void) {
  GraftEnum flags = graftEnumCreateBits(64, STR(", "));
  graftEnumAddCase(flags, STR("none"), 0);
  graftEnumAddCase(flags, STR("a"), 1);
  graftEnumAddCase(flags, STR("b"), 2);
  graftEnumAddCase(flags, STR("top"), INT64_MIN);
  graftEnumAddCase(flags, STR("both"), 3);
  return flags;
}

/// The op has the enum as the integer `plain`, and as the attribute `own`.
static void loadEnum(GraftEnum enumeration) {
  graftDialectAddEnumAttribute(dialect, STR("e"), enumeration);
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddAttribute(
      op, STR("plain"), graftAttributeConstraintCreateFromEnum(enumeration));
  graftOpDefinitionAddOptionalAttribute(
      op, STR("own"), graftAttributeConstraintCreateKind(STR("t.e")));
  load();
}

static void checkCase(GraftEnum enumeration, int64_t value,
                      const char *keywords) {
  MlirAttribute forms[2];
  CHECK_OK(graftEnumGetAttribute(enumeration, context, value, &forms[0]));
  GraftParameterList list = graftParameterListCreate();
  graftParameterListAppendString(list, toRef(keywords));
  CHECK_OK(graftAttributeGetWith(context, STR("t.e"), list, &forms[1]));
  graftParameterListDestroy(list);
  writeBytecode(
      parse(format("\"t.op\"() <{plain = %s, own = %s}> : () -> ()",
                   printAttribute(forms[0]), printAttribute(forms[1]))),
      stored());
  MlirOperation op = find(readFile(stored()), "t.op");
  for (int index = 0; index < 2; ++index) {
    int64_t found = 0;
    MlirStringRef text;
    CHECK_OK(graftEnumGetValue(enumeration, forms[index], &found));
    CHECK(found == value);
    CHECK_OK(graftOperationGetEnum(op, index == 0 ? STR("plain") : STR("own"),
                                   &found, &text));
    CHECK(found == value && mlirStringRefEqual(text, toRef(keywords)));
  }
}

TEST(anEnumCaseReadsBackAsItWasDeclared) {
  GraftEnum level = createLevel();
  loadEnum(level);
  checkCase(level, 200, "very high");
  checkCase(level, -3, "low");
  checkCase(level, 0, "");
  graftEnumDestroy(level);
}

TEST(aBitEnumHasAnySetOfItsBits) {
  GraftEnum flags = createFlags();
  loadEnum(flags);
  checkCase(flags, 0, "none");
  checkCase(flags, INT64_MIN | 2, "b, top");
  checkCase(flags, 3, "a, b, both");
  startOver();
  graftEnumPreferGroups(flags);
  loadEnum(flags);
  checkCase(flags, INT64_MIN | 3, "both, top");
  graftEnumDestroy(flags);
}

TEST(aValueThatAnEnumLacksIsRefused) {
  GraftEnum level = createLevel();
  GraftEnum flags = createFlags();
  loadEnum(level);
  MlirAttribute attribute;
  int64_t value;
  MlirStringRef text;
  CHECK_ERROR(graftEnumGetAttribute(level, context, 200 + 256, &attribute),
              InvalidArgument, "no value 456");
  CHECK_ERROR(graftEnumGetAttribute(flags, context, 5, &attribute),
              InvalidArgument, "no value 5");
  CHECK_ERROR(graftEnumGetValue(level, parseAttribute("0 : i16"), &value),
              InvalidArgument, "no value of the enum");
  CHECK_ERROR(graftEnumGetValue(flags, parseAttribute("#t<e low>"), &value),
              InvalidArgument, "no value of the enum");
  CHECK_REJECTED("\"t.op\"() <{plain = 1 : i8}> : () -> ()",
                 "failed to satisfy constraint");
  CHECK_ERROR(
      graftOperationGetEnum(
          find(parse("\"t.op\"() <{plain = 0 : i8}> : () -> ()"), "t.op"),
          STR("own"), &value, &text),
      NotFound, "no attribute 'own'");
  graftEnumDestroy(level);
  graftEnumDestroy(flags);
}

static GraftError tryCase(GraftEnum enumeration, const char *keyword,
                          int64_t value) {
  graftEnumAddCase(enumeration, toRef(keyword), value);
  GraftDialect user = graftDialectCreate(STR("u"));
  graftDialectAddEnumAttribute(user, STR("e"), enumeration);
  graftEnumDestroy(enumeration);
  GraftError error = graftDialectVerify(user);
  graftDialectDestroy(user);
  return error;
}

TEST(anEnumKeepsItsFirstMistake) {
  CHECK_OK(tryCase(graftEnumCreate(1), "on", 1));
  CHECK_ERROR(tryCase(graftEnumCreate(65), "a", 1), InvalidDefinition,
              "1 to 64 bits");
  CHECK_ERROR(tryCase(createLevel(), "huge", 256), InvalidDefinition,
              "not fit");
  CHECK_ERROR(tryCase(createLevel(), "low", 1), InvalidDefinition, "repeated");
  CHECK_ERROR(tryCase(createLevel(), "alike", -56), InvalidDefinition,
              "one value");
  CHECK_ERROR(tryCase(createFlags(), "more", 5), InvalidDefinition,
              "a bit that is no case");
  CHECK_ERROR(tryCase(createFlags(), "c,d", 4), InvalidDefinition, "separator");
  CHECK_ERROR(tryCase(createFlags(), "", 4), InvalidDefinition, "is empty");
  CHECK_ERROR(tryCase(graftEnumCreateBits(8, STR("+")), "a", 1),
              InvalidDefinition, "separator");
}
