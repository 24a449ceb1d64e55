// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A libFuzzer target for the importer. Random bytes are almost never JSON, so
// the input rather lists edits to the strings of a sound file: one takes the
// place of another, which rewires references, classes and fields, or its own
// text is changed, which reaches the readers of C++ and of formats. What still
// imports is described, loaded and used.

#include "mlir-c/Diagnostics.h"
#include "mlir-graft/Graft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Capacity = 1 << 20, MaxStrings = 1 << 16, EditSize = 6, MaxEdits = 16 };

typedef struct Span {
  size_t start;
  size_t length;
} Span;

static char sound[Capacity];
static size_t soundSize;
static Span strings[MaxStrings];
static size_t numStrings;

static const char *const programs[] = {
    "%0 = \"shop.price\"() <{value = 1 : i32}> : () -> i32\n"
    "%1 = shop.add %0, %0 at fast : i32\n"
    "%2 = \"shop.widen\"(%1) <{note = \"x\"}> : (i32) -> i64",
    "%0 = builtin.unrealized_conversion_cast to !shop.crate<i8, 2>\n"
    "%1:2 = shop.take %0 : <i8, 2> {a = #shop.label<@b, !shop.shelf<3>>}",
    "%0 = builtin.unrealized_conversion_cast to tensor<2xf32>\n"
    "\"shop.pair\"(%0, %0) : (tensor<2xf32>, tensor<2xf32>) -> ()",
    "%0 = \"shop.visit\"() ({ shop.leave }) : () -> !shop.other<1>\n"
    "shop.plan @p draft floors 2 { }"};

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  FILE *file = fopen(SHOP_JSON, "r");
  if (!file)
    abort();
  soundSize = fread(sound, 1, Capacity / 2, file);
  fclose(file);
  for (size_t place = 0; place < soundSize && numStrings < MaxStrings;
       ++place) {
    if (sound[place] != '"')
      continue;
    size_t start = ++place;
    while (sound[place] != '"')
      place += sound[place] == '\\' ? 2 : 1;
    strings[numStrings++] = (Span){start, place - start};
  }
  return 0;
}

static size_t pickString(const uint8_t *bytes) {
  return ((size_t)bytes[0] << 8 | bytes[1]) % numStrings;
}

/// The next string from `index` on that follows the same key, and so is of its
/// sort.
static size_t findAlike(size_t index, size_t model) {
  Span key = strings[model == 0 ? 0 : model - 1];
  for (size_t step = 1; step < numStrings; ++step) {
    size_t each = (index + step) % (numStrings - 1);
    if (strings[each].length == key.length &&
        memcmp(sound + strings[each].start, sound + key.start, key.length) == 0)
      return each + 1;
  }
  return index;
}

/// Writes what `edit` makes of the string `index`, and gives its length.
static size_t applyEdit(const uint8_t *edit, size_t index, char *text) {
  static const char marks[] = "()<>[]{}$`^?:,.!&|-0 ";
  size_t other = pickString(edit + 2);
  uint8_t how = edit[4] % 4;
  Span source = strings[how == 0   ? other
                        : how == 1 ? findAlike(other, index)
                                   : index];
  memcpy(text, sound + source.start, source.length);
  if (how == 2 && source.length != 0)
    text[other % source.length] = marks[edit[5] % (sizeof marks - 1)];
  return how == 3 ? other % (source.length + 1) : source.length;
}

static MlirStringRef mutate(const uint8_t *data, size_t size) {
  static char text[Capacity];
  size_t length = 0;
  size_t copied = 0;
  for (size_t index = 0; index < numStrings; ++index) {
    for (size_t edit = 0; edit < size / EditSize && edit < MaxEdits; ++edit) {
      if (pickString(data + (edit * EditSize)) != index)
        continue;
      memcpy(text + length, sound + copied, strings[index].start - copied);
      length += strings[index].start - copied;
      length += applyEdit(data + (edit * EditSize), index, text + length);
      copied = strings[index].start + strings[index].length;
      break;
    }
  }
  memcpy(text + length, sound + copied, soundSize - copied);
  return (MlirStringRef){text, length + soundSize - copied};
}

static void discard(MlirStringRef text, void *unused) {}

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *unused) {
  return mlirLogicalResultSuccess();
}

static bool succeeded(GraftError error) {
  bool isNull = graftErrorIsNull(error);
  graftErrorDestroy(error);
  return isNull;
}

static void use(MlirContext context) {
  GraftDescription description;
  if (!succeeded(graftContextDescribeDialect(context, GRAFT_STR("shop"),
                                             &description)))
    return;
  graftDescriptionWriteHoles(description, discard, NULL);
  graftDescriptionWriteMarkdown(description, discard, NULL);
  graftDescriptionDestroy(description);
  for (size_t index = 0; index < sizeof programs / sizeof *programs; ++index) {
    MlirModule module = mlirModuleCreateParse(
        context, mlirStringRefCreateFromCString(programs[index]));
    if (mlirModuleIsNull(module))
      continue;
    mlirOperationPrint(mlirModuleGetOperation(module), discard, NULL);
    mlirModuleDestroy(module);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  GraftTableGen tablegen = graftTableGenCreate();
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  bool isImported =
      succeeded(graftTableGenAddJson(tablegen, mutate(data, size))) &&
      succeeded(graftTableGenRegister(tablegen, registry));
  graftTableGenDestroy(tablegen);
  if (!isImported && size < EditSize)
    abort();
  if (isImported) {
    MlirContext context = mlirContextCreateWithRegistry(registry, false);
    mlirContextAttachDiagnosticHandler(context, ignore, NULL, NULL);
    use(context);
    mlirContextDestroy(context);
  }
  mlirDialectRegistryDestroy(registry);
  return 0;
}
