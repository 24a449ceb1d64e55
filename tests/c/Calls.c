// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls.h"
#include "Partial.h"

/// `t.call` produces a status, and then forwards its results.
static GraftOpDefinition addCall(GraftCallModel *model) {
  GraftOpDefinition op = addOp("call");
  graftOpDefinitionAddOptionalAttribute(op, STR("callee"),
                                        ATTRIBUTE(SymbolRef));
  graftOpDefinitionAddVariadicResult(op, STR("results"), TYPE(Any));
  if (!model->getForwardedResults)
    model->getForwardedResults = afterFirst;
  graftOpDefinitionAddCall(op, model);
  return op;
}

static void addPlainCall(void) {
  graftOpDefinitionAddVariadicOperand(
      addCall(MODEL(GraftCallModel, .userData = NULL)), STR("arguments"),
      TYPE(Any));
  load();
}

static const char *program(const char *name) {
  return format("func.func private @g() -> i32 {\n%%c = arith.constant 7 : "
                "i32\nreturn %%c : i32\n}\n"
                "func.func @f() -> (i32, i32) {\n%%r:2 = \"%s\"() {callee = "
                "@g, note} : () -> (i32, i32) loc(\"here\")\n"
                "return %%r#0, %%r#1 : i32, i32\n}",
                name);
}

static void checkOptimised(const char *name, const char *pipeline) {
  MlirOperation module = parse(program(name));
  CHECK(run(module, pipeline));
  CHECK_HAS(print(module), "return %0#0, %c7_i32");
  CHECK_HAS(print(module), "note}");
  CHECK(mlirLocationIsAName(mlirOperationGetLocation(find(module, name))));
}

TEST(aDefinedCallComesBackWhole) {
  addPlainCall();
  checkOptimised("t.call", "sccp");
}

TEST(aCppCallTakesAModelOfItsResults) {
  loadCppDialect(context);
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddForwardedResults(
      graftExtensionAddOp(extension, STR("cpp.call")),
      MODEL(GraftCallModel, .getForwardedResults = afterFirst));
  CHECK_OK(graftExtensionApply(extension, context));
  CHECK_ERROR(graftExtensionApply(extension, context), AlreadyExists,
              "already has a model");
  graftExtensionDestroy(extension);
  checkOptimised("cpp.call", "sccp");
}

TEST(aPlainOpTakesACallModel) {
  loadCppDialect(context);
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddCall(
      graftExtensionAddOp(extension, STR("cpp.plain")),
      MODEL(GraftCallModel, .getForwardedResults = afterFirst));
  CHECK_OK(graftExtensionApply(extension, context));
  graftExtensionDestroy(extension);
  checkOptimised("cpp.plain", "sccp");
}

TEST(aHostWithItsOwnHandlerIsStoppedUntilItProtectsCalls) {
  addPlainCall();
  replaceActionHandler(context);
  CHECK_REJECTED(program("t.call"), "action handler is no longer mlir-graft's");
  CHECK_OK(graftContextProtectCallsManually(context));
  checkOptimised("t.call", "graft-protect-calls{pipeline=sccp,symbol-dce}");
}

static GraftError expectSplit(void *data, MlirOperation op,
                              MlirRewriterBase rewriter,
                              GraftPassOptions options, GraftVerdict verdict) {
  find(op, "graft.inner_call");
  graftVerdictReject(verdict, STR("gives up"));
  return graftSuccess();
}

TEST(aNamedPassSeesCallsSplitAndLeavesNoneEvenIfItFails) {
  addPlainCall();
  GraftPass pass = graftPassCreate(STR("look-through"), STR(""),
                                   MODEL(GraftPassModel, .run = expectSplit));
  CHECK_OK(graftPassRegister(pass));
  graftPassDestroy(pass);
  CHECK_OK(graftProtectCallsInPass(STR("look-through")));
  MlirOperation module = parse(program("t.call"));
  const char *before = print(module);
  CHECK(!run(module, "look-through"));
  CHECK_HAS(print(module), before);
}

TEST(anInternalOpCannotBeWritten) {
  addPlainCall();
  CHECK_REJECTED("\"graft.residual\"() : () -> ()",
                 "is internal to mlir-graft");
}

static GraftError declaredArguments(void *data, MlirOperation op,
                                    intptr_t *start, intptr_t *count) {
  return graftOperationGetRange(op, GraftPartOperand, STR("arguments"), start,
                                count);
}

static const char *const deadArgument =
    "func.func private @g(%%dead: i8, %%x: i32) -> i32 { return %%x : i32 }\n"
    "func.func @f(%%a: i8, %%x: i32, %%t: f32) -> i32 {\n"
    "%%r:2 = \"t.call\"(%%a, %%x, %%t) <{callee = @g, %s}> : (i8, i32, f32) -> "
    "(i1, i32)\nreturn %%r#1 : i32\n}";

TEST(segmentSizesFollowARemovedArgument) {
  GraftOpDefinition op =
      addCall(MODEL(GraftCallModel, .getForwardedOperands = declaredArguments));
  graftOpDefinitionAddVariadicOperand(op, STR("arguments"), TYPE(Any));
  graftOpDefinitionAddVariadicOperand(op, STR("tokens"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  load();
  CHECK_HAS(
      optimise(format(deadArgument, "operandSegmentSizes = array<i32: 2, 1>"),
               "remove-dead-values"),
      "array<i32: 1, 1>}> : (i32, f32)");
}

static GraftError countedArguments(void *data, MlirOperation op,
                                   intptr_t *start, intptr_t *count) {
  *count =
      mlirIntegerAttrGetValueInt(graftOperationGetAttribute(op, STR("count")));
  return graftSuccess();
}

static GraftError recount(void *data, MlirOperation op, intptr_t numOperands,
                          intptr_t numResults) {
  mlirOperationSetInherentAttributeByName(
      op, STR("count"),
      mlirIntegerAttrGet(mlirIntegerTypeGet(mlirOperationGetContext(op), 64),
                         numOperands));
  return graftSuccess();
}

static MlirOperation parseCounted(bool resizes) {
  GraftOpDefinition op =
      addCall(MODEL(GraftCallModel, .getForwardedOperands = countedArguments,
                    .resize = resizes ? recount : NULL));
  graftOpDefinitionAddVariadicOperand(op, STR("operands"), TYPE(Any));
  graftOpDefinitionAddAttribute(op, STR("count"), ATTRIBUTE(Integer));
  load();
  return parse(format(deadArgument, "count = 2"));
}

TEST(anOpThatCountsItsArgumentsIsResized) {
  MlirOperation module = parseCounted(true);
  CHECK(run(module, "remove-dead-values"));
  CHECK_HAS(print(module), "count = 1 : i64}> : (i32, f32)");
}

TEST(withoutResizingItFailsAndLeavesNoInternalOp) {
  MlirOperation module = parseCounted(false);
  CHECK(!run(module, "remove-dead-values"));
  CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed,
              "needs a 'resize'");
  CHECK_LACKS(print(module), "graft.");
}

static GraftError calleeIsFirst(void *data, MlirOperation op,
                                GraftCallee callee) {
  graftCalleeSetOperand(callee, 0);
  return graftSuccess();
}

static GraftError getLambdaSignature(void *data, MlirOperation op,
                                     GraftTypeList inputs,
                                     GraftTypeList results) {
  MlirType i32 = mlirIntegerTypeGet(mlirOperationGetContext(op), 32);
  graftTypeListAppend(inputs, i32);
  graftTypeListAppend(results, i32);
  return graftSuccess();
}

static GraftError succeed(void *data, MlirOperation op,
                          MlirRewriterBase builder, GraftValueList returned,
                          GraftValueList produced) {
  MlirValue status;
  TRY(graftBuildConstant(builder, mlirOperationGetLocation(op),
                         mlirBoolAttrGet(mlirOperationGetContext(op), true),
                         &status));
  graftValueListAppend(produced, status);
  return graftSuccess();
}

TEST(anIndirectCallOfALambdaIsInlined) {
  graftOpDefinitionAddVariadicOperand(
      addCall(MODEL(GraftCallModel, .locateCallee = calleeIsFirst,
                    .expand = succeed)),
      STR("operands"), TYPE(Any));
  GraftOpDefinition lambda = addOp("lambda");
  graftOpDefinitionAddRegion(lambda, STR("body"));
  graftOpDefinitionAddResult(lambda, STR("closure"), TYPE(None));
  graftOpDefinitionAddPure(lambda);
  graftOpDefinitionAddCallable(
      lambda, MODEL(GraftCallableModel, .getSignature = getLambdaSignature));
  GraftOpDefinition yield = addOp("yield");
  graftOpDefinitionAddOperand(yield, STR("value"), INTEGER(32));
  graftOpDefinitionAddTrait(yield, GraftTraitTerminator);
  graftOpDefinitionAddTrait(yield, GraftTraitReturnLike);
  graftDialectAddInliner(dialect, NULL);
  load();
  const char *after =
      optimise("func.func @f(%x: i32) -> (i1, i32) {\n"
               "%l = \"t.lambda\"() ({\n^a(%y: i32):\n%0 = arith.muli %y, %y : "
               "i32\n\"t.yield\"(%0) : (i32) -> ()\n}) : () -> none\n"
               "%r:2 = \"t.call\"(%l, %x) : (none, i32) -> (i1, i32)\nreturn "
               "%r#0, %r#1 : i1, i32\n}",
               "inline,canonicalize");
  CHECK_LACKS(after, "\"t.");
  CHECK_HAS(after, "return %true, %0");
}

TEST(aFunctionHasItsSyntaxVisibilityAndArgumentAttributes) {
  GraftOpDefinition op = addOp("func");
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddFunction(op, NULL);
  graftOpDefinitionSetFunctionSyntax(op);
  load();
  MlirOperation function =
      find(parse("t.func private @f(i32, i8 {t.old}) -> f32"), "t.func");
  CHECK_OK(graftOperationSetArgumentAttribute(function, 0, STR("t.new"),
                                              parseAttribute("1")));
  CHECK_OK(graftOperationSetArgumentAttribute(function, 1, STR("t.old"),
                                              mlirAttributeGetNull()));
  CHECK_OK(graftOperationSetVisibility(function, GraftVisibilityNested));
  CHECK_HAS(print(function),
            "t.func nested @f(i32 {t.new = 1 : i64}, i8) -> f32");
  CHECK_ERROR(graftOperationSetResultAttribute(function, 1, STR("t.a"),
                                               parseAttribute("1")),
              InvalidArgument, "invalid result index 1");
  CHECK_REJECTED("t.func @f()",
                 "symbol declaration cannot have public visibility");
}
