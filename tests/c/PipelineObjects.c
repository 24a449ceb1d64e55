// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Owned.h"

#include <stdio.h>

static const char *const source = "func.func @f(%x: i32) -> i32 {\n"
                                  "  %a = arith.addi %x, %x : i32\n"
                                  "  %b = arith.addi %x, %x : i32\n"
                                  "  %c = arith.muli %a, %b : i32\n"
                                  "  return %c : i32\n"
                                  "}\n"
                                  "func.func @g() { return }\n";

static const GraftRunOptions plainly = {NULL};

static GraftPipeline pipelineOf(const char *text) {
  GraftPipeline pipeline = NEW(Pipeline);
  CHECK_OK(graftPipelineAddText(pipeline, ref(text)));
  return pipeline;
}

#define PASS(name, ...)                                                        \
  keepPass(                                                                    \
      graftPassCreate(STR(name), STR(""), MODEL(GraftPassModel, __VA_ARGS__)))

static GraftError stamp(void *data, MlirOperation op, MlirRewriterBase rewriter,
                        GraftPassOptions options, GraftVerdict verdict) {
  char text[64];
  // The first mistake is reported, and C evaluates arguments in any order.
  int width = (int)graftPassOptionsGetInt(options, STR("width"));
  snprintf(text, sizeof text, "%d %d %g %d",
           graftPassOptionsGetBool(options, STR("fast")), width,
           graftPassOptionsGetFloat(options, STR("ratio")),
           (int)graftPassOptionsGetInt(options, STR("mode")));
  return graftRewriterSetAttribute(rewriter, op, STR("x.stamp"),
                                   mlirStringAttrGet(context, ref(text)));
}

static GraftPass stamping(void) {
  GraftPass pass = PASS("cse", .run = stamp);
  graftPassAddBoolOption(pass, STR("fast"), STR(""), false);
  graftPassAddIntOption(pass, STR("width"), STR(""), 8, -1, 64);
  graftPassAddFloatOption(pass, STR("ratio"), STR(""), 0.1);
  graftPassAddChoiceOption(pass, STR("mode"), STR(""), 2,
                           (MlirStringRef[]){STR("wrap"), STR("trap")}, 0);
  return pass;
}

TEST(typedOptionsAreCheckedWhenAPassIsAdded) {
  GraftPipeline pipeline = NEW(Pipeline);
  GraftPass pass = stamping();
  static const char *const wrong[][2] = {
      {"fast=maybe", "true or false"},
      {"width=65", "from -1 to 64, not '65'"},
      {"width=8x", "not '8x'"},
      {"ratio=nan", "a finite number"},
      {"mode=warp", "one of wrap, trap"},
      {"depth=1", "no such option depth"}};
  for (size_t index = 0; index < COUNT_OF(wrong); ++index)
    CHECK_ERROR(graftPipelineAddPass(pipeline, pass, ref(wrong[index][0])),
                InvalidArgument, wrong[index][1]);
  CHECK_OK(graftPipelineAddPass(pipeline, pass, STR("")));
  graftPassSetAnchor(pass, STR("func.func"));
  CHECK_OK(graftPipelineAddPass(pipeline, pass,
                                STR("fast width=-1 ratio=2e3 mode=trap")));
  MlirOperation module = parse(source);
  CHECK_OK(graftPipelineRun(pipeline, module, plainly));
  CHECK_HAS(print(module), "module attributes {x.stamp = \"0 8 0.1 0\"}");
  CHECK(countOf(print(module), "\"1 -1 2000 1\"") == 2);
  // It only has the name of the stock pass.
  CHECK(countOf(print(module), "arith.addi") == 2);

  graftPassAddIntOption(pass, STR("low"), STR(""), 0, 1, 2);
  CHECK_ERROR(graftPipelineAddPass(pipeline, pass, STR("")), InvalidDefinition,
              "as its default");
}

TEST(typedOptionsAreCheckedInText) {
  GraftPass pass = PASS("test-typed", .run = stamp);
  graftPassAddBoolOption(pass, STR("fast"), STR(""), false);
  graftPassAddOption(pass, STR("width"), STR(""), STR("1"));
  CHECK_OK(graftPassRegister(pass));
  CHECK_ERROR(graftPipelineAddText(NEW(Pipeline), STR("test-typed{fast=2}")),
              InvalidArgument, "true or false");
  CHECK_ERROR(
      graftPipelineRun(pipelineOf("test-typed{fast}"), parse(source), plainly),
      CallbackFailed, "'width' is not an integer");
}

TEST(aPipelineDoesWhatItsTextDoes) {
  GraftPipeline pipeline = pipelineOf("symbol-dce");
  CHECK_OK(
      graftPipelineAddNested(pipeline, STR("func.func"), pipelineOf("cse")));
  CHECK_OK(graftPipelineAddPipeline(pipeline, pipeline));
  CHECK_ERROR(graftPipelineAddText(pipeline, STR("cse,nonsense")),
              InvalidArgument, "nonsense");
  const char *text = "";
  CHECK_OK(graftPipelinePrint(pipeline, keepText, (void *)&text));
  CHECK_SAME(text, "symbol-dce,func.func(cse),symbol-dce,func.func(cse)");
  for (int round = 0; round < 2; ++round) {
    MlirOperation module = parse(source);
    CHECK_OK(graftPipelineRun(pipeline, module, plainly));
    CHECK_SAME(print(module), optimise(source, text));
    startOver();
  }
}

static GraftError rejectG(void *data, MlirOperation op,
                          MlirRewriterBase rewriter, GraftPassOptions options,
                          GraftVerdict verdict) {
  MlirStringRef name;
  TRY(graftOperationGetSymbolName(op, &name));
  if (mlirStringRefEqual(name, STR("g")))
    graftVerdictReject(verdict, STR("is g"));
  return graftSuccess();
}

static const char *events;

static GraftError noteEvent(void *data, GraftPassEvent event,
                            MlirOperation op) {
  MlirStringRef pass = graftPassEventGetPass(event);
  events = format("%s%c%.*s%s ", events,
                  graftPassEventGetNanoseconds(event) == 0 ? '+' : '-',
                  (int)pass.length, pass.data,
                  graftPassEventHasFailed(event) ? "!" : "");
  return graftSuccess();
}

static GraftRunOptions observed(void) {
  events = "";
  GraftRunOptions options = NEW(RunOptions);
  graftRunOptionsAddObserver(options, MODEL(GraftPassObserverModel,
                                            .beforePass = noteEvent,
                                            .afterPass = noteEvent));
  return options;
}

static GraftError appendBytes(void *place, const void *bytes, intptr_t size) {
  const char **text = (const char **)place;
  *text = format("%s%.*s", *text, (int)size, (const char *)bytes);
  return graftSuccess();
}

#define STREAM(text)                                                           \
  MODEL(GraftStreamModel, .userData = (void *)&(text), .write = appendBytes)

TEST(anErrorNamesItsPass) {
  mlirContextEnableMultithreading(context, false);
  GraftPipeline pipeline = pipelineOf("cse");
  GraftPass pass = PASS("no-g", .run = rejectG);
  graftPassSetAnchor(pass, STR("func.func"));
  CHECK_OK(graftPipelineAddPass(pipeline, pass, STR("")));
  GraftRunOptions options = observed();
  const char *failures = "";
  const char *changes = "";
  graftRunOptionsAddDump(options, GraftDumpAfterFailure, STR(""),
                         STREAM(failures));
  graftRunOptionsAddDump(options, GraftDumpAfterChange, STR("cse"),
                         STREAM(changes));
  GraftError error = graftPipelineRun(pipeline, parse(source), options);
  CHECK_SAME(graftErrorGetPass(error).data, "no-g");
  CHECK_ERROR(error, InvalidIR, "pass 'no-g' on 'func.func' @g failed");
  CHECK_SAME(events, "+cse -cse +no-g -no-g +no-g -no-g! ");
  CHECK_HAS(failures, "IR Dump After Failed no-g ('func.func' @g)");
  CHECK_LACKS(failures, "@f");
  CHECK_SAME(print(parse(changes)), optimise(source, "cse"));
}

static GraftError editInObserver(void *data, GraftPassEvent event,
                                 MlirOperation op) {
  return graftRewriterEraseOp(rewriterIn(op, (MlirOperation){NULL}),
                              find(op, "func.return"));
}

TEST(anObserverOnlyReads) {
  GraftRunOptions options = NEW(RunOptions);
  graftRunOptionsAddObserver(
      options, MODEL(GraftPassObserverModel, .afterPass = editInObserver));
  CHECK_ERROR(graftPipelineRun(pipelineOf("cse"), parse(source), options),
              CallbackFailed, "while an observer is reading");
}

static GraftCancellation cancellation;
static int numRewrites;

static GraftError rewriteForEver(void *data, MlirOperation op,
                                 MlirRewriterBase rewriter) {
  if (++numRewrites == 100)
    graftCancellationCancel(cancellation);
  return graftRewriterSetOperand(rewriter, op, 0,
                                 mlirOperationGetOperand(op, 0));
}

static GraftError applyForEver(void *data, MlirOperation op,
                               MlirRewriterBase rewriter,
                               GraftPassOptions options, GraftVerdict verdict) {
  return applyPattern(op, "arith.muli", rewriteForEver);
}

static GraftError waitForEver(void *data, MlirOperation op,
                              MlirRewriterBase rewriter,
                              GraftPassOptions options, GraftVerdict verdict) {
  for (;;)
    TRY(graftCheckInterruption());
}

TEST(aRunStopsAtACallbackAndBeforeAPass) {
  cancellation = NEW(Cancellation);
  numRewrites = 0;
  GraftPipeline pipeline = NEW(Pipeline);
  CHECK_OK(graftPipelineAddPass(pipeline, PASS("endless", .run = applyForEver),
                                STR("")));
  CHECK_OK(graftPipelineAddText(pipeline, STR("cse")));
  GraftRunOptions options = observed();
  graftRunOptionsSetCancellation(options, cancellation);
  MlirOperation module = parse(source);
  const char *before = print(module);
  CHECK_ERROR(graftPipelineRun(pipeline, module, options), Cancelled,
              "pass 'endless'");
  CHECK(numRewrites == 100);
  CHECK_ERROR(graftPipelineRun(pipelineOf("func.func(cse)"), module, options),
              Cancelled, "");
  CHECK_ERROR(graftPipelineRun(pipelineOf("cse"), module, options), Cancelled,
              "");
  CHECK_SAME(events, "+endless -endless! ");
  CHECK_SAME(print(module), before);
  CHECK_SAME(takeDiagnostics(), "");
  CHECK_OK(graftCheckInterruption());
  CHECK_OK(graftPipelineRun(pipelineOf("cse"), module, plainly));
}

TEST(aDeadlineReachesEveryWorker) {
  GraftPass pass = PASS("waiting", .run = waitForEver);
  graftPassSetAnchor(pass, STR("func.func"));
  GraftPipeline pipeline = NEW(Pipeline);
  CHECK_OK(graftPipelineAddPass(pipeline, pass, STR("")));
  GraftRunOptions options = NEW(RunOptions);
  graftRunOptionsSetTimeout(options, 20000000);
  CHECK_ERROR(graftPipelineRun(pipeline, parse(source), options), TimedOut,
              "out of time");
  graftRunOptionsSetTimeout(options, INT64_MAX);
  CHECK_OK(graftPipelineRun(pipelineOf("cse"), parse(source), options));
}

TEST(stockMlirOptRunsAReproducer) {
  const char *path = scratchPath("failure.mlir");
  remove(path);
  GraftRunOptions options = NEW(RunOptions);
  graftRunOptionsSetReproducer(options, ref(path));
  MlirOperation module =
      parse(format("%s\n%s", source,
                   "func.func @h(%t: tensor<4xi32>) -> tensor<4xi32> {\n"
                   "  %0 = arith.addi %t, %t : tensor<4xi32>\n  return %0 : "
                   "tensor<4xi32>\n}"));
  CHECK_OK(graftPipelineRun(pipelineOf("cse"), module, options));
  GraftPipeline failing = pipelineOf("cse,one-shot-bufferize");
  CHECK_ERROR(graftPipelineRun(failing, module, options), InvalidIR,
              "one-shot-bufferize");
  CHECK_HAS(takeDiagnostics(), "op was not bufferized");
  CHECK_ERROR(graftPipelineRun(failing, parse(source), options), InputOutput,
              "File exists");
  CHECK_HAS(
      outputOf(format("! " LLVM_BIN "/mlir-opt --run-reproducer %s", path)),
      "op was not bufferized");
}
