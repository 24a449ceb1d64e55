// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A libFuzzer target for what this library reads from bytecode: an op's
// properties, the text of its types and attributes, and the dialect's version.
//
// The input says which bytes of a sound file to change, and where to cut it. It
// changes only the sections that hold those, since MLIR's own reader does not
// survive every corruption of the rest.

#include "mlir-c/Diagnostics.h"
#include "mlir-graft/Graft.h"

#include <stdlib.h>
#include <string.h>

#define STR GRAFT_STR

static GraftDialect dialect;
static char sound[4096];
static size_t soundSize;
/// The offsets that may be changed.
static size_t targets[sizeof sound];
static size_t numTargets;

static void append(MlirStringRef part, void *data) {
  memcpy(sound + soundSize, part.data, part.length);
  soundSize += part.length;
}

static void discard(MlirStringRef part, void *data) {}

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *data) {
  return mlirLogicalResultSuccess();
}

static MlirContext createContext(void) {
  MlirContext context = mlirContextCreateWithThreading(false);
  mlirContextAttachDiagnosticHandler(context, ignore, NULL, NULL);
  graftErrorDestroy(graftDialectLoad(dialect, context));
  return context;
}

static void define(void) {
  dialect = graftDialectCreate(STR("t"));
  graftDialectSetVersion(dialect, 3, NULL);
  GraftKindDefinition box = graftDialectAddType(dialect, STR("box"));
  graftKindDefinitionAddParameter(
      box, STR("sizes"),
      graftAttributeConstraintCreateArrayOf(
          graftAttributeConstraintCreateSignlessInteger(8)));
  graftKindDefinitionAddParameterWithDefault(
      box, STR("name"), graftAttributeConstraintCreate(GraftAttributeString),
      STR("\"\""));
  GraftOpDefinition op = graftDialectAddOp(dialect, STR("op"));
  graftOpDefinitionAddVariadicOperand(op, STR("a"),
                                      graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddOptionalOperand(op, STR("b"),
                                      graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddAttribute(
      op, STR("n"), graftAttributeConstraintCreate(GraftAttributeBool));
  graftOpDefinitionAddResult(op, STR("r"),
                             graftTypeConstraintCreateKind(STR("t.box")));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionSetFormat(op, STR("`(` $a `:` type($a) `)` (`[` $b^ `:` "
                                     "type($b) `]`)? attr-dict `:` type($r)"));
}

/// Makes targets of `length` bytes from `skip` on in each occurrence of
/// `pattern`.
static void target(const char *pattern, size_t size, size_t skip,
                   size_t length) {
  size_t before = numTargets;
  for (size_t start = 0; start + size <= soundSize; ++start)
    for (size_t index = 0;
         index < length && memcmp(sound + start, pattern, size) == 0; ++index)
      targets[numTargets++] = start + skip + index;
  if (numTargets == before)
    abort();
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  define();
  MlirContext context = createContext();
  MlirModule module = mlirModuleCreateParse(
      context, STR("%0 = t.op( : ) {n = true} : <[1, 2], \"abc\">\n"
                   "%1 = t.op(%0, %0 : !t.box<[1, 2], \"abc\">, !t.box<[1, 2], "
                   "\"abc\">) {n = false} : <[1, 2], \"abc\">"));
  mlirOperationWriteBytecode(mlirModuleGetOperation(module), append, NULL);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  target("!t.box<", 7, 3, 18);
  target("operandSegmentSizes", 19, 0, 19);
  // The segment sizes 2 and 0.
  target("\2\0\0\0\0\0\0\0", 8, 0, 8);
  // The section of the version, and that of the two ops' properties.
  target("\7\3\7", 3, 2, 1);
  for (size_t offset = soundSize - 4; offset < soundSize; ++offset)
    targets[numTargets++] = offset;
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char file[sizeof sound];
  memcpy(file, sound, soundSize);
  for (; size >= 2; data += 2, size -= 2)
    file[targets[data[0] % numTargets]] = (char)data[1];
  MlirContext context = createContext();
  MlirModule module;
  graftErrorDestroy(graftModuleParse(
      context,
      mlirStringRefCreate(file,
                          size == 0 ? soundSize : soundSize * data[0] / 256),
      STR("fuzz"), &module));
  if (!mlirModuleIsNull(module)) {
    mlirOperationPrint(mlirModuleGetOperation(module), discard, NULL);
    mlirModuleDestroy(module);
  }
  mlirContextDestroy(context);
  return 0;
}
