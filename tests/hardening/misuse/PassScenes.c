// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The callbacks that only a pass, a driver or the plugin loader reaches.

#include "Scenes.h"

DEFINE_VISIT(fold, GraftFold)
static void addFolder(GraftOpDefinition op) {
  graftDialectSetMaterializer(dialect, NULL);
  graftOpDefinitionSetFolder(op, MODEL(GraftFoldModel, .fold = fold));
}
static GraftError canonicalize(void) { return runPipeline("canonicalize"); }
const Scene folding = {addFolder, .trigger = canonicalize};

static GraftError convert(void *data, MlirOperation op, GraftAdaptor operands,
                          MlirRewriterBase rewriter, GraftConverter converter) {
  arrive(converter.ptr);
  return graftSuccess();
}
static GraftError applyConversion(void) {
  GraftConversion conversion = graftConversionCreate();
  graftConversionAddPattern(
      conversion, STR("t.op"), 1,
      MODEL(GraftConversionPatternModel, .rewrite = convert));
  GraftError error = graftConversionApplyPartial(conversion, own.module);
  graftConversionDestroy(conversion);
  return error;
}
const Scene converting = {.trigger = applyConversion};

static GraftError runPass(void *data, MlirOperation op,
                          MlirRewriterBase rewriter, GraftPassOptions options,
                          GraftVerdict verdict) {
  arrive(options.ptr);
  return graftSuccess();
}
static GraftError runOwnPass(void) {
  MlirStringRef name = newPassName();
  GraftPass pass =
      graftPassCreate(name, STR(""), MODEL(GraftPassModel, .run = runPass));
  graftPassAddOption(pass, STR("x"), STR(""), STR("default"));
  graftPassAddBoolOption(pass, STR("Bool"), STR(""), true);
  graftPassAddIntOption(pass, STR("Int"), STR(""), 1, 0, 1);
  graftPassAddFloatOption(pass, STR("Float"), STR(""), 1);
  CHECK_OK(graftPassRegister(pass));
  graftPassDestroy(pass);
  return runPipeline(name.data);
}
const Scene runningPass = {.trigger = runOwnPass};

extern bool (*visitPlugin)(void *plugin);
static GraftError loadPlugin(void) {
  visitPlugin = arrive;
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  CHECK_ERROR(graftPluginLoad(STR(LIBRARIES "/libmisuse-plugin.so"), registry),
              CallbackFailed, "visited");
  mlirDialectRegistryDestroy(registry);
  return graftSuccess();
}
const Scene definingPlugin = {.trigger = loadPlugin};

// Bufferization.

static GraftError bufferize(void *data, MlirOperation op,
                            GraftBufferizer bufferizer,
                            MlirRewriterBase rewriter, GraftValueList results,
                            GraftVerdict verdict) {
  // The pass may have replaced the operand by now.
  own.value = mlirOperationGetOperand(op, 0);
  arrive(bufferizer.ptr);
  withValue(results, own.buffer);
  return graftSuccess();
}
static GraftError listBuffers(void *data, MlirOperation op,
                              GraftBufferizer bufferizer,
                              MlirRewriterBase rewriter, GraftValueList results,
                              GraftVerdict verdict) {
  arrive(results.ptr);
  return graftSuccess();
}
static GraftError describeOperand(void *data, MlirOperation op,
                                  intptr_t operand, GraftBufferUse use) {
  arrive(use.ptr);
  return graftSuccess();
}
static void addBufferizer(GraftOpDefinition op) {
  graftOpDefinitionAddBufferizable(
      op, MODEL(GraftBufferizableModel, .bufferize = bufferize));
}
static void addBufferListing(GraftOpDefinition op) {
  graftOpDefinitionAddBufferizable(
      op, MODEL(GraftBufferizableModel, .bufferize = listBuffers));
}
static void addBufferUse(GraftOpDefinition op) {
  graftOpDefinitionAddBufferizable(
      op, MODEL(GraftBufferizableModel, .bufferize = bufferize,
                .describeOperand = describeOperand));
}
static GraftError runBufferization(void) {
  return runPipeline("one-shot-bufferize");
}
const Scene bufferizing = {addBufferizer, .trigger = runBufferization,
                           ON_TENSOR};
const Scene listingValues = {addBufferListing, .trigger = runBufferization,
                             ON_TENSOR};
const Scene usingBuffer = {addBufferUse, .trigger = runBufferization,
                           ON_TENSOR};

// Transform scripts.

static GraftError transform(void *data, MlirOperation op,
                            GraftTransformState state,
                            MlirRewriterBase rewriter, GraftVerdict verdict) {
  arrive(state.ptr);
  return graftSuccess();
}
static void addTransform(GraftOpDefinition op) {
  graftOpDefinitionAddVariadicOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddVariadicResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddTransform(op,
                                MODEL(GraftTransformModel, .apply = transform));
}
static GraftError interpret(void) {
  return runPipeline("transform-interpreter");
}
const Scene transforming = {
    addTransform, .isBare = true, .trigger = interpret,
    .text = "!ops = !transform.any_op\n"
            "!values = !transform.any_value\n"
            "!params = !transform.any_param\n"
            "module attributes {transform.with_named_sequence} {\n"
            "  %payload = arith.constant 7 : index\n"
            "  transform.named_sequence @__transform_main(\n"
            "      %root: !ops {transform.readonly}) {\n"
            "    %ops = transform.structured.match ops{[\"arith.constant\"]}\n"
            "        in %root : (!ops) -> !ops\n"
            "    %values = transform.get_result %ops[0] : (!ops) -> !values\n"
            "    %params = transform.param.constant 1 -> !params\n"
            "    %r:3 = \"t.op\"(%ops, %values, %params)\n"
            "        : (!ops, !values, !params) -> (!ops, !values, !params)\n"
            "    transform.yield\n"
            "  }\n"
            "}"};

DEFINE_VISIT(getForms, GraftAttributeList)
static void addForms(GraftOpDefinition op) {
  graftOpDefinitionAddFormGuarantee(
      op, MODEL(GraftFormGuaranteeModel, .getNormalForms = getForms));
}
const Scene listingForms = {addForms, .trigger = verifyModule};
const Scene besideForms = {addForms};
