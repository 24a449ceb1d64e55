// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Dense elements and resources, from and to buffers.

#include "Storing.h"

#include <string.h>

#define BYTES(...)                                                             \
  sizeof((uint8_t[]){__VA_ARGS__}), (uint8_t[]) { __VA_ARGS__ }

static void checkBuffer(MlirAttribute attribute, intptr_t size,
                        const void *bytes) {
  MlirType element;
  intptr_t needed = -1;
  uint8_t copy[64];
  memset(copy, 0xAA, sizeof copy);
  CHECK_OK(graftElementsAttrGetLayout(attribute, &element, &needed));
  CHECK_OK(graftElementsAttrCopyTo(attribute, needed, copy));
  const void *view = graftElementsAttrGetBytes(attribute);
  checkThat(needed == size && copy[size] == 0xAA &&
                (size == 0 || memcmp(copy, bytes, size) == 0) &&
                (!view || memcmp(view, copy, size) == 0),
            "other bytes in", printAttribute(attribute), __FILE__, __LINE__);
}

/// Tries both forms, in memory, in text and in bytecode.
static void checkElements(const char *text, const char *type, intptr_t size,
                          const void *bytes) {
  MlirAttribute both[2];
  CHECK_OK(graftDenseElementsAttrGet(parseType(type), size, bytes, &both[0]));
  checkThat(mlirAttributeEqual(
                both[0], parseAttribute(format("dense<%s> : %s", text, type))),
            text, printAttribute(both[0]), __FILE__, __LINE__);
  CHECK_OK(graftDenseResourceAttrGet(parseType(type), STR("blob"), size, bytes,
                                     &both[1]));
  MlirOperation module = holding(mlirArrayAttrGet(context, 2, both));
  MlirOperation copies[] = {module, reparse(module, load),
                            reopen(module, load)};
  for (int index = 0; index < 6; ++index)
    checkBuffer(mlirArrayAttrGetElement(heldBy(copies[index / 2]), index % 2),
                size, bytes);
}

TEST(elementsOfAnyWidthGoInAndOut) {
  checkElements("[1, -2]", "tensor<2xi16>", BYTES(1, 0, 254, 255));
  checkElements("[[1], [-1]]", "vector<2x1xi3>", BYTES(1, 7));
  checkElements("[-1, 2]", "tensor<2xsi17>", BYTES(255, 255, 1, 2, 0, 0));
  checkElements("3", "tensor<index>", BYTES(3, 0, 0, 0, 0, 0, 0, 0));
  checkElements("[1.0, 6.0]", "tensor<2xf4E2M1FN>", BYTES(2, 7));
  checkElements("[1.0, 0.0]", "tensor<2xtf32>", BYTES(0, 252, 1, 0, 0, 0));
  checkElements("1.0", "tensor<1xf80>",
                BYTES(0, 0, 0, 0, 0, 0, 0, 128, 255, 63));
  checkElements("[(1, 2), (3, -1)]", "tensor<2xcomplex<i4>>",
                BYTES(1, 2, 3, 15));
  checkElements("(1.0, 2.0)", "tensor<2xcomplex<f16>>",
                BYTES(0, 60, 0, 64, 0, 60, 0, 64));
}

TEST(aBooleanTakesAByteInABuffer) {
  checkElements("[true, false, true]", "tensor<3xi1>", BYTES(1, 0, 1));
  checkElements("true", "tensor<9xi1>", BYTES(1, 1, 1, 1, 1, 1, 1, 1, 1));
  checkElements("[1, 1, 1, 1, 1, 1, 1, 1, 0]", "tensor<9xui1>",
                BYTES(1, 1, 1, 1, 1, 1, 1, 1, 0));
  checkElements("false", "tensor<1xi1>", BYTES(0));
  CHECK(!graftElementsAttrGetBytes(
      parseAttribute("dense<[true]> : tensor<1xi1>")));
  checkBuffer(parseAttribute("array<i1: true, false>"), BYTES(1, 0));
}

TEST(aSplatIsRepeatedAndNothingTakesNoBuffer) {
  checkElements("7", "tensor<5xi8>", BYTES(7, 7, 7, 7, 7));
  CHECK(!graftElementsAttrGetBytes(parseAttribute("dense<7> : tensor<5xi8>")));
  checkElements("", "tensor<0xi32>", 0, NULL);
  checkElements("", "tensor<2x0xi1>", 0, NULL);
  checkBuffer(parseAttribute("dense<1> : tensor<0xi8>"), 0, NULL);
  checkBuffer(parseAttribute("array<f32>"), 0, NULL);
}

static GraftError tryBuffer(const char *type, intptr_t size,
                            const void *bytes) {
  MlirAttribute made;
  return graftDenseElementsAttrGet(parseType(type), size, bytes, &made);
}

static GraftError tryLayout(MlirAttribute attribute) {
  MlirType element;
  intptr_t size;
  return graftElementsAttrGetLayout(attribute, &element, &size);
}

TEST(aBufferMustFitItsType) {
  CHECK_ERROR(tryBuffer("tensor<2xi8>", BYTES(1)), InvalidArgument,
              "take 2 bytes, but the buffer has 1");
  CHECK_ERROR(tryBuffer("tensor<2xi1>", BYTES(1, 2)), InvalidArgument,
              "element #1 has more than the 1 bits");
  CHECK_ERROR(tryBuffer("tensor<1xi9>", BYTES(255, 255)), InvalidArgument,
              "element #0");
  CHECK_ERROR(tryBuffer("tensor<?xi8>", BYTES(1)), InvalidArgument,
              "no static");
  CHECK_ERROR(tryBuffer("tensor<1xi0>", 0, NULL), InvalidArgument,
              "cannot hold");
  CHECK_ERROR(tryBuffer("tensor<1xcomplex<i1>>", BYTES(0, 0)), InvalidArgument,
              "cannot hold");
  CHECK_ERROR(tryBuffer("tensor<4294967296x4294967296xi8>", 0, NULL),
              InvalidArgument, "too many");
  CHECK_ERROR(tryLayout(parseAttribute("[1]")), InvalidArgument, "no buffer");
  CHECK_ERROR(tryLayout(parseAttribute("dense_resource<gone> : tensor<1xi8>")),
              NotFound, "'gone' has no bytes");
  CHECK_ERROR(
      tryLayout(heldBy(parse(
          "module attributes {t.held = dense_resource<r> : tensor<2xi8>} {}\n"
          "{-# dialect_resources: {builtin: {r: \"0x0100000007\"}} #-}"))),
      InvalidIR, "has 1 bytes, but 'tensor<2xi8>' takes 2");
}

TEST(aResourceKeepsItsBytesUnderAnyName) {
  const char *names[] = {"blob", "blob", "two words", "0", "\"\\\n"};
  MlirAttribute all[5];
  for (uint8_t index = 0; index < 5; ++index)
    CHECK_OK(graftDenseResourceAttrGet(parseType("tensor<1xi8>"),
                                       toRef(names[index]), 1, &index,
                                       &all[index]));
  MlirOperation module = holding(mlirArrayAttrGet(context, 5, all));
  MlirOperation copies[] = {reparse(module, load), reopen(module, load)};
  for (int index = 0; index < 10; ++index)
    checkBuffer(mlirArrayAttrGetElement(heldBy(copies[index / 5]), index % 5),
                BYTES(index % 5));
}
