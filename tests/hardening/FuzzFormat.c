// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A libFuzzer target for formats. The input is tried as that of an op and as
// that of an attribute. What an accepted format prints must read back.

#include "mlir-c/Diagnostics.h"
#include "mlir-graft/Graft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STR GRAFT_STR
#define ATTRIBUTE(kind) graftAttributeConstraintCreate(GraftAttribute##kind)

static GraftError parseNothing(void *data, GraftParser parser) {
  return graftSuccess();
}

static GraftError printNothing(void *data, GraftPrinter printer) {
  return graftSuccess();
}

static const GraftSyntaxModel nothing = {
    .structSize = sizeof nothing, .parse = parseNothing, .print = printNothing};

static GraftDialect createDialect(void) {
  GraftDialect dialect = graftDialectCreate(STR("t"));
  GraftEnum flags = graftEnumCreateBits(8, STR(","));
  graftEnumAddCase(flags, STR("a"), 1);
  graftEnumAddCase(flags, STR("b"), 2);
  graftDialectAddEnumAttribute(dialect, STR("flags"), flags);
  graftEnumDestroy(flags);
  return dialect;
}

static GraftDialect defineOp(MlirStringRef format) {
  GraftDialect dialect = createDialect();
  GraftOpDefinition op = graftDialectAddOp(dialect, STR("op"));
  graftOpDefinitionAddVariadicOfVariadicOperand(
      op, STR("v"), graftTypeConstraintCreate(GraftTypeIndex), STR("s"));
  graftOpDefinitionAddOptionalResult(op, STR("r"),
                                     graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddOptionalAttribute(op, STR("u"), ATTRIBUTE(Unit));
  graftOpDefinitionAddOptionalAttribute(op, STR("a"), ATTRIBUTE(Any));
  graftOpDefinitionAddOptionalAttribute(
      op, STR("e"), graftAttributeConstraintCreateKind(STR("t.flags")));
  graftOpDefinitionAddAttributeWithDefault(op, STR("d"), ATTRIBUTE(Bool),
                                           STR("true"));
  graftOpDefinitionAddRegion(op, STR("b"));
  graftOpDefinitionAddDirective(op, STR("C"), &nothing);
  graftOpDefinitionSetFormat(op, format);
  return dialect;
}

static const char ops[] =
    "%0 = \"t.op\"() <{s = array<i32>}> ({}) : () -> index\n"
    "\"t.op\"(%0, %0) <{s = array<i32: 2, 0>, u, a = 1, d = false}> ({}) : "
    "(index, index) -> ()\n"
    "\"t.op\"() <{s = array<i32>, e = #t<flags a, b>}> ({}) {t.a} : () -> ()\n"
    "%1 = \"t.op\"(%0) <{s = array<i32: 1>, a = \"s\"}> ({}) : (index) -> i1";

static GraftDialect defineKind(MlirStringRef format) {
  GraftDialect dialect = createDialect();
  GraftKindDefinition kind = graftDialectAddAttribute(dialect, STR("k"));
  graftKindDefinitionAddParameter(kind, STR("n"), ATTRIBUTE(Index));
  graftKindDefinitionAddOptionalParameter(kind, STR("a"), ATTRIBUTE(Any));
  graftKindDefinitionAddOptionalParameter(
      kind, STR("e"), graftAttributeConstraintCreateKind(STR("t.flags")));
  graftKindDefinitionAddOptionalParameter(
      kind, STR("k"), graftAttributeConstraintCreateKind(STR("t.k")));
  graftKindDefinitionAddParameterWithDefault(
      kind, STR("l"), graftAttributeConstraintCreateArrayOf(ATTRIBUTE(Type)),
      STR("[]"));
  graftKindDefinitionAddDirective(kind, STR("C"), &nothing);
  graftKindDefinitionSetFormat(kind, format);
  return dialect;
}

static const char kinds[] =
    "#a = #t<\"k\"<{n = 0 : index}>>\n"
    "#b = #t<\"k\"<{n = -1 : index, a = \"s\", l = [i1, () -> i1]}>>\n"
    "#c = #t<\"k\"<{n = 2 : index, e = #t<flags a, b>, k = #a}>>\n"
    "#d = #t<\"k\"<{n = 3 : index, a = #c, k = #b, l = [tuple<>]}>>\n"
    "module attributes {t.a = #a, t.b = #b, t.c = #c, t.d = #d} {}";

typedef struct Printed {
  char data[1 << 20];
  size_t size;
} Printed;

static void append(MlirStringRef part, void *data) {
  Printed *printed = data;
  if (part.length != 0 && printed->size + part.length < sizeof printed->data) {
    memcpy(printed->data + printed->size, part.data, part.length);
    printed->size += part.length;
  }
}

static MlirStringRef print(MlirModule module, bool isGeneric, Printed *into) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  if (isGeneric)
    mlirOpPrintingFlagsPrintGenericOpForm(flags);
  into->size = 0;
  mlirOperationPrintWithFlags(mlirModuleGetOperation(module), flags, append,
                              into);
  mlirOpPrintingFlagsDestroy(flags);
  return mlirStringRefCreate(into->data, into->size);
}

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *data) {
  return mlirLogicalResultSuccess();
}

static bool succeeds(GraftError error) {
  graftErrorDestroy(error);
  return graftErrorIsNull(error);
}

/// A directive here prints nothing, so with one something may be lost.
static void use(MlirContext context, const char *text, bool mayLose) {
  static Printed custom, expected, actual;
  MlirModule original, again;
  if (!succeeds(graftModuleParse(context, mlirStringRefCreateFromCString(text),
                                 STR("fuzz"), &original)))
    abort();
  bool isSame = succeeds(graftModuleParse(
      context, print(original, false, &custom), STR("fuzz"), &again));
  if (isSame) {
    isSame = mlirStringRefEqual(print(original, true, &expected),
                                print(again, true, &actual));
    mlirModuleDestroy(again);
  }
  if (!isSame && !mayLose) {
    fprintf(stderr, "This does not read back:\n%.*s\n", (int)custom.size,
            custom.data);
    abort();
  }
  mlirModuleDestroy(original);
}

static void attempt(GraftDialect dialect, const char *text, bool mayLose) {
  if (succeeds(graftDialectVerify(dialect))) {
    MlirContext context = mlirContextCreateWithThreading(false);
    mlirContextAttachDiagnosticHandler(context, ignore, NULL, NULL);
    if (succeeds(graftDialectLoad(dialect, context)))
      use(context, text, mayLose);
    mlirContextDestroy(context);
  }
  graftDialectDestroy(dialect);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  MlirStringRef format = mlirStringRefCreate((const char *)data, size);
  bool hasDirective = false;
  for (size_t index = 0; index + 6 <= size; ++index)
    hasDirective |= memcmp(data + index, "custom", 6) == 0;
  attempt(defineOp(format), ops, hasDirective);
  attempt(defineKind(format), kinds, hasDirective);
  return 0;
}
