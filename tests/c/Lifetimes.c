// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct Counts {
  atomic_int calls;
  atomic_int destroyed;
} Counts;

static void countDestroy(void *data) { ++((Counts *)data)->destroyed; }

static GraftError countCall(void *data, MlirOperation op,
                            GraftSpeculatability *answer) {
  ++((Counts *)data)->calls;
  *answer = GraftSpeculatable;
  return graftSuccess();
}

static GraftSpeculationModel counting(Counts *counts) {
  return (GraftSpeculationModel){sizeof(GraftSpeculationModel), counts,
                                 countDestroy, countCall};
}

static GraftDialect createCounting(Counts *counts) {
  GraftDialect counted = graftDialectCreate(STR("t"));
  GraftSpeculationModel model = counting(counts);
  graftOpDefinitionAddSpeculation(graftDialectAddOp(counted, STR("op")),
                                  &model);
  return counted;
}

static bool ask(MlirContext asked) {
  MlirOperation op =
      mlirOperationCreateParse(asked, STR("\"t.op\"() : () -> ()"), STR("op"));
  bool speculatable = false;
  graftErrorDestroy(graftOperationIsSpeculatable(op, &speculatable));
  mlirOperationDestroy(op);
  return speculatable;
}

TEST(destroyWaitsForTheLastUser) {
  for (int registryGoesFirst = 0; registryGoesFirst < 2; ++registryGoesFirst) {
    Counts counts = {0};
    GraftDialect counted = createCounting(&counts);
    MlirDialectRegistry registry = mlirDialectRegistryCreate();
    CHECK_OK(graftDialectRegister(counted, registry));
    CHECK_OK(graftDialectRegister(counted, registry));
    graftDialectDestroy(counted);
    MlirContext own = mlirContextCreateWithRegistry(registry, false);
    if (registryGoesFirst)
      mlirDialectRegistryDestroy(registry);
    CHECK(ask(own) && counts.destroyed == 0);
    mlirContextDestroy(own);
    CHECK(counts.destroyed == registryGoesFirst);
    if (!registryGoesFirst)
      mlirDialectRegistryDestroy(registry);
    CHECK(counts.destroyed == 1);
  }
}

TEST(aRefusedModelIsDestroyedAtOnce) {
  Counts counts = {0};
  GraftSpeculationModel model = counting(&counts);
  graftOpDefinitionAddSpeculation((GraftOpDefinition){NULL}, &model);
  CHECK(counts.destroyed == 1);
  model.getSpeculatability = NULL;
  graftOpDefinitionAddSpeculation(addOp("op"), &model);
  CHECK(counts.destroyed == 2);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "op 't.op': ConditionallySpeculatable: the model needs");
}

TEST(aRefusedAttachmentIsDestroyedWithItsExtension) {
  Counts counts = {0};
  GraftSpeculationModel model = counting(&counts);
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddSpeculation(
      graftExtensionAddOp(extension, STR("arith.addi")), &model);
  CHECK_ERROR(graftExtensionApply(extension, context), AlreadyExists,
              "the op already implements it");
  graftExtensionDestroy(extension);
  CHECK(counts.destroyed == 1);
}

static GraftError rejectAll(void *data, MlirOperation op,
                            GraftVerdict verdict) {
  graftVerdictReject(verdict, STR("is refused"));
  return graftSuccess();
}

static GraftError mustNotRun(void *data, MlirOperation op,
                             GraftVerdict verdict) {
  return graftErrorCreate(STR("read beyond structSize"));
}

TEST(aShorterOlderModelLacksItsLaterCallbacks) {
  GraftVerifierModel model = {offsetof(GraftVerifierModel, verifyRegions), NULL,
                              NULL, rejectAll, mustNotRun};
  graftOpDefinitionAddVerifier(addOp("op"), &model);
  model.verify = NULL;
  GraftDialect other = graftDialectCreate(STR("u"));
  graftOpDefinitionAddVerifier(graftDialectAddOp(other, STR("op")), &model);
  CHECK_ERROR(graftDialectVerify(other), InvalidDefinition,
              "the verifier has no callback");
  graftDialectDestroy(other);
  load();
  CHECK_REJECTED("\"t.op\"() : () -> ()", "'t.op' op is refused");
}

TEST(aLongerNewerModelNeedsAZeroTail) {
  struct {
    GraftVerifierModel known;
    void *unknown;
  } model = {{sizeof model, NULL, NULL, rejectAll}, NULL};
  graftOpDefinitionAddVerifier(addOp("a"), &model.known);
  CHECK_OK(graftDialectVerify(dialect));
  model.unknown = &model;
  graftOpDefinitionAddVerifier(addOp("b"), &model.known);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "use a newer library");
}

enum { NumThreads = 8, NumRounds = 20 };

static void *useOnThread(void *shared) {
  for (int round = 0; round < NumRounds; ++round) {
    MlirContext own = mlirContextCreateWithThreading(false);
    graftErrorDestroy(graftDialectLoad((GraftDialect){shared}, own));
    ask(own);
    mlirContextDestroy(own);
  }
  return NULL;
}

TEST(threadsShareOneDefinition) {
  Counts counts = {0};
  GraftDialect counted = createCounting(&counts);
  pthread_t threads[NumThreads];
  for (int index = 0; index < NumThreads; ++index)
    CHECK(pthread_create(&threads[index], NULL, useOnThread, counted.ptr) == 0);
  for (int index = 0; index < NumThreads; ++index)
    CHECK(pthread_join(threads[index], NULL) == 0);
  CHECK(counts.calls == NumThreads * NumRounds && counts.destroyed == 0);
  graftDialectDestroy(counted);
  CHECK(counts.destroyed == 1);
}

TEST(tenThousandContextsLeaveMemoryFlat) {
  Counts counts = {0};
  size_t early = 0;
  for (int round = 0; round < 10000; ++round) {
    GraftDialect counted = createCounting(&counts);
    MlirContext own = mlirContextCreateWithThreading(false);
    CHECK_OK(graftDialectLoad(counted, own));
    graftDialectDestroy(counted);
    mlirContextDestroy(own);
    if (round == 100)
      early = mallinfo2().uordblks;
  }
  // Less than one byte for each context. A sanitizer's own leak check takes
  // over where its allocator reports nothing here.
  CHECK(counts.destroyed == 10000 && mallinfo2().uordblks < early + 9900);
}

static GraftError askOperand(void *data, MlirOperation op,
                             GraftSpeculatability *answer) {
  bool speculatable = false;
  TRY(graftOperationIsSpeculatable(
      mlirOpResultGetOwner(mlirOperationGetOperand(op, 0)), &speculatable));
  *answer = speculatable ? GraftSpeculatable : GraftNotSpeculatable;
  return graftSuccess();
}

TEST(aCallbackMayCallBackIn) {
  GraftOpDefinition op = addOp("same");
  graftOpDefinitionAddOperand(op, STR("x"), INTEGER(32));
  graftOpDefinitionAddResult(op, STR("y"), INTEGER(32));
  graftOpDefinitionSetFormat(op, STR("$x attr-dict"));
  graftOpDefinitionAddSpeculation(
      op, MODEL(GraftSpeculationModel, .getSpeculatability = askOperand));
  load();
  MlirOperation first =
      find(parse("%0 = arith.constant 1 : i32\n%1 = t.same %0\n%2 = t.same %1"),
           "t.same");
  bool speculatable = false;
  CHECK_OK(graftOperationIsSpeculatable(mlirOperationGetNextInBlock(first),
                                        &speculatable));
  CHECK(speculatable);
}
