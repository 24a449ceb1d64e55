// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Reading a dialect's earlier version from each of MLIR's formats, and writing
// for it. In version 2, each `width` is renamed to `size`, and `t.op` has a
// third operand `c`.

#include "Storing.h"

#include <stdio.h>
#include <string.h>

/// The callback that rejects, and the one that does nothing.
static const char *rejecting = "";
static const char *idle = "";

static bool skips(const char *callback, GraftVerdict verdict) {
  if (strcmp(rejecting, callback) == 0)
    graftVerdictReject(verdict, STR("will not do"));
  return strcmp(rejecting, callback) == 0 || strcmp(idle, callback) == 0;
}

static MlirAttribute renamed(MlirAttribute dictionary, const char *from,
                             const char *to) {
  MlirNamedAttribute entries[8];
  intptr_t count = mlirDictionaryAttrGetNumElements(dictionary);
  for (intptr_t index = 0; index < count; ++index) {
    entries[index] = mlirDictionaryAttrGetElement(dictionary, index);
    if (mlirStringRefEqual(mlirIdentifierStr(entries[index].name), toRef(from)))
      entries[index].name = mlirIdentifierGet(context, toRef(to));
  }
  return mlirDictionaryAttrGet(context, count, entries);
}

static const char *stepOf(const MlirStringRef *name) {
  return name->data[0] == 't' ? "attributes" : "parameters";
}

static GraftError toSize(void *data, intptr_t version,
                         const MlirStringRef *name, MlirAttribute *dictionary,
                         GraftVerdict verdict) {
  if (!skips(stepOf(name), verdict))
    *dictionary = renamed(*dictionary, "width", "size");
  return graftSuccess();
}

static GraftError toWidth(void *data, intptr_t version,
                          const MlirStringRef *name, MlirAttribute *dictionary,
                          GraftVerdict verdict) {
  CHECK(version == 1);
  if (skips(stepOf(name), verdict))
    return graftSuccess();
  *dictionary = renamed(*dictionary, "size", "width");
  if (!mlirStringRefEqual(*name, STR("t.op")))
    return graftSuccess();
  MlirNamedAttribute entries[] = {mlirDictionaryAttrGetElement(*dictionary, 0),
                                  mlirDictionaryAttrGetElement(*dictionary, 1)};
  entries[0].attribute = mlirDenseI32ArrayGet(
      context, 2,
      (int32_t[]){mlirDenseI32ArrayGetElement(entries[0].attribute, 0),
                  mlirDenseI32ArrayGetElement(entries[0].attribute, 1)});
  *dictionary = mlirDictionaryAttrGet(context, 2, entries);
  return graftSuccess();
}

static GraftError addSegment(void *data, intptr_t version, MlirOperation root,
                             MlirRewriterBase rewriter, GraftVerdict verdict) {
  if (skips("tree", verdict))
    return graftSuccess();
  MlirOperation op = find(root, "t.op");
  MlirAttribute old =
      graftOperationGetAttribute(op, STR("operandSegmentSizes"));
  CHECK(mlirDenseArrayGetNumElements(old) == 2);
  int32_t sizes[] = {mlirDenseI32ArrayGetElement(old, 0),
                     mlirDenseI32ArrayGetElement(old, 1), 0};
  return graftRewriterSetAttribute(rewriter, op, STR("operandSegmentSizes"),
                                   mlirDenseI32ArrayGet(context, 3, sizes));
}

static GraftError dropOperand(void *data, intptr_t version, MlirOperation root,
                              MlirRewriterBase rewriter, GraftVerdict verdict) {
  if (skips("tree", verdict))
    return graftSuccess();
  GraftValueList none = graftValueListCreate();
  GraftError error =
      graftRewriterSetOperands(rewriter, find(root, "t.op"), STR("c"), none);
  graftValueListDestroy(none);
  return error;
}

static void loadVersion(int version) {
  startOver();
  rejecting = idle = "";
  MlirStringRef size = version == 2 ? STR("size") : STR("width");
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddVariadicOperand(op, STR("a"), TYPE(Any));
  graftOpDefinitionAddVariadicOperand(op, STR("b"), TYPE(Any));
  if (version == 2)
    graftOpDefinitionAddVariadicOperand(op, STR("c"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionAddAttribute(op, size, ATTRIBUTE(Any));
  graftKindDefinitionAddParameter(graftDialectAddType(dialect, STR("word")),
                                  size, ATTRIBUTE(Any));
  graftKindDefinitionAddParameter(
      graftDialectAddAttribute(dialect, STR("word")), size, ATTRIBUTE(Any));
  graftKindDefinitionAddParameter(
      graftDialectAddRecursiveType(dialect, STR("rec")), size, ATTRIBUTE(Any));
  if (version != 0)
    graftDialectSetVersion(dialect, version,
                           MODEL(GraftUpgradeModel, .upgradeAttributes = toSize,
                                 .upgrade = addSegment,
                                 .upgradeParameters = toSize));
  if (version == 2)
    graftDialectSetDowngrade(
        dialect, 1,
        MODEL(GraftDowngradeModel, .downgrade = dropOperand,
              .downgradeAttributes = toWidth, .downgradeParameters = toWidth));
  load();
}

#define TYPES "!t.rec<\"a\", [!t.word<!t.rec<\"b\", !t.rec<\"a\">>>]>"

static MlirOperation parseProgram(const char *operands, const char *size) {
  return parse(
      format("func.func @f(%%x: i1, %%y: " TYPES ") {\n"
             "  \"t.op\"(%%x, %%x, %%x) <{operandSegmentSizes = array<i32: "
             "%s>, %s = #t.word<2>}> {t.note} : (i1, i1, i1) -> ()\n"
             "  return\n}",
             operands, size));
}

static void writeOld(int version, int mlirVersion) {
  loadVersion(version);
  writeBytecodeAs(parseProgram("1, 2", "width"), stored(), mlirVersion);
  loadVersion(2);
}

TEST(anUpgradeRunsForEachOfMlirsFormats) {
  for (int mlirVersion = 1; mlirVersion <= 6; ++mlirVersion) {
    writeOld(1, mlirVersion);
    const char *text = print(readFile(stored()));
    MlirOperation expected = parseProgram("1, 2, 0", "size");
    CHECK_HAS(text, print(expected));
    // Nothing is upgraded twice, or once its file has been read.
    rejecting = "attributes";
    writeBytecodeAs(expected, stored(), mlirVersion);
    CHECK_HAS(print(readFile(stored())), text);
  }
}

TEST(aRejectedUpgradeRefusesTheFile) {
  const char *steps[] = {"attributes", "parameters", "tree"};
  for (int mlirVersion = 1; mlirVersion <= 6; ++mlirVersion) {
    writeOld(1, mlirVersion);
    for (int step = 0; step < 3; ++step) {
      rejecting = steps[step];
      CHECK(mlirOperationIsNull(tryRead(stored())));
      CHECK_HAS(takeDiagnostics(), "will not do");
    }
    rejecting = "";
    readFile(stored());
  }
}

TEST(segmentSizesOfAnotherLengthAreNotGuessed) {
  for (int mlirVersion = 1; mlirVersion <= 6; ++mlirVersion) {
    writeOld(1, mlirVersion);
    idle = "tree";
    CHECK(mlirOperationIsNull(tryRead(stored())));
    CHECK_HAS(takeDiagnostics(),
              "still has the 'operandSegmentSizes' of an earlier version");
  }
}

TEST(aFileWithoutAVersionGetsNoUpgradeOfItsOperands) {
  writeOld(0, 6);
  CHECK(mlirOperationIsNull(tryRead(stored())));
  CHECK_HAS(takeDiagnostics(), "malformed \"operandSegmentSizes\"");
  writeOld(0, 4);
  CHECK(mlirOperationIsNull(tryRead(stored())));
  CHECK_HAS(takeDiagnostics(), "does not match with the total size");
}

static void writeTo(MlirStringRef bytes, void *file) {
  CHECK(fwrite(bytes.data, 1, bytes.length, file) == bytes.length);
}

static GraftError tryWriteFor(MlirOperation op, const char *name,
                              intptr_t version) {
  FILE *file = fopen(stored(), "wb");
  CHECK(file != NULL);
  MlirStringRef dialects[] = {toRef(name)};
  GraftError error =
      graftOperationWriteBytecodeFor(op, 1, dialects, &version, writeTo, file);
  CHECK(fclose(file) == 0);
  CHECK(graftErrorIsNull(error) == (sizeOfFile(stored()) != 0));
  return error;
}

TEST(aFileIsWrittenForAnEarlierVersion) {
  loadVersion(2);
  MlirOperation module = parseProgram("1, 1, 1", "size");
  const char *before = print(module);
  CHECK_OK(tryWriteFor(module, "t", 2));
  CHECK_HAS(print(readFile(stored())), before);
  CHECK_OK(tryWriteFor(module, "t", 1));
  CHECK_HAS(print(module), before);
  CHECK_HAS(print(readFile(stored())), "array<i32: 1, 1, 0>");
  loadVersion(1);
  const char *text = print(readFile(stored()));
  CHECK_HAS(text, "\"t.op\"(%arg0, %arg0) <{operandSegmentSizes = array<i32: "
                  "1, 1>, width = #t.word<2 : i64>}> {t.note}");
  CHECK(graftTypeHasBody(parseType("!t.rec<\"b\">")));
  parseType(TYPES);
}

TEST(aFileThatCannotBeDowngradedIsNotWritten) {
  loadVersion(2);
  MlirOperation module = parseProgram("1, 1, 1", "size");
  const char *steps[] = {"attributes", "parameters", "tree"};
  for (int step = 0; step < 3; ++step) {
    rejecting = steps[step];
    CHECK_ERROR(tryWriteFor(module, "t", 1), InvalidIR, "cannot be written");
    CHECK(countOf(takeDiagnostics(), "will not do") == 1);
  }
  rejecting = "";
  CHECK_ERROR(tryWriteFor(module, "t", 0), Unsupported,
              "versions 1 to 2, but not 0");
  CHECK_ERROR(tryWriteFor(module, "t", 3), Unsupported, "but not 3");
  CHECK_ERROR(tryWriteFor(module, "func", 1), NotFound, "no dialect 'func'");
  CHECK_ERROR(tryWriteFor(find(module, "t.op"), "t", 1), InvalidArgument,
              "from outside itself");
  CHECK_OK(tryWriteFor(find(module, "func.func"), "t", 1));
}

static GraftError respell(void *data, intptr_t version,
                          const MlirStringRef *name, MlirAttribute *dictionary,
                          GraftVerdict verdict) {
  *dictionary = parseAttribute(printAttribute(*dictionary));
  return graftSuccess();
}

static void loadRespelling(void) {
  addBoxes();
  graftKindDefinitionAddParameter(
      graftDialectAddRecursiveType(dialect, STR("rec")), STR("body"),
      ATTRIBUTE(Any));
  graftDialectSetVersion(dialect, 2, NULL);
  graftDialectSetDowngrade(
      dialect, 1, MODEL(GraftDowngradeModel, .downgradeParameters = respell));
  load();
}

TEST(aDowngradeMayLookUpTheTypesOfACycleAgain) {
  loadRespelling();
  const char *text = "!t.rec<\"a\", [!t.rec<\"a\">, !t.box<!t.rec<\"a\">>]>";
  CHECK_OK(tryWriteFor(holdingType(parseType(text)), "t", 1));
  startOver();
  loadRespelling();
  CHECK_HAS(printType(typeHeldBy(readFile(stored()))), text);
}

TEST(aDowngradeNeedsALaterVersion) {
  graftDialectSetVersion(dialect, 1, NULL);
  graftDialectSetDowngrade(dialect, 2, NULL);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "cannot be downgraded to 2");
}

static void loadOptional(int version) {
  GraftKindDefinition word = graftDialectAddType(dialect, STR("word"));
  GraftOpDefinition op = addOp("op");
  GraftOpDefinition bare = addOp("bare");
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  if (version == 1) {
    graftKindDefinitionAddOptionalParameter(word, STR("n"), ATTRIBUTE(Any));
    graftOpDefinitionAddOptionalAttribute(op, STR("n"), ATTRIBUTE(Any));
    graftOpDefinitionAddAttribute(bare, STR("gone"), ATTRIBUTE(Any));
  } else {
    graftKindDefinitionAddParameterWithDefault(word, STR("n"), ATTRIBUTE(Any),
                                               STR("5"));
    graftOpDefinitionAddAttributeWithDefault(op, STR("n"), ATTRIBUTE(Any),
                                             STR("5"));
  }
  graftDialectSetVersion(dialect, version, NULL);
  load();
}

TEST(whatWasAbsentTakesALaterDefault) {
  for (int mlirVersion = 4; mlirVersion <= 6; ++mlirVersion) {
    startOver();
    loadOptional(1);
    writeBytecodeAs(parse("%0 = \"t.op\"() : () -> !t.word\n\"t.bare\"() "
                          "<{gone = 1}> : () -> ()"),
                    stored(), mlirVersion);
    startOver();
    loadOptional(2);
    MlirOperation module = readFile(stored());
    CHECK_HAS(print(module), "<{n = 5 : i64}>");
    CHECK_HAS(print(module), "\"t.bare\"() {gone = 1 : i64}");
    CHECK(mlirTypeEqual(
        mlirValueGetType(mlirOperationGetResult(find(module, "t.op"), 0)),
        parseType("!t.word<5>")));
  }
}
