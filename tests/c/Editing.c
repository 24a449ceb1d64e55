// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Editing.h"

#include <stdlib.h>
#include <string.h>

void checkCode(GraftError error, GraftErrorCode code, const char *label,
               const char *file, int line) {
  if (graftErrorGetCode(error) != code)
    checkThat(false,
              format("%s: expected code %d, but got code %d", label, code,
                     graftErrorGetCode(error)),
              graftErrorGetMessage(error).data, file, line);
  graftErrorDestroy(error);
}

void checkSame(const char *text, const char *expected, const char *file,
               int line) {
  if (strcmp(text, expected) != 0)
    checkThat(false, format("expected\n%s\nbut got", expected), text, file,
              line);
}

GraftErrorCode codeOf(GraftError error) {
  GraftErrorCode code = graftErrorGetCode(error);
  graftErrorDestroy(error);
  return code;
}

void loadStock(const char *dialectName) {
  CHECK(mlirContextGetOrLoadDialect(context, ref(dialectName)).ptr);
}

MlirLocation nowhere(void) { return mlirLocationUnknownGet(context); }

MlirValue resultOf(MlirOperation op) { return mlirOperationGetResult(op, 0); }

MlirBlock bodyOf(MlirOperation op) {
  return mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
}

MlirOperation findSymbol(MlirOperation module, const char *name) {
  MlirOperation found = graftSymbolTablesLookup(
      (GraftSymbolTables){NULL}, mlirBlockGetFirstOperation(bodyOf(module)),
      mlirFlatSymbolRefAttrGet(context, ref(name)));
  CHECK(found.ptr);
  return found;
}

GraftError build(MlirRewriterBase builder, MlirOperation *op, Recipe recipe) {
  GraftOpState state = graftOpStateCreate(ref(recipe.name), nowhere());
  for (size_t index = 0; index < COUNT_OF(recipe.operands); ++index)
    if (recipe.operands[index].ptr)
      graftOpStateAddOperand(state, recipe.operands[index]);
  if (recipe.type)
    graftOpStateAddResult(state, parseType(recipe.type));
  if (recipe.attribute)
    graftOpStateSetAttribute(state, ref(recipe.attribute),
                             parseAttribute(recipe.value));
  graftOpStateAddRegions(state, recipe.numRegions);
  return graftOpStateBuild(state, builder, op);
}

GraftError setAttribute(MlirRewriterBase rewriter, MlirOperation op,
                        const char *name, const char *value) {
  return graftRewriterSetAttribute(rewriter, op, ref(name),
                                   value ? parseAttribute(value)
                                         : (MlirAttribute){NULL});
}

GraftError appendBlock(MlirRewriterBase rewriter, MlirRegion region) {
  GraftTypeList none = graftTypeListCreate();
  GraftError error =
      graftRewriterAppendBlock(rewriter, region, none, nowhere(), NULL);
  graftTypeListDestroy(none);
  return error;
}

GraftError inlineBlock(MlirRewriterBase rewriter, MlirBlock block,
                       MlirValue value) {
  GraftValueList values = graftValueListCreate();
  for (intptr_t index = 0; block.ptr && index < mlirBlockGetNumArguments(block);
       ++index)
    graftValueListAppend(values, value);
  GraftError error = graftRewriterInlineBlock(rewriter, block, values);
  graftValueListDestroy(values);
  return error;
}

GraftError applyPattern(MlirOperation op, const char *root, Rewrite rewrite) {
  GraftPatternSet set = graftPatternSetCreate();
  if (rewrite)
    graftPatternSetAdd(set, ref(root), 1,
                       MODEL(GraftPatternModel, .rewrite = rewrite));
  bool converged = false;
  GraftError error = graftPatternSetApplyGreedily(set, op, &converged);
  graftPatternSetDestroy(set);
  CHECK(converged || error.ptr);
  return error;
}

static GraftError convert(void *rewrite, MlirOperation op,
                          GraftAdaptor operands, MlirRewriterBase rewriter,
                          GraftConverter converter) {
  return (*(Rewrite *)rewrite)(NULL, op, rewriter);
}

GraftError applyConversion(MlirOperation op, const char *root,
                           Rewrite rewrite) {
  GraftConversion conversion = graftConversionCreate();
  graftConversionSetLegality(conversion, STR(""), GraftLegal);
  if (rewrite) {
    graftConversionSetLegality(conversion, ref(root), GraftIllegal);
    graftConversionAddPattern(conversion, ref(root), 1,
                              MODEL(GraftConversionPatternModel,
                                    .userData = (void *)&rewrite,
                                    .rewrite = convert));
  }
  GraftError error = graftConversionApplyPartial(conversion, op);
  graftConversionDestroy(conversion);
  return error;
}

GraftError runPasses(MlirOperation op, const char *pipeline) {
  MlirPassManager manager = mlirPassManagerCreate(mlirOperationGetContext(op));
  GraftError error = graftPassManagerAddPipeline(
      mlirPassManagerGetAsOpPassManager(manager), ref(pipeline));
  if (!error.ptr)
    error = graftPassManagerRun(manager, op);
  mlirPassManagerDestroy(manager);
  return error;
}

static GraftError runPass(void *rewrite, MlirOperation op,
                          MlirRewriterBase rewriter, GraftPassOptions options,
                          GraftVerdict verdict) {
  return (*(Rewrite *)rewrite)(NULL, op, rewriter);
}

GraftError registerPass(const char *name, Rewrite rewrite) {
  Rewrite *held = (Rewrite *)malloc(sizeof *held);
  if (!held)
    abort();
  *held = rewrite;
  GraftPass pass =
      graftPassCreate(ref(name), STR(""),
                      MODEL(GraftPassModel, .userData = (void *)held,
                            .destroy = free, .run = runPass));
  GraftError error = graftPassRegister(pass);
  graftPassDestroy(pass);
  return error;
}

unsigned draw(uint64_t *seed, size_t limit) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (unsigned)((*seed >> 33) % limit);
}
