// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeArguments.h"

static void releaseModule(void *object) {
  mlirOperationDestroy((MlirOperation){object});
}

MlirOperation newEmptyModule(Handles handles) {
  MlirModule module = mlirModuleCreateEmpty(handles.location);
  return (MlirOperation){
      keep(mlirModuleGetOperation(module).ptr, releaseModule, NULL)};
}

MlirBlock bodyOf(MlirOperation op) {
  return mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
}

static void releaseRewriter(void *object) {
  graftRewriterDestroy((MlirRewriterBase){object});
}

MlirRewriterBase newRewriterElsewhere(Handles handles) {
  MlirOperation module = newEmptyModule(handles);
  MlirRewriterBase rewriter = graftRewriterCreate(module);
  mlirRewriterBaseSetInsertionPointToEnd(rewriter, bodyOf(module));
  keep(rewriter.ptr, releaseRewriter, NULL);
  return rewriter;
}

static void (*releaseInPlace)(void *);

static void releasePlace(void *place) { releaseInPlace(*(void **)place); }

void *newPlace(void (*release)(void *)) {
  static void *place;
  place = NULL;
  releaseInPlace = release;
  return keep((void *)&place, releasePlace, NULL);
}

GraftError judgeGraftRunOptions(void *object) {
  GraftPipeline nothing = graftPipelineCreate();
  GraftError error =
      graftPipelineRun(nothing, own.module, (GraftRunOptions){object});
  graftPipelineDestroy(nothing);
  // The callbacks of `newModel` fail if they are called.
  if (graftErrorGetCode(error) != GraftErrorCallbackFailed)
    return error;
  graftErrorDestroy(error);
  return graftSuccess();
}

GraftError judgeGraftJitOptions(void *object) {
  MlirModule module = mlirModuleCreateEmpty(own.location);
  GraftJit jit;
  GraftError error = graftJitCreate(mlirModuleGetOperation(module),
                                    (GraftJitOptions){object}, &jit);
  graftJitDestroy(jit);
  mlirModuleDestroy(module);
  return error;
}

GraftError judgeGraftNativeValues(void *object) {
  GraftNativeValues list = withScalar((GraftNativeValues){object});
  GraftScalar kind;
  intptr_t rank;
  return graftNativeValuesDescribe(list, 0, &kind, &rank);
}

GraftAnalyses analysesOf(Handles handles) {
  GraftAnalyses analyses;
  CHECK_OK(graftAnalysesCreate(handles.module, &analyses));
  return analyses;
}

GraftSymbolTable tableOf(Handles handles) {
  GraftSymbolTable table;
  CHECK_OK(graftSymbolTableCreate(handles.module, &table));
  return table;
}

static GraftError join(void *data, intptr_t known, intptr_t added,
                       intptr_t *joined) {
  return graftSuccess();
}

static GraftError getUnknown(void *data, MlirValue value, intptr_t *fact) {
  *fact = 1;
  return graftSuccess();
}

static GraftError transfer(void *isScene, MlirOperation op,
                           GraftTransfer given) {
  if (isScene && op.ptr == own.op.ptr)
    arrive(given.ptr);
  return graftSuccess();
}

static GraftDataFlowModel *withFlowCallbacks(GraftDataFlowModel *model) {
  model->join = join;
  model->getUnknown = getUnknown;
  model->transfer = transfer;
  return model;
}

const GraftDataFlowModel *newFlowModel(void) {
  return withFlowCallbacks(
      (GraftDataFlowModel *)withCallbacks(sizeof(GraftDataFlowModel), 0));
}

static GraftError solve(Handles handles, GraftFlowKind kind, void *isScene,
                        GraftDataFlow *flow) {
  GraftAnalyses analyses = analysesOf(handles);
  GraftError error = graftDataFlowSolve(
      analyses, kind, 0,
      withFlowCallbacks(MODEL(GraftDataFlowModel, .userData = isScene)), flow);
  graftAnalysesDestroy(analyses);
  return error;
}

GraftDataFlow flowOf(Handles handles, GraftFlowKind kind) {
  GraftDataFlow flow;
  CHECK_OK(solve(handles, kind, NULL, &flow));
  return flow;
}

static GraftError solveScene(void) {
  GraftDataFlow flow;
  GraftError error = solve(own, GraftFlowSparseForward, &flow, &flow);
  graftDataFlowDestroy(flow);
  return error;
}
const Scene transferring = {.trigger = solveScene};

static GraftError observe(void *data, GraftPassEvent event, MlirOperation op) {
  arrive(event.ptr);
  return graftSuccess();
}
static GraftError reject(void *data, MlirOperation op,
                         MlirRewriterBase rewriter, GraftPassOptions options,
                         GraftVerdict verdict) {
  graftVerdictReject(verdict, STR("is rejected"));
  return graftSuccess();
}
static GraftError observeAFailure(void) {
  GraftPass pass = graftPassCreate(STR("failing"), STR(""),
                                   MODEL(GraftPassModel, .run = reject));
  GraftPipeline pipeline = graftPipelineCreate();
  GraftRunOptions options = graftRunOptionsCreate();
  graftRunOptionsAddObserver(
      options, MODEL(GraftPassObserverModel, .afterPass = observe));
  CHECK_OK(graftPipelineAddPass(pipeline, pass, STR("")));
  GraftError error = graftPipelineRun(pipeline, own.module, options);
  graftRunOptionsDestroy(options);
  graftPipelineDestroy(pipeline);
  graftPassDestroy(pass);
  return error;
}
static GraftError observeAndForgive(void) {
  CHECK_ERROR(observeAFailure(), InvalidIR, "failing");
  return graftSuccess();
}
const Scene observing = {.trigger = observeAndForgive};

GraftError passFailure(void) { return observeAFailure(); }

GraftThreadPool newThreadPool(void) {
  GraftThreadPool pool;
  CHECK_OK(graftThreadPoolCreate(2, &pool));
  return pool;
}

GraftTarget hostTarget(void) {
  GraftTarget target;
  CHECK_OK(graftTargetCreate(STR(""), STR(""), STR(""), 0, &target));
  return target;
}

static GraftError doNothing(void *data, GraftNativeValues arguments,
                            GraftNativeValues results) {
  return graftSuccess();
}

GraftJit compiled(void) {
  MlirModule module = mlirModuleCreateParse(
      own.context,
      STR("func.func private @host()\n"
          "func.func @f(%x: i64) -> i64 { return %x : i64 }\n"
          "func.func @g(%m: memref<8xi8>) { call @host() : () -> () return }"));
  GraftJitOptions options = graftJitOptionsCreate();
  graftJitOptionsSetLevel(options, 0);
  graftJitOptionsAddHostFunction(
      options, STR("host"), MODEL(GraftHostFunctionModel, .call = doNothing));
  GraftJit jit;
  CHECK_OK(graftJitCreate(mlirModuleGetOperation(module), options, &jit));
  graftJitOptionsDestroy(options);
  mlirModuleDestroy(module);
  return jit;
}

GraftJitFunction compiledFunction(const char *name) {
  GraftJit jit = compiled();
  GraftJitFunction function;
  CHECK_OK(graftJitGetFunction(jit, ref(name), &function));
  graftJitDestroy(jit);
  return function;
}

GraftMapping withCopy(GraftMapping mapping) {
  MlirOperation copy;
  CHECK_OK(graftRewriterClone(newRewriterElsewhere(own),
                              mlirOperationGetParentOperation(own.op), mapping,
                              &copy));
  return mapping;
}

GraftCancellation withCancel(GraftCancellation cancellation) {
  graftCancellationCancel(cancellation);
  return cancellation;
}

GraftNativeValues withScalar(GraftNativeValues list) {
  graftNativeValuesAddScalar(list, GraftScalarI64, 1);
  return list;
}

GraftNativeValues withBuffer(GraftNativeValues list) {
  static int8_t bytes[8];
  graftNativeValuesAddBuffer(list, GraftScalarI8, bytes, 8, 1, (int64_t[]){8},
                             NULL);
  return list;
}

GraftIndexList countedIn(GraftIndexList list, int64_t count) {
  graftIndexListAppendConstant(list, count);
  return list;
}

const Scene besideBlocks = {.text =
                                "func.func @f(%index: index) {\n"
                                "  %r = \"t.op\"(%index) <{a = 1}> ({\n"
                                "  ^entry(%argument: index):\n"
                                "    \"t.end\"() : () -> ()\n"
                                "  }) : (index) -> index\n"
                                "  cf.br ^next\n"
                                "^next:\n"
                                "  return\n"
                                "^spare:\n"
                                "  %sum = arith.addi %index, %index : index\n"
                                "  return\n"
                                "}"};
