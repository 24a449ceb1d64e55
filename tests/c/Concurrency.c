// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Several threads in one context. Only the main one uses the harness's helpers
// that return memory.

#include "Editing.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>

static pthread_t start(void *(*body)(void *), void *data) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, body, data) == 0);
  return thread;
}

static void join(pthread_t thread) { CHECK(pthread_join(thread, NULL) == 0); }

static atomic_bool isArmed;

/// Fails with the op's attribute `trouble` as the message, if it has one.
static GraftError findTrouble(MlirOperation op) {
  MlirAttribute trouble = graftOperationGetAttribute(op, STR("trouble"));
  return trouble.ptr ? graftErrorCreate(mlirStringAttrGetValue(trouble))
                     : graftSuccess();
}

static GraftError verify(void *data, MlirOperation op, GraftVerdict verdict) {
  return isArmed ? findTrouble(op) : graftSuccess();
}

static GraftError speculate(void *data, MlirOperation op,
                            GraftSpeculatability *answer) {
  return findTrouble(op);
}

static void define(void) {
  isArmed = false;
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddVerifier(op, MODEL(GraftVerifierModel, .verify = verify));
  graftOpDefinitionAddNoMemoryEffect(op);
  graftOpDefinitionAddSpeculation(
      op, MODEL(GraftSpeculationModel, .getSpeculatability = speculate));
  load();
}

/// Enough functions for MLIR to share them out among its workers.
static MlirOperation parseLoops(const char *trouble) {
  const char *text = "";
  for (int index = 0; index < 8; ++index)
    text = format("%sfunc.func @f%d(%%n: index) {\n"
                  "  scf.for %%i = %%n to %%n step %%n {\n"
                  "    \"t.op\"() {%s = \"%s\"} : () -> ()\n"
                  "  }\n  return\n}\n",
                  text, index, trouble && index % 4 == 3 ? "trouble" : "fine",
                  trouble ? trouble : "");
  return parse(text);
}

static const char hoisting[] = "func.func(loop-invariant-code-motion)";

// One thread fails while the other is in the middle of a pass.

static void *verifyThroughMlir(void *module) {
  CHECK(!mlirOperationVerify((MlirOperation){module}));
  return NULL;
}

static void *verifyThroughLibrary(void *module) {
  CHECK_ERROR(graftOperationVerify((MlirOperation){module}), CallbackFailed,
              "theirs");
  return NULL;
}

static void *(*intruder)(void *);
static MlirOperation troubled;

static GraftError letIntrude(void *data, MlirOperation op,
                             MlirRewriterBase rewriter) {
  isArmed = true;
  join(start(intruder, troubled.ptr));
  isArmed = false;
  return graftSuccess();
}

TEST(aFailureOnAnotherThreadSparesARunningPass) {
  define();
  CHECK_OK(registerPass("t-pause", letIntrude));
  MlirOperation sound = parseLoops(NULL);
  troubled = parseLoops("theirs");

  intruder = verifyThroughLibrary;
  CHECK(run(sound, "t-pause,cse"));
  CHECK_OK(runPasses(sound, "t-pause,cse"));
  CHECK_OK(graftContextTakeFailure(context));

  intruder = verifyThroughMlir;
  CHECK(run(sound, "t-pause,cse"));
  CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed, "theirs");
  CHECK_OK(runPasses(sound, "t-pause,cse"));
  CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed, "theirs");
}

static GraftError parseEmptyModule(void) {
  MlirModule module;
  TRY(graftModuleParse(context, STR("module {}"), STR("empty"), &module));
  mlirModuleDestroy(module);
  return graftSuccess();
}

TEST(aKeptFailureReachesOnlyTheParserOfItsThread) {
  define();
  MlirOperation op =
      find(parse("\"t.op\"() {trouble = \"kept\"} : () -> ()"), "t.op");
  MlirOperation sound = parseLoops(NULL);
  isArmed = true;
  join(start(verifyThroughMlir, op.ptr));
  CHECK_OK(parseEmptyModule());
  CHECK_OK(graftOperationVerify(sound));
  CHECK_OK(runPasses(sound, hoisting));
  CHECK(run(sound, hoisting));
  CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed, "kept");

  verifyThroughMlir(op.ptr);
  CHECK_ERROR(parseEmptyModule(), CallbackFailed, "kept");
}

typedef struct Job {
  MlirOperation module;
  /// Null if the module is sound.
  const char *trouble;
  GraftError (*attempt)(MlirOperation module);
} Job;

static void *repeat(void *data) {
  const Job *job = data;
  for (int round = 0; round < 200; ++round) {
    GraftError error = job->attempt(job->module);
    if (job->trouble)
      CHECK_ERROR(error, CallbackFailed, job->trouble);
    else
      CHECK_OK(error);
  }
  return NULL;
}

static void race(GraftError (*attempt)(MlirOperation), bool verifierFails) {
  define();
  Job jobs[] = {{.trouble = NULL}, {.trouble = "first"}, {.trouble = "second"}};
  for (size_t index = 0; index < COUNT_OF(jobs); ++index) {
    jobs[index].module = parseLoops(jobs[index].trouble);
    jobs[index].attempt = attempt;
  }
  // No dialect may be loaded while other threads use the context.
  CHECK_OK(attempt(jobs[0].module));
  isArmed = verifierFails;
  pthread_t threads[COUNT_OF(jobs)];
  for (size_t index = 0; index < COUNT_OF(jobs); ++index)
    threads[index] = start(repeat, &jobs[index]);
  for (size_t index = 0; index < COUNT_OF(jobs); ++index)
    join(threads[index]);
}

static GraftError hoist(MlirOperation module) {
  return runPasses(module, hoisting);
}

TEST(racingPipelinesEachGetTheirOwnFailure) { race(hoist, false); }

TEST(racingVerifiersEachGetTheirOwnFailure) {
  race(graftOperationVerify, true);
}

// Registering passes.

static atomic_int numRegistered, numPassRuns;
static atomic_bool isDone;
static sem_t hasRun;

static GraftError count(void *data, MlirOperation op,
                        MlirRewriterBase rewriter) {
  ++numPassRuns;
  return graftSuccess();
}

/// A pass may itself parse and run a pipeline, while a registration waits.
static GraftError nest(void *data, MlirOperation op,
                       MlirRewriterBase rewriter) {
  return runPasses(op, "t-racer-0");
}

static void *runNewestPass(void *module) {
  while (!isDone) {
    char pipeline[64];
    snprintf(pipeline, sizeof pipeline, "t-racer-%d,func.func(t-nest,cse)",
             numRegistered - 1);
    CHECK_OK(runPasses((MlirOperation){module}, pipeline));
    sem_post(&hasRun);
  }
  return NULL;
}

TEST(passesAreRegisteredWhileOthersRunPipelines) {
  enum { NumThreads = 3, NumPasses = 1000 };
  define();
  CHECK_OK(registerPass("t-nest", nest));
  CHECK_OK(registerPass("t-racer-0", count));
  numRegistered = 1;
  MlirOperation modules[NumThreads];
  for (int index = 0; index < NumThreads; ++index)
    modules[index] = parseLoops(NULL);
  CHECK_OK(runPasses(modules[0], "func.func(t-nest,cse)"));
  CHECK(sem_init(&hasRun, 0, 0) == 0);
  pthread_t threads[NumThreads];
  for (int index = 0; index < NumThreads; ++index)
    threads[index] = start(runNewestPass, modules[index].ptr);
  for (; numRegistered < NumPasses; ++numRegistered) {
    CHECK(sem_wait(&hasRun) == 0);
    CHECK_OK(registerPass(format("t-racer-%d", numRegistered), count));
  }
  isDone = true;
  for (int index = 0; index < NumThreads; ++index)
    join(threads[index]);
  sem_destroy(&hasRun);
  CHECK(numPassRuns >= NumPasses);
}

static atomic_int numLate, numLateAnswers;

static GraftError registerLate(void *data, MlirOperation op,
                               MlirRewriterBase rewriter) {
  char name[32];
  snprintf(name, sizeof name, "t-late-%d", numLate++);
  graftErrorDestroy(registerPass(name, count));
  ++numLateAnswers;
  return graftSuccess();
}

TEST(aPassThatRegistersAnotherDoesNotWaitForItself) {
  define();
  CHECK_OK(registerPass("t-register", registerLate));
  CHECK_OK(runPasses(parseLoops(NULL), "t-register,func.func(t-register)"));
  CHECK(numLateAnswers == 9);
}
