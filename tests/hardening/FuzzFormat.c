// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A libFuzzer target for the format compiler. An accepted format also prints an
// op, and parses what it printed.

#include "mlir-c/Diagnostics.h"
#include "mlir-graft/Graft.h"

#include <string.h>

#define STR GRAFT_STR

static GraftError parseNothing(void *data, GraftParser parser) {
  return graftSuccess();
}

static GraftError printNothing(void *data, GraftPrinter printer) {
  return graftSuccess();
}

static GraftDialect define(MlirStringRef format) {
  GraftDialect dialect = graftDialectCreate(STR("t"));
  GraftOpDefinition op = graftDialectAddOp(dialect, STR("op"));
  graftOpDefinitionAddVariadicOperand(
      op, STR("v"), graftTypeConstraintCreate(GraftTypeIndex));
  graftOpDefinitionAddOptionalResult(op, STR("r"),
                                     graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddOptionalAttribute(
      op, STR("u"), graftAttributeConstraintCreate(GraftAttributeUnit));
  graftOpDefinitionAddOptionalAttribute(
      op, STR("a"), graftAttributeConstraintCreate(GraftAttributeAny));
  graftOpDefinitionAddAttributeWithDefault(
      op, STR("d"), graftAttributeConstraintCreate(GraftAttributeBool),
      STR("true"));
  graftOpDefinitionAddRegion(op, STR("b"));
  GraftSyntaxModel model = {
      .structSize = sizeof model, .parse = parseNothing, .print = printNothing};
  graftOpDefinitionAddDirective(op, STR("C"), &model);
  graftOpDefinitionSetFormat(op, format);
  return dialect;
}

typedef struct Printed {
  char data[1 << 17];
  size_t size;
} Printed;

static void append(MlirStringRef part, void *data) {
  Printed *printed = data;
  if (part.length != 0 && printed->size + part.length < sizeof printed->data) {
    memcpy(printed->data + printed->size, part.data, part.length);
    printed->size += part.length;
  }
}

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *data) {
  return mlirLogicalResultSuccess();
}

static void use(GraftDialect dialect) {
  MlirContext context = mlirContextCreateWithThreading(false);
  mlirContextAttachDiagnosticHandler(context, ignore, NULL, NULL);
  graftErrorDestroy(graftDialectLoad(dialect, context));
  static Printed printed;
  MlirStringRef text =
      STR("%0 = \"t.op\"() ({}) : () -> index\n\"t.op\"(%0, %0) <{u, a = 1, d "
          "= false}> ({}) : (index, index) -> ()");
  for (int round = 0; round < 2; ++round) {
    MlirModule module;
    graftErrorDestroy(graftModuleParse(context, text, STR("fuzz"), &module));
    if (mlirModuleIsNull(module))
      break;
    printed.size = 0;
    mlirOperationPrint(mlirModuleGetOperation(module), append, &printed);
    mlirModuleDestroy(module);
    text = mlirStringRefCreate(printed.data, printed.size);
  }
  mlirContextDestroy(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  GraftDialect dialect = define(mlirStringRefCreate((const char *)data, size));
  GraftError error = graftDialectVerify(dialect);
  if (graftErrorIsNull(error))
    use(dialect);
  graftErrorDestroy(error);
  graftDialectDestroy(dialect);
  return 0;
}
