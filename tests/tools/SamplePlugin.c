// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A plugin with a dialect, a pass, and a model for an op from `--irdl-file`.

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-graft/Graft.h"

#define STR GRAFT_STR

#ifdef PRETEND_MLIR_MAJOR
#undef LLVM_VERSION_MAJOR
#define LLVM_VERSION_MAJOR PRETEND_MLIR_MAJOR
#endif

static GraftError mark(void *data, MlirOperation op, MlirRewriterBase rewriter,
                       GraftPassOptions options, GraftVerdict verdict) {
  return graftRewriterSetAttribute(
      rewriter, op, STR("sample.marked"),
      mlirUnitAttrGet(mlirOperationGetContext(op)));
}

static GraftError parseNothing(void *data, GraftParser parser) {
  return graftSuccess();
}

static GraftError failToPrint(void *data, GraftPrinter printer) {
  return graftErrorCreate(STR("out of ink"));
}

static GraftError define(GraftPlugin plugin) {
  GraftDialect sample = graftDialectCreate(STR("sample"));
  graftOpDefinitionSetFormat(graftDialectAddOp(sample, STR("op")),
                             STR("attr-dict"));
  GraftSyntaxModel syntax = {
      .structSize = sizeof syntax, .parse = parseNothing, .print = failToPrint};
  graftOpDefinitionSetSyntax(graftDialectAddOp(sample, STR("unprintable")),
                             &syntax);
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddPure(graftExtensionAddOp(extension, STR("loaded.op")));
  GraftPassModel model = {.structSize = sizeof model, .run = mark};
  GraftPass pass =
      graftPassCreate(STR("sample-mark"), STR("Marks its op"), &model);

  GraftError error = graftPluginAddDialect(plugin, sample);
  if (graftErrorIsNull(error))
    error = graftPluginAddExtension(plugin, extension);
  if (graftErrorIsNull(error))
    error = graftPluginAddPass(plugin, pass);
  graftPassDestroy(pass);
  graftExtensionDestroy(extension);
  graftDialectDestroy(sample);
  return error;
}

GRAFT_PLUGIN("sample", define)
