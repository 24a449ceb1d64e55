// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Attributes that hold an enum are made and read by value, whoever defined
// them.

#include "Editing.h"
#include "Storing.h"

#include <string.h>

static GraftEntry member(GraftEntry entry, const char *key) {
  return graftEntryGet(entry, ref(key));
}

static const char *textOf(GraftEntry entry, const char *key) {
  return fromRef(graftEntryGetString(member(entry, key)));
}

static int64_t valueOf(const char *text) {
  int64_t value = -1;
  CHECK_OK(graftEnumAttributeGetValue(parseAttribute(text), &value));
  return value;
}

/// Null unless the kind's one parameter is an enum.
static GraftEntry findEnum(GraftEntry root, GraftEntry kind) {
  GraftEntry parameters = member(kind, "parameters");
  GraftEntry parameter = graftEntryGetAt(parameters, 0);
  GraftEntry constraint = member(parameter, "constraint");
  GraftEntry enums = member(root, "enums");
  if (graftEntryGetSize(parameters) == 1 &&
      !graftEntryGetBool(member(parameter, "isOptional")) &&
      strcmp(textOf(constraint, "form"), "enum") == 0)
    for (intptr_t index = 0; index < graftEntryGetSize(enums); ++index)
      if (strcmp(textOf(graftEntryGetAt(enums, index), "name"),
                 textOf(constraint, "name")) == 0)
        return graftEntryGetAt(enums, index);
  return (GraftEntry){NULL};
}

/// The dialect's own C++ parses what is made, and prints it.
static void checkCases(const char *kind, GraftEntry enumeration) {
  GraftEntry cases = member(enumeration, "cases");
  for (intptr_t index = 0; index < graftEntryGetSize(cases); ++index) {
    GraftEntry each = graftEntryGetAt(cases, index);
    int64_t value = graftEntryGetInt(member(each, "value"));
    MlirAttribute made;
    CHECK_OK(graftEnumAttributeGet(context, ref(kind), value, &made));
    int64_t read = ~value;
    CHECK_OK(graftEnumAttributeGetValue(made, &read));
    checkThat(read == value, kind, printAttribute(made), __FILE__, __LINE__);
    if (!graftEntryGetBool(member(enumeration, "isBits")))
      CHECK_HAS(printAttribute(made), textOf(each, "keyword"));
  }
}

TEST(everyCaseOfEveryStockEnumAttributeIsMadeAndRead) {
  int count = 0;
  for (intptr_t index = 0; index < graftGetNumStockDialects(); ++index) {
    MlirStringRef name = graftGetStockDialectName(index);
    GraftDescription description;
    CHECK_OK(graftDescribeStockDialect(name, &description));
    GraftEntry root = graftDescriptionGetRoot(description);
    GraftEntry kinds = member(root, "attributes");
    for (intptr_t place = 0; place < graftEntryGetSize(kinds); ++place) {
      GraftEntry kind = graftEntryGetAt(kinds, place);
      GraftEntry enumeration = findEnum(root, kind);
      if (!enumeration.ptr)
        continue;
      loadStock(textOf(root, "name"));
      checkCases(textOf(kind, "name"), enumeration);
      ++count;
    }
    graftDescriptionDestroy(description);
  }
  CHECK(count > 100);
}

TEST(stockBitsCombine) {
  CHECK(valueOf("#arith.fastmath<nnan, ninf>") == 6);
  CHECK(valueOf("#arith.overflow<none>") == 0);
  MlirAttribute made;
  CHECK_OK(graftEnumAttributeGet(context, STR("arith.fastmath"), 6, &made));
  CHECK(mlirAttributeEqual(made, parseAttribute("#arith.fastmath<nnan,ninf>")));
}

TEST(anEnumAttributeOfOursIsMadeAndRead) {
  GraftEnum sides = graftEnumCreate(8);
  graftEnumAddCase(sides, STR("left"), -1);
  graftEnumAddCase(sides, STR("right"), 1);
  graftDialectAddEnumAttribute(dialect, STR("side"), sides);
  graftEnumDestroy(sides);
  graftDialectAddAttribute(dialect, STR("bare"));
  load();
  MlirAttribute made;
  CHECK_OK(graftEnumAttributeGet(context, STR("t.side"), -1, &made));
  CHECK(mlirAttributeEqual(made, parseAttribute("#t<side left>")));
  CHECK(valueOf("#t<side left>") == -1);
  CHECK_ERROR(graftEnumAttributeGet(context, STR("t.side"), 0, &made),
              InvalidArgument, "its enum has no value 0");
  CHECK_ERROR(graftEnumAttributeGet(context, STR("t.bare"), 0, &made),
              InvalidArgument, "does not hold just an enum");
}

TEST(whatIsNoEnumAttributeIsRefused) {
  MlirAttribute made;
  CHECK_ERROR(graftEnumAttributeGet(context, STR("gpu.dim"), 0, &made),
              NotFound, "no loaded dialect has it");
  loadStock("gpu");
  CHECK_ERROR(graftEnumAttributeGet(context, STR("gpu.dim"), 3, &made),
              InvalidArgument, "'gpu.dim': its enum has no value 3");
  CHECK(!made.ptr);
  CHECK_ERROR(graftEnumAttributeGet(context, STR("builtin.string"), 0, &made),
              InvalidArgument, "not known to hold just an enum");
  int64_t value = 0;
  CHECK_ERROR(graftEnumAttributeGetValue(parseAttribute("1 : i32"), &value),
              InvalidArgument, "'builtin.integer' is not known to hold");
}
