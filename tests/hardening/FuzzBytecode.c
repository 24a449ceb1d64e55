// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A libFuzzer target for what this library writes to bytecode and reads from
// it: properties, types and attributes in each encoding, cycles, and versions.
//
// The input chooses a program, the versions of the dialect that write and read
// it, MLIR's format, and what upgrades and downgrades do. Its rest says which
// bytes of the file to change, and where to cut it. A file that nothing has
// changed must read back as it was.
//
// Only the bytes that this library interprets are changed, since MLIR's own
// reader does not survive every corruption of the rest.

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-graft/Graft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STR GRAFT_STR
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { NumVersions = 3, Capacity = 1 << 16 };

typedef struct Buffer {
  char data[Capacity];
  size_t size;
} Buffer;

static GraftDialect dialects[NumVersions];
static const uint8_t *input;
static size_t inputSize;
/// Whether the file, or a step between versions, has changed the program.
static bool isChanged;

/// A number below `count`, which is 0 once the input is used up.
static size_t choose(size_t count) {
  if (inputSize == 0)
    return 0;
  --inputSize;
  return *input++ % count;
}

static void append(MlirStringRef part, void *data) {
  Buffer *buffer = data;
  if (part.length >= Capacity - buffer->size)
    abort();
  if (part.length != 0)
    memcpy(buffer->data + buffer->size, part.data, part.length);
  buffer->size += part.length;
}

static void discard(MlirStringRef part, void *data) {}

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *data) {
  return mlirLogicalResultSuccess();
}

static MlirContext createContext(size_t version) {
  MlirContext context = mlirContextCreateWithThreading(false);
  mlirContextAttachDiagnosticHandler(context, ignore, NULL, NULL);
  graftErrorDestroy(graftDialectLoad(dialects[version], context));
  return context;
}

// The steps between versions

static GraftError changeDictionary(void *data, intptr_t version,
                                   const MlirStringRef *name,
                                   MlirAttribute *dictionary,
                                   GraftVerdict verdict) {
  static const char *const others[] = {
      "{}",
      "{name = \"a\"}",
      "{name = \"z\", body = 1}",
      "{name = 1}",
      "{value = unit}",
      "{sizes = 1}",
      "{n = 1, operandSegmentSizes = array<i32: 2>}",
      "{n = 1, operandSegmentSizes = array<i32: -1, 3>}",
      "{operandSegmentSizes = 1}",
      "1",
      ""};
  // Most choices leave it alone, so that a run gets further.
  size_t choice = choose(4 * COUNT(others));
  if (choice == 0 || choice > COUNT(others))
    return graftSuccess();
  isChanged = true;
  if (choice == COUNT(others))
    graftVerdictReject(verdict, STR("will not do"));
  else
    *dictionary = mlirAttributeParseGet(
        mlirAttributeGetContext(*dictionary),
        mlirStringRefCreateFromCString(others[choice - 1]));
  return graftSuccess();
}

static GraftError changeOp(void *data, intptr_t version, MlirOperation root,
                           MlirRewriterBase rewriter, GraftVerdict verdict) {
  MlirBlock block = mlirRegionGetFirstBlock(mlirOperationGetRegion(root, 0));
  MlirOperation op =
      mlirOperationGetNextInBlock(mlirBlockGetFirstOperation(block));
  size_t choice = choose(8);
  isChanged |= choice == 1 || choice == 2;
  if (choice == 1)
    return graftRewriterEraseOp(rewriter, op);
  return choice == 2 ? graftRewriterSetAttribute(
                           rewriter, op, STR("operandSegmentSizes"),
                           mlirDenseI32ArrayGet(mlirOperationGetContext(root),
                                                2, (int32_t[]){1, 1}))
                     : graftSuccess();
}

static GraftDialect define(intptr_t version) {
  GraftDialect dialect = graftDialectCreate(STR("t"));
  if (version != 0)
    graftDialectSetVersion(
        dialect, version,
        &(GraftUpgradeModel){
            sizeof(GraftUpgradeModel), .upgradeAttributes = changeDictionary,
            .upgrade = changeOp, .upgradeParameters = changeDictionary});
  if (version > 1)
    graftDialectSetDowngrade(
        dialect, 1,
        &(GraftDowngradeModel){sizeof(GraftDowngradeModel),
                               .downgrade = changeOp,
                               .downgradeAttributes = changeDictionary,
                               .downgradeParameters = changeDictionary});
  GraftKindDefinition grid = graftDialectAddType(dialect, STR("grid"));
  graftKindDefinitionAddParameter(
      grid, STR("sizes"),
      graftAttributeConstraintCreateArrayOf(
          graftAttributeConstraintCreateSignlessInteger(8)));
  graftKindDefinitionAddParameterWithDefault(
      grid, STR("name"), graftAttributeConstraintCreate(GraftAttributeString),
      STR("\"\""));
  graftKindDefinitionAddParameter(
      graftDialectAddType(dialect, STR("box")), STR("value"),
      graftAttributeConstraintCreate(GraftAttributeAny));
  GraftKindDefinition box = graftDialectAddAttribute(dialect, STR("box"));
  graftKindDefinitionAddSelfType(box, STR("type"),
                                 graftTypeConstraintCreate(GraftTypeAny));
  graftKindDefinitionAddOptionalParameter(
      box, STR("value"), graftAttributeConstraintCreate(GraftAttributeAny));
  graftKindDefinitionAddParameter(
      graftDialectAddRecursiveType(dialect, STR("rec")), STR("body"),
      graftAttributeConstraintCreate(GraftAttributeAny));
  GraftOpDefinition op = graftDialectAddOp(dialect, STR("op"));
  graftOpDefinitionAddVariadicOperand(op, STR("a"),
                                      graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddOptionalOperand(op, STR("b"),
                                      graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddAttribute(
      op, STR("n"), graftAttributeConstraintCreate(GraftAttributeAny));
  graftOpDefinitionAddResult(op, STR("r"),
                             graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionSetFormat(op, STR("`(` $a `:` type($a) `)` (`[` $b^ `:` "
                                     "type($b) `]`)? attr-dict `:` type($r)"));
  return dialect;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  for (int version = 0; version < NumVersions; ++version)
    dialects[version] = define(version);
  return 0;
}

// The program

/// Each `?` in `pattern` becomes an attribute, and each `*` a type.
static void expand(const char *pattern, int depth, Buffer *text) {
  enum { MaxDepth = 3, NumLeaves = 5 };
  static const char *const types[] = {"!t.grid<[1, 2], \"abc\">",
                                      "!t.rec<\"a\">",
                                      "!t.rec<\"b\">",
                                      "!t.rec<\"c\">",
                                      "!t.rec<\"open\">",
                                      "!t.box<?>",
                                      "tuple<*, *>"};
  static const char *const attributes[] = {
      "true",     "distinct[0]<>", "dense_resource<r> : tensor<1xi8>",
      "#t.box",   "#set",          "*",
      "[?, ?]",   "#t.box<?> : *", "{key = ?}",
      "[*, *, *]"};
  for (; *pattern; ++pattern) {
    if (*pattern == '*')
      expand(types[choose(depth < MaxDepth ? COUNT(types) : NumLeaves)],
             depth + 1, text);
    else if (*pattern == '?')
      expand(
          attributes[choose(depth < MaxDepth ? COUNT(attributes) : NumLeaves)],
          depth + 1, text);
    else
      append(mlirStringRefCreate(pattern, 1), text);
  }
}

static MlirModule parseProgram(MlirContext context) {
  static Buffer text;
  text.size = 0;
  expand("#set = affine_set<(d0) : (d0 >= 0)>\n"
         "!a = !t.rec<\"a\", ?>\n!b = !t.rec<\"b\", ?>\n!c = !t.rec<\"c\", "
         "?>\n!first = *\n"
         "%0 = t.op( : ) {n = ?} : !first\n"
         "%1 = t.op(%0, %0 : !first, !first) {n = false} : *\n"
         "{-# dialect_resources: {builtin: {r: \"0x0100000007\"}} #-}",
         0, &text);
  MlirModule module;
  graftErrorDestroy(graftModuleParse(context,
                                     mlirStringRefCreate(text.data, text.size),
                                     STR("fuzz"), &module));
  if (mlirModuleIsNull(module))
    abort();
  return module;
}

// The file

static Buffer file;
/// The offsets that may be changed, and whether each holds the form of a kind.
static struct {
  size_t offset;
  bool isForm;
} targets[Capacity];
static size_t numTargets;

static void target(size_t start, size_t length, bool isForm) {
  for (size_t offset = start; offset < start + length; ++offset) {
    targets[numTargets].offset = offset;
    targets[numTargets++].isForm = isForm;
  }
}

/// Makes targets of the bytes from `skip` on in each occurrence of `pattern`.
static void targetAll(MlirStringRef pattern, size_t skip, size_t start,
                      size_t end) {
  for (; start + pattern.length <= end; ++start)
    if (memcmp(file.data + start, pattern.data, pattern.length) == 0)
      target(start + skip, pattern.length - skip, false);
}

/// None in these files takes more than two bytes.
static size_t readVarInt(size_t *offset) {
  size_t first = (uint8_t)file.data[(*offset)++];
  return first & 1
             ? first >> 1
             : (first >> 2) | ((size_t)(uint8_t)file.data[(*offset)++] << 6);
}

/// Walks the table of types and attributes, whose bytes start at `data`.
static void targetEntries(size_t table, size_t end, size_t data) {
  readVarInt(&table);
  readVarInt(&table);
  while (table < end) {
    readVarInt(&table);
    for (size_t count = readVarInt(&table); count != 0; --count) {
      size_t entry = readVarInt(&table);
      size_t size = entry >> 1;
      if (!(entry & 1) && file.data[data + 1] == 't') {
        target(data + 3, size - 4, false);
      } else if ((entry & 1) && size >= 4 && file.data[data] == 5) {
        // No builtin entry in these files is so long and starts with a 2.
        target(data, 2, false);
        target(data + 2, 1, true);
      }
      data += size;
    }
  }
}

static void findTargets(size_t version) {
  enum { Strings, Dialects, Entries, Table, Properties = 8, NumSections };
  size_t starts[NumSections] = {0};
  size_t ends[NumSections] = {0};
  // The magic number, the format and the producer come first.
  for (size_t offset = 6 + strlen(file.data + 5); offset < file.size;) {
    uint8_t header = file.data[offset++];
    size_t size = readVarInt(&offset);
    size_t alignment = header & 0x80 ? readVarInt(&offset) : 1;
    starts[header & 0x7F] = (offset + alignment - 1) / alignment * alignment;
    offset = ends[header & 0x7F] = starts[header & 0x7F] + size;
  }
  numTargets = 0;
  targetEntries(starts[Table], ends[Table], starts[Entries]);
  const char *const words[] = {"operandSegmentSizes",
                               "sizes",
                               "name",
                               "value",
                               "body",
                               "rec",
                               "box",
                               "open"};
  for (size_t index = 0; index < COUNT(words); ++index)
    targetAll(mlirStringRefCreateFromCString(words[index]), 0, starts[Strings],
              ends[Strings]);
  // The segment sizes 2 and 0, the dialect's version, and an op's properties.
  targetAll(STR("\2\0\0\0\0\0\0\0"), 0, starts[Entries], ends[Entries]);
  targetAll(mlirStringRefCreate((char[]){7, 3, (char)((2 * version) + 1)}, 3),
            2, starts[Dialects], ends[Dialects]);
  if (ends[Properties] != 0)
    target(ends[Properties] - 1, 1, false);
}

static void corrupt(size_t version) {
  findTargets(version);
  for (size_t count = choose(4); count != 0 && numTargets != 0; --count) {
    size_t index = choose(256);
    index = ((index << 8) | choose(256)) % numTargets;
    char byte = (char)choose(256);
    // A form with one more reference could make an entry refer to itself, and
    // MLIR's reader would never stop.
    if (!targets[index].isForm || (byte & 1 && byte != 5 && byte != 7))
      file.data[targets[index].offset] = byte;
    isChanged = true;
  }
  if (choose(16) == 1) {
    file.size = file.size * choose(256) / 256;
    isChanged = true;
  }
}

/// Returns the version that the file has, which is empty after a refusal.
static size_t store(MlirOperation op, size_t version, size_t mlirVersion) {
  file.size = 0;
  if (mlirVersion == 0) {
    intptr_t oldest = version != 0;
    graftErrorDestroy(graftOperationWriteBytecodeFor(
        op, 1, (MlirStringRef[]){STR("t")}, &oldest, append, &file));
    return oldest;
  }
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  mlirBytecodeWriterConfigDesiredEmitVersion(config, (int64_t)mlirVersion);
  mlirOperationWriteBytecodeWithConfig(op, config, append, &file);
  mlirBytecodeWriterConfigDestroy(config);
  return version;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  input = data;
  inputSize = size;
  isChanged = false;
  size_t writer = choose(NumVersions);
  size_t reader = choose(NumVersions);
  size_t mlirVersion = choose(7);

  static Buffer before;
  static Buffer after;
  before.size = after.size = 0;
  MlirContext context = createContext(writer);
  MlirModule module = parseProgram(context);
  mlirOperationPrint(mlirModuleGetOperation(module), append, &before);
  size_t version = store(mlirModuleGetOperation(module), writer, mlirVersion);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  if (file.size != 0)
    corrupt(version);

  context = createContext(reader);
  graftErrorDestroy(graftModuleParse(context,
                                     mlirStringRefCreate(file.data, file.size),
                                     STR("fuzz"), &module));
  if (!mlirModuleIsNull(module)) {
    mlirOperationPrint(mlirModuleGetOperation(module),
                       isChanged ? discard : append, &after);
    mlirOperationWriteBytecode(mlirModuleGetOperation(module), discard, NULL);
    mlirModuleDestroy(module);
  }
  mlirContextDestroy(context);
  if (!isChanged && version <= reader &&
      (before.size != after.size ||
       memcmp(before.data, after.data, before.size) != 0)) {
    fprintf(stderr, "%.*s\nreads back as\n%.*s\n", (int)before.size,
            before.data, (int)after.size, after.data);
    abort();
  }
  return 0;
}
