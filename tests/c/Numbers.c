// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Integers and floats of any width. MLIR's parser is the oracle.

#include "Storing.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/// An integer, as its size and its bytes.
#define WIDE(...)                                                              \
  sizeof((uint8_t[]){__VA_ARGS__}), (uint8_t[]) { __VA_ARGS__ }

static bool gives(const char *type, intptr_t size, const void *bytes,
                  const char *text) {
  MlirAttribute made;
  CHECK_OK(graftIntegerAttrGet(parseType(type), size, bytes, &made));
  return mlirAttributeEqual(made,
                            parseAttribute(format("%s : %s", text, type)));
}

static GraftError tryInteger(const char *type, intptr_t size,
                             const void *bytes) {
  MlirAttribute made;
  return graftIntegerAttrGet(parseType(type), size, bytes, &made);
}

static bool readsAs(MlirAttribute attribute, GraftSignless signless,
                    intptr_t size, const void *bytes) {
  uint8_t found[128];
  return graftAttributeGetWideInt(attribute, signless, sizeof found, found) ==
             size &&
         memcmp(found, bytes, size) == 0;
}

TEST(anIntegerMustFitItsType) {
  CHECK(gives("i8", WIDE(255, 0), "255") && gives("i8", WIDE(128), "-128"));
  CHECK(gives("si8", WIDE(127), "127") && gives("ui8", WIDE(255, 0, 0), "255"));
  CHECK(gives("i1", WIDE(1), "1") && gives("i1", WIDE(255), "1"));
  CHECK(gives("si1", WIDE(255), "-1") && gives("ui1", WIDE(1), "1"));
  CHECK(gives("index", WIDE(254), "-2"));
  CHECK(gives("i128", WIDE(0, 0, 0, 0, 0, 0, 0, 0, 1), "18446744073709551616"));
  CHECK(gives("vector<2x3xi7>", WIDE(255), "dense<-1>"));
  CHECK(gives("tensor<9xi1>", WIDE(1), "dense<true>"));
  CHECK_ERROR(tryInteger("i8", WIDE(0, 1)), InvalidArgument, "not fit 'i8'");
  CHECK_ERROR(tryInteger("i8", WIDE(127, 255)), InvalidArgument, "not fit");
  CHECK_ERROR(tryInteger("si8", WIDE(128, 0)), InvalidArgument, "not fit");
  CHECK_ERROR(tryInteger("ui8", WIDE(255)), InvalidArgument, "not fit");
  CHECK_ERROR(tryInteger("si1", WIDE(1)), InvalidArgument, "not fit");
  CHECK_ERROR(tryInteger("f32", WIDE(1)), InvalidArgument, "neither");
  CHECK_ERROR(tryInteger("tensor<?xi8>", WIDE(1)), InvalidArgument, "static");
  CHECK_ERROR(tryInteger("memref<2xi8>", WIDE(1)), InvalidArgument, "static");
}

TEST(anIntegerOfNoBitsIsZero) {
  const char *types[] = {"i0", "si0", "ui0", "tensor<3xi0>"};
  for (int index = 0; index < 4; ++index) {
    MlirAttribute zero;
    CHECK_OK(
        graftIntegerAttrGetWrapping(parseType(types[index]), WIDE(5), &zero));
    CHECK(readsAs(zero, GraftSignlessAsSigned, WIDE(0)));
    CHECK_HAS(printAttribute(zero), types[index]);
    CHECK_OK(tryInteger(types[index], WIDE(0)));
    CHECK_ERROR(tryInteger(types[index], WIDE(1)), InvalidArgument, "not fit");
    CHECK_ERROR(tryInteger(types[index], WIDE(255)), InvalidArgument,
                "not fit");
  }
}

TEST(aWideIntegerIsReadInAsFewBytesAsItTakes) {
  MlirAttribute ones = parseAttribute("-1 : i8");
  CHECK(readsAs(ones, GraftSignlessAsSigned, WIDE(255)));
  CHECK(readsAs(ones, GraftSignlessAsUnsigned, WIDE(255, 0)));
  CHECK(
      readsAs(parseAttribute("-1 : si8"), GraftSignlessAsUnsigned, WIDE(255)));
  CHECK(readsAs(parseAttribute("255 : ui8"), GraftSignlessAsSigned,
                WIDE(255, 0)));
  CHECK(readsAs(parseAttribute("true"), GraftSignlessAsUnsigned, WIDE(1)));
  CHECK(readsAs(parseAttribute("dense<-2> : tensor<4xi1000>"),
                GraftSignlessAsSigned, WIDE(254)));
  uint8_t untouched = 7;
  CHECK(graftAttributeGetWideInt(ones, GraftSignlessAsUnsigned, 1,
                                 &untouched) == 2 &&
        untouched == 7);
  CHECK(graftAttributeGetWideInt(parseAttribute("dense<[1, 2]> : tensor<2xi8>"),
                                 GraftSignlessAsSigned, 0, NULL) == 0);

  uint8_t bytes[126];
  for (size_t index = 0; index < sizeof bytes; ++index)
    bytes[index] = (uint8_t)((index * 37) + 1);
  MlirAttribute wide;
  CHECK_ERROR(tryInteger("i1000", 126, bytes), InvalidArgument, "not fit");
  CHECK_OK(graftIntegerAttrGetWrapping(parseType("i1000"), 126, bytes, &wide));
  CHECK(readsAs(parseAttribute(printAttribute(wide)), GraftSignlessAsSigned,
                125, bytes));
}

static const struct {
  const char *name;
  int width;
} floats[] = {{"f4E2M1FN", 4},   {"f6E2M3FN", 6},      {"f6E3M2FN", 6},
              {"f8E3M4", 8},     {"f8E4M3", 8},        {"f8E4M3FN", 8},
              {"f8E4M3FNUZ", 8}, {"f8E4M3B11FNUZ", 8}, {"f8E5M2", 8},
              {"f8E5M2FNUZ", 8}, {"f8E8M0FNU", 8},     {"bf16", 16},
              {"f16", 16},       {"tf32", 19},         {"f32", 32},
              {"f64", 64},       {"f80", 80},          {"f128", 128}};
enum { NumFloats = sizeof floats / sizeof *floats };

static char decimal[1 << 17];

static void keepDecimal(MlirStringRef text, void *data) {
  snprintf(decimal, sizeof decimal, "%.*s", (int)text.length, text.data);
}

static GraftError tryDecimal(const char *type, const char *text) {
  MlirAttribute made;
  return graftFloatAttrGetFromDecimal(parseType(type), toRef(text), &made);
}

static MlirAttribute nearest(const char *type, const char *text) {
  MlirAttribute made;
  CHECK_OK(graftFloatAttrGetFromDecimal(parseType(type), toRef(text), &made));
  return made;
}

static void checkEncoding(const char *type, int size, const uint8_t *bytes) {
  MlirAttribute number;
  MlirAttribute splat;
  uint8_t found[16];
  CHECK_OK(graftFloatAttrGetFromBits(parseType(type), size, bytes, &number));
  CHECK_OK(graftFloatAttrGetFromBits(parseType(format("tensor<2x%s>", type)),
                                     size, bytes, &splat));
  CHECK(graftAttributeGetFloatBits(splat, sizeof found, found) == size);
  checkThat(memcmp(found, bytes, size) == 0, "other bits",
            printAttribute(number), __FILE__, __LINE__);
  if (graftAttributeGetFloatDecimal(number, keepDecimal, NULL))
    checkThat(mlirAttributeEqual(nearest(type, decimal), number),
              "another number", printAttribute(number), __FILE__, __LINE__);
}

TEST(everyFloatTypeKeepsItsBitsAndItsDigits) {
  for (int index = 0; index < NumFloats; ++index) {
    int width = floats[index].width;
    int size = (width + 7) / 8;
    for (unsigned seed = 0; seed < (width <= 8 ? 1U << width : 64); ++seed) {
      uint8_t bytes[16] = {0};
      for (int byte = 0; byte < size; ++byte)
        bytes[byte] = (uint8_t)(seed * ((byte * 46) + 1));
      bytes[size - 1] &= 0xff >> ((8 * size) - width);
      // x87 has a bit for the leading 1, without which it has no number.
      if (width == 80 && seed != 0)
        bytes[7] |= 0x80;
      checkEncoding(floats[index].name, size, bytes);
    }
    // The smallest number has the most digits.
    checkEncoding(floats[index].name, size, (uint8_t[16]){1});
    CHECK(mlirAttributeEqual(
        nearest(floats[index].name, "2"),
        parseAttribute(format("2.0 : %s", floats[index].name))));
  }
  MlirAttribute made;
  CHECK_ERROR(graftFloatAttrGetFromBits(parseType("f4E2M1FN"), WIDE(16), &made),
              InvalidArgument, "takes 4 bits");
  CHECK_ERROR(graftFloatAttrGetFromBits(parseType("f32"), WIDE(0, 0), &made),
              InvalidArgument, "in 4 bytes");
}

TEST(aDecimalThatItsTypeCannotHoldIsRefused) {
  for (int index = 0; index < NumFloats; ++index) {
    const char *type = floats[index].name;
    CHECK_ERROR(tryDecimal(type, "1e5000"), InvalidArgument, "too large");
    CHECK_ERROR(tryDecimal(type, "1e99999999999999999999"), InvalidArgument,
                "too large");
    CHECK(mlirAttributeEqual(nearest(type, "1e-99999999999999999999"),
                             parseAttribute(format("0x0 : %s", type))));
    if (floats[index].width < 8)
      CHECK_ERROR(tryDecimal(type, "100"), InvalidArgument, "too large");
  }
  CHECK(
      mlirAttributeEqual(nearest("f4E2M1FN", "6.9"), nearest("f4E2M1FN", "6")));
  CHECK_HAS(printAttribute(nearest("f8E8M0FNU", "1e-50")), "5.877470e-39");
  CHECK_ERROR(tryDecimal("f8E8M0FNU", "3e38"), InvalidArgument, "too large");
  CHECK(mlirAttributeEqual(nearest("f32", "-1e-60"),
                           parseAttribute("-0.0 : f32")));
  CHECK_ERROR(tryDecimal("f4E2M1FN", "-7"), InvalidArgument, "too large");
  CHECK_ERROR(tryDecimal("f8E4M3FN", "480"), InvalidArgument, "too large");
  CHECK_ERROR(tryDecimal("f8E8M0FNU", "-1"), InvalidArgument, "no negative");
  CHECK_ERROR(tryDecimal("f8E8M0FNU", "0.0e1"), InvalidArgument, "no zero");
  const char *wrong[] = {"",      "-",   ".",   "e5", "1.2.3", "1e+-2", "--1",
                         "0x1p3", "nan", "inf", " 1", "1e",    "1e1.5"};
  for (size_t index = 0; index < sizeof wrong / sizeof *wrong; ++index)
    CHECK_ERROR(tryDecimal("f32", wrong[index]), InvalidArgument, "no decimal");
}

TEST(theLastOfManyDigitsDecidesATie) {
  // 2049 lies between two neighbours.
  const char *tie = format("2049.%0100000d", 0);
  CHECK(
      mlirAttributeEqual(nearest("f16", tie), parseAttribute("2048.0 : f16")));
  CHECK(mlirAttributeEqual(nearest("f16", format("%s1", tie)),
                           parseAttribute("2050.0 : f16")));
  CHECK(mlirAttributeEqual(nearest("f128", format("1%0100000de-100001", 1)),
                           nearest("f128", "0.1")));
  CHECK(mlirAttributeEqual(nearest("f64", format("0.%0100000de100000", 3)),
                           parseAttribute("3.0")));
}

TEST(aFloatIsReadOnlyIfADoubleHoldsIt) {
  double number = 0;
  CHECK(graftAttributeGetFloat(nearest("f128", "-1.25"), &number) &&
        number == -1.25);
  CHECK(graftAttributeGetFloat(nearest("f8E8M0FNU", "0.5"), &number) &&
        number == 0.5);
  CHECK(!graftAttributeGetFloat(nearest("f128", "0.1"), &number));
  CHECK(!graftAttributeGetFloat(nearest("f80", "1e400"), &number));
  CHECK(!graftAttributeGetFloat(parseAttribute("1"), &number));
  CHECK(graftAttributeGetFloat(parseAttribute("0x7F : f8E4M3FN"), &number) &&
        isnan(number));
  CHECK(graftAttributeGetFloat(parseAttribute("0x80 : f8E4M3FNUZ"), &number) &&
        isnan(number));
  CHECK(!graftAttributeGetFloatDecimal(parseAttribute("0x7C00 : f16"),
                                       keepDecimal, NULL));
}
