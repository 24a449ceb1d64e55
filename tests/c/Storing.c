// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Storing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

MlirStringRef toRef(const char *text) {
  return mlirStringRefCreateFromCString(text);
}

typedef struct Buffer {
  char *data;
  size_t size;
} Buffer;

static void append(MlirStringRef part, void *data) {
  Buffer *buffer = data;
  char *grown = realloc(buffer->data, buffer->size + part.length + 1);
  if (!grown)
    abort();
  if (part.length != 0)
    memcpy(grown + buffer->size, part.data, part.length);
  *buffer = (Buffer){grown, buffer->size + part.length};
}

static const char *finish(Buffer buffer) {
  const char *text = format("%.*s", (int)buffer.size, buffer.data);
  free(buffer.data);
  return text;
}

const char *printType(MlirType type) {
  Buffer buffer = {NULL, 0};
  mlirTypePrint(type, append, &buffer);
  return finish(buffer);
}

const char *fromRef(MlirStringRef text) {
  return format("%.*s", (int)text.length, text.data);
}

void keepText(MlirStringRef text, void *place) {
  *(const char **)place = fromRef(text);
}

const char *printAttribute(MlirAttribute attribute) {
  Buffer buffer = {NULL, 0};
  mlirAttributePrint(attribute, append, &buffer);
  return finish(buffer);
}

MlirOperation holding(MlirAttribute attribute) {
  MlirOperation module = parse("module {}");
  mlirOperationSetDiscardableAttributeByName(module, STR("t.held"), attribute);
  return module;
}

MlirAttribute heldBy(MlirOperation module) {
  return mlirOperationGetDiscardableAttributeByName(module, STR("t.held"));
}

MlirOperation holdingType(MlirType type) {
  return holding(mlirTypeAttrGet(type));
}

MlirType typeHeldBy(MlirOperation module) {
  return mlirTypeAttrGetValue(heldBy(module));
}

void addBoxes(void) {
  graftKindDefinitionAddParameter(graftDialectAddType(dialect, STR("box")),
                                  STR("value"), ATTRIBUTE(Any));
  graftKindDefinitionAddParameter(graftDialectAddAttribute(dialect, STR("box")),
                                  STR("value"), ATTRIBUTE(Any));
}

const char *stored(void) { return scratchPath("stored"); }

MlirOperation reopen(MlirOperation module, void (*define)(void)) {
  writeBytecode(module, stored());
  startOver();
  define();
  return readFile(stored());
}

MlirOperation reparse(MlirOperation module, void (*define)(void)) {
  const char *text = print(module);
  startOver();
  define();
  return parse(text);
}

static void writeTo(MlirStringRef bytes, void *file) {
  CHECK(fwrite(bytes.data, 1, bytes.length, file) == bytes.length);
}

void writeBytecodeAs(MlirOperation module, const char *path, int mlirVersion) {
  FILE *file = fopen(path, "wb");
  CHECK(file != NULL);
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  mlirBytecodeWriterConfigDesiredEmitVersion(config, mlirVersion);
  CHECK(mlirLogicalResultIsSuccess(
      mlirOperationWriteBytecodeWithConfig(module, config, writeTo, file)));
  mlirBytecodeWriterConfigDestroy(config);
  CHECK(fclose(file) == 0);
}

MlirOperation readFile(const char *path) {
  MlirOperation module = tryRead(path);
  checkThat(!mlirOperationIsNull(module), "cannot read", path, __FILE__,
            __LINE__);
  return module;
}

static Buffer slurp(const char *path) {
  FILE *file = fopen(path, "rb");
  CHECK(file != NULL);
  Buffer buffer = {NULL, 0};
  char block[1 << 12];
  for (size_t size; (size = fread(block, 1, sizeof block, file)) != 0;)
    append(mlirStringRefCreate(block, size), &buffer);
  CHECK(fclose(file) == 0);
  return buffer;
}

long sizeOfFile(const char *path) {
  Buffer buffer = slurp(path);
  free(buffer.data);
  return (long)buffer.size;
}

bool fileHas(const char *path, const char *part) {
  Buffer buffer = slurp(path);
  size_t length = strlen(part);
  bool isFound = false;
  for (size_t start = 0; start + length <= buffer.size; ++start)
    isFound |= memcmp(buffer.data + start, part, length) == 0;
  free(buffer.data);
  return isFound;
}

bool passThroughStockTool(const char *from, const char *to) {
  // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed.
  return system(format("'%s/mlir-opt' --allow-unregistered-dialect "
                       "--emit-bytecode '%s' -o '%s' 2> '%s'",
                       LLVM_BIN, from, to, scratchPath("errors"))) == 0;
}
