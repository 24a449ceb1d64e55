// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What a host process needs: its signals, few threads, and text for its logs.

// NOLINTNEXTLINE(bugprone-reserved-identifier): it declares `sigaction`.
#define _POSIX_C_SOURCE 200809L

#include "Owned.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>

static void ignoreSignal(int number) {}

static bool isHandledHere(int number) {
  struct sigaction action;
  return sigaction(number, NULL, &action) == 0 &&
         action.sa_handler == ignoreSignal;
}

TEST(aPassThatWritesAFileLeavesTheHostsSignalHandlers) {
  static const int numbers[] = {SIGSEGV, SIGBUS, SIGINT, SIGTERM, SIGQUIT};
  struct sigaction previous[COUNT_OF(numbers)];
  CHECK_OK(graftKeepSignalHandlers());
  CHECK_OK(graftKeepSignalHandlers());
  for (size_t index = 0; index < COUNT_OF(numbers); ++index)
    CHECK(sigaction(numbers[index],
                    &(struct sigaction){.sa_handler = ignoreSignal},
                    &previous[index]) == 0);
  CHECK(run(parse("module {}"), format("snapshot-op-locations{filename=%s}",
                                       scratchPath("snapshot.mlir"))));
  CHECK(!mlirOperationIsNull(tryRead(scratchPath("snapshot.mlir"))));
  for (size_t index = 0; index < COUNT_OF(numbers); ++index) {
    CHECK(isHandledHere(numbers[index]));
    sigaction(numbers[index], &previous[index], NULL);
  }
}

typedef struct Sightings {
  pthread_mutex_t mutex;
  pthread_t threads[64];
  int count;
} Sightings;

static GraftError noteThread(void *data, MlirOperation op,
                             MlirRewriterBase rewriter,
                             GraftPassOptions options, GraftVerdict verdict) {
  Sightings *seen = data;
  pthread_mutex_lock(&seen->mutex);
  int index = 0;
  while (index < seen->count &&
         !pthread_equal(seen->threads[index], pthread_self()))
    ++index;
  if (index == seen->count)
    seen->threads[seen->count++] = pthread_self();
  pthread_mutex_unlock(&seen->mutex);
  return graftSuccess();
}

TEST(contextsShareThreadsThatOutliveThePoolsHandle) {
  static Sightings seen = {PTHREAD_MUTEX_INITIALIZER};
  GraftThreadPool pool;
  CHECK_ERROR(graftThreadPoolCreate(-1, &pool), InvalidArgument, "got -1");
  CHECK_ERROR(graftThreadPoolCreate(4097, &pool), InvalidArgument, "got 4097");
  CHECK_OK(graftThreadPoolCreate(3, &pool));
  CHECK(graftThreadPoolGetSize(pool) == 3);
  GraftPass pass = keepPass(graftPassCreate(
      STR("test-note-thread"), STR(""),
      MODEL(GraftPassModel, .userData = &seen, .run = noteThread)));
  const char *inner =
      "module { func.func @f() { return } func.func @g() { return } }";
  MlirOperation modules[8];
  for (size_t index = 0; index < COUNT_OF(modules); ++index) {
    startOver();
    CHECK_OK(graftContextSetThreadPool(context, pool));
    CHECK_OK(graftPassLoad(pass, context));
    modules[index] = parse(format("%s %s %s %s", inner, inner, inner, inner));
  }
  graftThreadPoolDestroy(pool);
  GraftPipeline pipeline = NEW(Pipeline);
  CHECK_OK(graftPipelineAddText(
      pipeline, STR("builtin.module(func.func(test-note-thread))")));
  for (size_t index = 0; index < COUNT_OF(modules); ++index)
    CHECK_OK(
        graftPipelineRun(pipeline, modules[index], (GraftRunOptions){NULL}));
  CHECK(seen.count >= 1 && seen.count <= 3);
  for (int index = 0; index < seen.count; ++index)
    CHECK(!pthread_equal(seen.threads[index], pthread_self()));
}

TEST(textIsWhatMlirPrints) {
  static const char *const attributes[] = {
      "[1 : i8, {a = unit}, @a::@b, affine_map<(i) -> (i + 1)>]",
      "loc(fused[\"a\":1:2, \"b\"])",
      "#arith.fastmath<fast>",
      "!llvm.struct<\"s\", (ptr, i32)>",
      "[distinct[0]<1>, distinct[1]<1>]",
      "dense_resource<blob> : tensor<2xi8>",
      "memref<2x?xf32, strided<[?, 1]>, 3>"};
  for (size_t index = 0; index < COUNT_OF(attributes); ++index) {
    MlirAttribute attribute = parseAttribute(attributes[index]);
    const char *stock = printAttribute(attribute);
    const char *ours = "";
    CHECK_OK(graftAttributePrint(attribute, keepText, (void *)&ours));
    CHECK(strcmp(stock, ours) == 0);
    CHECK_OK(graftAttributePrintBriefly(attribute, keepText, (void *)&ours));
    CHECK(strcmp(stock, ours) == 0);
  }
}

TEST(briefTextHasBothEnds) {
  const char *text = "";
  CHECK_OK(graftAttributePrintBriefly(
      parseAttribute(format("dense<\"0x01%0*d\"> : tensor<5000xi8>", 9998, 0)),
      keepText, (void *)&text));
  CHECK(strlen(text) <= 256);
  CHECK_HAS(text, "tensor<5000xi8>");
  MlirType parts[500];
  for (size_t index = 0; index < COUNT_OF(parts); ++index)
    parts[index] = mlirIntegerTypeGet(context, index + 1);
  MlirType tuple = mlirTupleTypeGet(context, COUNT_OF(parts), parts);
  CHECK_OK(graftTypePrintBriefly(tuple, keepText, (void *)&text));
  CHECK(strlen(text) <= 256);
  CHECK_HAS(text, "tuple<i1, i2");
  CHECK_HAS(text, " ... ");
  CHECK_HAS(text, "i499, i500>");
  CHECK_OK(graftTypePrint(tuple, keepText, (void *)&text));
  CHECK_HAS(text, "i250");
}

TEST(theDepthOfTypesIsMeasuredApartFromThatOfRegions) {
  CHECK(graftOperationGetAttributeNesting(
            parse("module { module { module { module attributes {x.a = "
                  "[[unit]]} {} } } }")) == 3);
  MlirType type = parseType("i1");
  for (int level = 1; level < 100000; ++level)
    type = mlirTupleTypeGet(context, 2, (MlirType[]){type, type});
  MlirOperation module = parse("module {}");
  mlirOperationSetAttributeByName(module, STR("x.deep"), mlirTypeAttrGet(type));
  CHECK(graftOperationGetAttributeNesting(module) == 100001);
  CHECK(graftGetRemainingStack() > 0);
}

TEST(textOfAnyDepthIsPrintedAndAnEndlessOneIsOnlyNamed) {
  MlirType deep = parseType("i1");
  MlirType wide = deep;
  for (int level = 0; level < 100000; ++level) {
    deep = mlirTupleTypeGet(context, 1, &deep);
    wide = mlirTupleTypeGet(context, 2, (MlirType[]){wide, wide});
  }
  const char *text = "";
  CHECK_OK(graftTypePrint(deep, keepText, (void *)&text));
  CHECK(strlen(text) == 700002);
  CHECK_OK(graftTypePrintBriefly(wide, keepText, (void *)&text));
  CHECK_HAS(text, "<builtin.tuple of over a million parts>");
}
