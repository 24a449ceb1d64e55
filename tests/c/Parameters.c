// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Parameters, given and read as plain values.

#include "Storing.h"

#include <math.h>

/// Each kind has one parameter, `p`.
static void add(const char *name, GraftAttributeConstraint constraint) {
  graftKindDefinitionAddParameter(graftDialectAddType(dialect, toRef(name)),
                                  STR("p"), constraint);
}

static void loadKinds(void) {
  GraftEnum level = graftEnumCreate(8);
  graftEnumAddCase(level, STR("high"), 200);
  graftDialectAddEnumAttribute(dialect, STR("level"), level);
  add("level", graftAttributeConstraintCreateFromEnum(level));
  graftEnumDestroy(level);
  add("levels", graftAttributeConstraintCreateArrayOf(
                    graftAttributeConstraintCreateKind(STR("t.level"))));
  add("byte", graftAttributeConstraintCreateUnsignedInteger(8));
  add("half", ATTRIBUTE(F16));
  add("quad", ATTRIBUTE(F128));
  add("symbol", ATTRIBUTE(FlatSymbolRef));
  add("shorts", ATTRIBUTE(DenseI16Array));
  add("bools", ATTRIBUTE(DenseBoolArray));
  add("singles", ATTRIBUTE(DenseF32Array));
  add("any", ATTRIBUTE(Any));
  GraftKindDefinition loose = graftDialectAddType(dialect, STR("loose"));
  graftKindDefinitionAddParameterWithDefault(loose, STR("n"), ATTRIBUTE(Index),
                                             STR("4 : index"));
  graftKindDefinitionAddOptionalParameter(loose, STR("p"), ATTRIBUTE(String));
  load();
}

static GraftParameterList latest;

/// A list of one value, as in `ONE(Int, 3)`.
#define ONE(Sort, ...)                                                         \
  (latest = graftParameterListCreate(),                                        \
   graftParameterListAppend##Sort(latest, __VA_ARGS__), latest)

/// These three consume their list.
static GraftParameterList nested(GraftParameterList elements) {
  GraftParameterList list = ONE(List, elements);
  graftParameterListDestroy(elements);
  return list;
}

static MlirType made;

static GraftError tryMake(const char *name, GraftParameterList list) {
  GraftError error =
      graftTypeGetWith(context, toRef(format("t.%s", name)), list, &made);
  graftParameterListDestroy(list);
  return error;
}

static GraftParameters make(const char *name, GraftParameterList list,
                            const char *expected) {
  CHECK_OK(tryMake(name, list));
  GraftParameters parameters = graftTypeGetParameters(made);
  MlirAttribute value = graftParametersGet(parameters, STR("p"));
  checkThat(mlirAttributeEqual(value, parseAttribute(expected)), expected,
            printType(made), __FILE__, __LINE__);
  return parameters;
}

static int64_t intOf(GraftParameters parameters, intptr_t index) {
  int64_t value = 0;
  CHECK_OK(graftParametersGetInt(parameters, STR("p"), index, &value));
  return value;
}

static bool hasString(GraftParameters parameters, const char *expected) {
  MlirStringRef value;
  CHECK_OK(graftParametersGetString(parameters, STR("p"), 0, &value));
  return mlirStringRefEqual(value, toRef(expected));
}

TEST(aPlainValueTakesTheFormOfItsConstraint) {
  loadKinds();
  CHECK(intOf(make("byte", ONE(Int, 255), "255 : ui8"), 0) == 255);
  CHECK(hasString(make("level", ONE(Int, 200), "200 : i8"), "high"));
  CHECK(intOf(make("level", ONE(String, STR("high")), "200 : i8"), 0) == 200);
  CHECK(intOf(make("levels", nested(ONE(Int, 200)), "[#t<level high>]"), 0) ==
        200);
  CHECK(hasString(make("symbol", ONE(String, STR("a b")), "@\"a b\""), "a b"));
  make("half", ONE(Int, 2049), "2048.0 : f16");
  make("half", ONE(Float, -INFINITY), "0xFC00 : f16");
  make("any", ONE(Int, -1), "-1");
  make("any", ONE(WideInt, 9, (uint8_t[9]){[8] = 1}),
       "18446744073709551616 : i66");
  make("any", nested(nested(ONE(Bool, true))), "[[true]]");
  make("shorts", nested(graftParameterListCreate()), "array<i16>");

  GraftParameterList two = ONE(Int, 1);
  graftParameterListAppendInt(two, -2);
  CHECK(intOf(make("shorts", nested(two), "array<i16: 1, -2>"), 1) == -2);
  bool truth = false;
  CHECK_OK(graftParametersGetBool(
      make("bools", nested(ONE(Bool, true)), "array<i1: true>"), STR("p"), 0,
      &truth));
  double number = 0;
  CHECK_OK(graftParametersGetFloat(
      make("singles", nested(ONE(Float, 0.1)), "array<f32: 0.1>"), STR("p"), 0,
      &number));
  MlirType type;
  CHECK_OK(graftParametersGetType(make("any", ONE(Type, parseType("i3")), "i3"),
                                  STR("p"), 0, &type));
  CHECK(truth && number == 0.1F && mlirTypeEqual(type, parseType("i3")));
}

TEST(aPlainValueThatDoesNotSuitIsRefused) {
  loadKinds();
  CHECK_ERROR(tryMake("byte", ONE(Int, 256)), InvalidIR,
              "parameter 'p': the number does not fit 'ui8'");
  CHECK_ERROR(tryMake("byte", ONE(Float, 1)), InvalidIR, "failed to satisfy");
  CHECK_ERROR(tryMake("byte", graftParameterListCreate()), InvalidIR,
              "requires parameter 'p'");
  CHECK_ERROR(tryMake("level", ONE(String, STR("low"))), InvalidIR,
              "'low' is not among [high]");
  CHECK_ERROR(tryMake("levels", nested(ONE(Int, 1))), InvalidIR,
              "no such value");
  CHECK_ERROR(tryMake("shorts", nested(ONE(Float, 1))), InvalidIR,
              "numbers of type 'i16'");
  CHECK_ERROR(tryMake("symbol", ONE(String, STR(""))), InvalidIR,
              "needs a name");
  CHECK_ERROR(tryMake("half", ONE(Float, 1e6)), InvalidArgument, "too large");
  static const uint8_t huge[4096] = {[4095] = 1};
  CHECK_ERROR(tryMake("quad", ONE(WideInt, sizeof huge, huge)), InvalidArgument,
              "too large");

  GraftParameters text = make("any", ONE(String, STR("1")), "\"1\"");
  int64_t value;
  CHECK_ERROR(graftParametersGetInt(text, STR("p"), 0, &value), InvalidArgument,
              "is not an integer");
  CHECK_ERROR(graftParametersGetInt(text, STR("p"), 1, &value), InvalidArgument,
              "has 1 values");
  CHECK_ERROR(graftParametersGetInt(text, STR("q"), 0, &value), NotFound,
              "no parameter 'q'");
}

TEST(aWideIntegerIsRoundedToAFloatOnce) {
  loadKinds();
  // 2^120 + 2^96 is a tie, which the last bit decides.
  static const uint8_t bytes[16] = {1, [12] = 1, [15] = 1};
  make("singles", nested(ONE(WideInt, sizeof bytes, bytes)),
       "array<f32: 0x7B800001>");
}

TEST(aParameterThatIsLeftOutIsAbsentOrHasItsDefault) {
  loadKinds();
  CHECK_OK(tryMake("loose", graftParameterListCreate()));
  CHECK(mlirTypeEqual(made, parseType("!t.loose<4>")));
  intptr_t count = -1;
  MlirStringRef text;
  CHECK_OK(
      graftParametersGetCount(graftTypeGetParameters(made), STR("p"), &count));
  CHECK(count == 0);
  CHECK_ERROR(graftParametersGetString(graftTypeGetParameters(made), STR("p"),
                                       0, &text),
              NotFound, "is absent");
  MlirType same;
  CHECK_OK(
      graftTypeGet(context, STR("t.loose"), 2, (MlirAttribute[2]){0}, &same));
  CHECK(mlirTypeEqual(made, same));
  GraftParameterList list = graftParameterListCreate();
  graftParameterListAppendAbsent(list);
  graftParameterListAppendString(list, STR(""));
  make("loose", list, "\"\"");
  CHECK_HAS(printType(made), "<4, \"\">");
}

TEST(aListThatIsTooDeepOrTooLargeIsRefusedAtOnce) {
  loadKinds();
  GraftParameterList deep = ONE(Int, 1);
  for (int level = 0; level < 65; ++level)
    deep = nested(deep);
  CHECK_ERROR(tryMake("any", deep), InvalidArgument, "more than 64 deep");
  GraftParameterList doubled = ONE(Int, 1);
  for (int level = 0; level < 60; ++level)
    graftParameterListAppendList(doubled, doubled);
  CHECK_ERROR(tryMake("any", nested(doubled)), InvalidArgument,
              "more than 16777216 values");
}
