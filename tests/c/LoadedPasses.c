// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Owned.h"

#include <stdlib.h>

static const char *const source = "func.func @f() { return }";
static const GraftRunOptions plainly = {NULL};

typedef struct Signer {
  const char *name;
  int numDestroyed;
} Signer;

static GraftError sign(void *data, MlirOperation op, MlirRewriterBase rewriter,
                       GraftPassOptions options, GraftVerdict verdict) {
  MlirContext own = mlirOperationGetContext(op);
  return graftRewriterSetAttribute(
      rewriter, op, ref(((Signer *)data)->name),
      mlirStringAttrGet(own, graftPassOptionsGet(options, STR("as"))));
}

static void countDestruction(void *data) { ++((Signer *)data)->numDestroyed; }

static GraftPass signing(const char *argument, Signer *signer) {
  GraftPass pass =
      graftPassCreate(ref(argument), STR(""),
                      MODEL(GraftPassModel, .userData = signer,
                            .destroy = countDestruction, .run = sign));
  graftPassAddOption(pass, STR("as"), STR(""), STR("nobody"));
  graftPassAddBoolOption(pass, STR("fast"), STR(""), false);
  return pass;
}

static void loadSigning(const char *argument, Signer *signer) {
  GraftPass pass = signing(argument, signer);
  CHECK_OK(graftPassLoad(pass, context));
  CHECK_OK(graftPassLoad(pass, context));
  graftPassDestroy(pass);
}

static GraftPipeline pipelineOf(const char *text) {
  GraftPipeline pipeline = NEW(Pipeline);
  CHECK_OK(graftPipelineAddText(pipeline, ref(text)));
  return pipeline;
}

TEST(eachContextRunsItsOwnPassOfAName) {
  static Signer first = {"x.first"};
  static Signer second = {"x.second"};
  loadSigning("test-sign", &first);
  MlirOperation one = parse(source);
  startOver();
  loadSigning("test-sign", &second);
  MlirOperation two = parse(source);

  GraftPipeline pipeline = pipelineOf("test-sign{as=me}");
  CHECK_OK(graftPipelineRun(pipeline, one, plainly));
  CHECK_HAS(print(one), "module attributes {x.first = \"me\"}");
  // MLIR's own parser knows no context.
  CHECK(run(two, "func.func(test-sign{fast as=you})"));
  CHECK_HAS(print(two), "@f() attributes {x.second = \"you\"}");
  CHECK_LACKS(print(two), "x.first");

  startOver();
  MlirOperation three = parse(source);
  CHECK_ERROR(graftPipelineRun(pipeline, three, plainly), InvalidArgument,
              "this context has no pass 'test-sign'");
  CHECK(!run(three, "test-sign"));
  CHECK_HAS(takeDiagnostics(), "has no pass 'test-sign'");
  CHECK_LACKS(print(three), "x.");
}

TEST(aPassThatAnotherPassNamesIsTheContexts) {
  static Signer signer = {"x.signed"};
  loadSigning("test-inner", &signer);
  const char *calls = "func.func @f() { call @g() : () -> () return }\n"
                      "func.func @g() { return }\n"
                      "func.func @h() { return }\n";
  static const char *const pipelines[] = {
      "inline{default-pipeline=test-inner}",
      "inline{op-pipelines=func.func(test-inner)}",
      "func.func(composite-fixed-point-pass{pipeline=test-inner})",
      "any(test-inner)"};
  for (size_t index = 0; index < COUNT_OF(pipelines); ++index) {
    MlirOperation module = parse(calls);
    CHECK_OK(graftPipelineRun(pipelineOf(pipelines[index]), module, plainly));
    CHECK(countOf(print(module), "x.signed") == 3);
  }
}

TEST(aLoadedPassKeepsItsOptionsAnchorAndDependencies) {
  static Signer signer = {"x.signed"};
  GraftPass pass = keepPass(signing("test-anchored", &signer));
  graftPassSetAnchor(pass, STR("func.func"));
  graftPassAddDependency(pass, STR("complex"));
  CHECK_OK(graftPassLoad(pass, context));
  CHECK(mlirContextIsRegisteredOperation(context, STR("complex.add")));

  const char *text = "";
  CHECK_OK(graftPipelinePrint(
      pipelineOf(
          "any(test-anchored{fast as=a}),test-anchored{fast},test-anchored"),
      keepText, (void *)&text));
  CHECK_HAS(
      text,
      "any(test-anchored{fast as=a}),test-anchored{fast=true},test-anchored");

  MlirOperation module = parse("module @m {} func.func @f() { return }");
  CHECK(run(module, "any(test-anchored)"));
  CHECK(countOf(print(module), "x.signed") == 1);
  CHECK(!run(module, "test-anchored"));
  CHECK_HAS(takeDiagnostics(), "on an unsupported operation");
  CHECK(!run(module, "func.func(test-anchored{fast=2})"));
  CHECK_ERROR(graftContextTakeFailure(context), InvalidArgument,
              "true or false");
  CHECK_ERROR(graftPipelineRun(pipelineOf("func.func(test-anchored{fast=2})"),
                               module, plainly),
              InvalidArgument, "true or false");
}

TEST(aNameIsEitherOfContextsOrOfTheProcess) {
  static Signer signer = {"x.signed"};
  CHECK_ERROR(graftPassLoad(keepPass(signing("cse", &signer)), context),
              AlreadyExists, "has that name");
  CHECK_ERROR(graftPassLoad(keepPass(signing("verify-each", &signer)), context),
              AlreadyExists, "has that name");

  static Signer own = {"x.own"};
  MlirContext other = createContext();
  GraftPass loaded = signing("test-claimed", &own);
  CHECK_OK(graftPassLoad(loaded, other));
  graftPassDestroy(loaded);
  GraftPass rival = keepPass(signing("test-claimed", &signer));
  CHECK_ERROR(graftPassLoad(rival, other), AlreadyExists, "has that name");
  CHECK_ERROR(graftPassRegister(rival), AlreadyExists, "has that name");
  CHECK(own.numDestroyed == 0);
  mlirContextDestroy(other);
  CHECK(own.numDestroyed == 1);

  CHECK_OK(graftPassRegister(rival));
  CHECK_OK(graftPassLoad(rival, context));
  CHECK_ERROR(
      graftPassLoad(keepPass(signing("test-claimed", &signer)), context),
      AlreadyExists, "has that name");
  CHECK_HAS(optimise(source, "test-claimed"), "x.signed");
}
