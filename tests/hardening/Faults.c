// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Usage: twin-faults PIPELINE < PROGRAM
//
// Runs a pipeline on the twin dialect again and again. Each time, one call of
// one callback fails, or lies by answering nothing. The process must live, a
// failure must be reported, where the op is if it has one, and the run must
// fail or leave valid IR. Prints the callbacks that it has reached.

#include "Twin.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MaxCallbacks = 8, MaxModels = 256 };

/// Every argument of a callback is one word, so one signature forwards them
/// all.
#define WORDS void *a, void *b, void *c, void *d, void *e, void *f
typedef GraftError (*Callback)(void *data, WORDS);

typedef struct AnyModel {
  GRAFT_MODEL_HEADER;
  Callback callbacks[MaxCallbacks];
} AnyModel;

typedef struct Watched {
  const char *type;
  AnyModel real;
  AnyModel wrapper;
  long calls[MaxCallbacks];
} Watched;

static Watched models[MaxModels];
static int numModels;

static struct {
  /// The counter of the callback that is to go wrong, and at which of its
  /// calls.
  const long *counter;
  long call;
  bool lies;
  bool hasOp;
  bool hasHappened;
} fault = {.hasOp = true};

__attribute__((no_sanitize("function"))) static GraftError
forward(Watched *model, int index, WORDS) {
  ++model->calls[index];
  if (model->calls[index] != fault.call ||
      &model->calls[index] != fault.counter)
    return model->real.callbacks[index](model->real.userData, a, b, c, d, e, f);
  fault.hasHappened = true;
  return fault.lies ? graftSuccess() : graftErrorCreate(STR("injected"));
}

#define DEFINE_SLOT(index)                                                     \
  __attribute__((no_sanitize("function"))) static GraftError slot##index(      \
      void *data, WORDS) {                                                     \
    return forward(data, index, a, b, c, d, e, f);                             \
  }
DEFINE_SLOT(0)
DEFINE_SLOT(1)
DEFINE_SLOT(2)
DEFINE_SLOT(3)
DEFINE_SLOT(4)
DEFINE_SLOT(5)
DEFINE_SLOT(6)
DEFINE_SLOT(7)

const void *twinWatch(const char *type, const void *given) {
  static const Callback slots[] = {slot0, slot1, slot2, slot3,
                                   slot4, slot5, slot6, slot7};
  if (numModels == MaxModels)
    abort();
  Watched *model = &models[numModels++];
  model->type = type;
  memcpy(&model->real, given, *(const size_t *)given);
  model->wrapper = (AnyModel){model->real.structSize, model};
  for (int index = 0; index < MaxCallbacks; ++index)
    model->wrapper.callbacks[index] =
        model->real.callbacks[index] ? slots[index] : NULL;
  return &model->wrapper;
}

/// MLIR asks these about a type or an attribute, and does not say for which op.
static bool isAskedWithoutAnOp(const char *type) {
  static const char *const types[] = {
      "GraftMemRefLayoutModel", "GraftPtrLikeModel", "GraftShapedTypeModel",
      "GraftTensorEncodingModel", "GraftTensorLikeModel"};
  for (size_t index = 0; index < sizeof types / sizeof *types; ++index)
    if (strcmp(type, types[index]) == 0)
      return true;
  return false;
}

static void findInjected(MlirStringRef text, void *found) {
  for (size_t index = 0; index + 8 <= text.length; ++index)
    *(bool *)found |= memcmp(text.data + index, "injected", 8) == 0;
}

static MlirLogicalResult noteLocated(MlirDiagnostic diagnostic,
                                     void *isLocated) {
  MlirLocation location = mlirDiagnosticGetLocation(diagnostic);
  if (!fault.hasOp ||
      !mlirLocationEqual(
          location, mlirLocationUnknownGet(mlirLocationGetContext(location))))
    mlirDiagnosticPrint(diagnostic, findInjected, isLocated);
  return mlirLogicalResultSuccess();
}

static void ignore(MlirStringRef text, void *data) {}

/// Returns what is wrong with the outcome, or null.
static const char *attempt(MlirContext context, MlirStringRef program,
                           MlirStringRef pipeline) {
  for (int model = 0; model < numModels; ++model)
    memset(models[model].calls, 0, sizeof models[model].calls);
  bool isLocated = false;
  MlirDiagnosticHandlerID handler = mlirContextAttachDiagnosticHandler(
      context, noteLocated, &isLocated, NULL);
  MlirModule module = mlirModuleCreateParse(context, program);
  bool isSound = true;
  if (!mlirModuleIsNull(module)) {
    MlirOperation root = mlirModuleGetOperation(module);
    MlirPassManager manager = mlirPassManagerCreate(context);
    mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager),
                                 pipeline, ignore, NULL);
    // Nothing can fail a stock op's verifier between two passes.
    mlirPassManagerEnableVerifier(manager, fault.hasOp || fault.lies);
    bool wasBefore = fault.hasHappened;
    bool hasRun =
        mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, root));
    bool wasDuring = fault.hasHappened && !wasBefore;
    isSound = !(hasRun && wasDuring && !fault.lies);
    if (hasRun) {
      wasBefore = fault.hasHappened;
      bool isValid = mlirOperationVerify(root);
      isSound &= isValid || fault.hasHappened != wasBefore;
      // The printer would verify again, and swallow the diagnostics.
      MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
      mlirOpPrintingFlagsAssumeVerified(flags);
      if (isValid)
        mlirOperationPrintWithFlags(root, flags, ignore, NULL);
      mlirOpPrintingFlagsDestroy(flags);
    }
    mlirPassManagerDestroy(manager);
    mlirModuleDestroy(module);
  }
  mlirContextDetachDiagnosticHandler(context, handler);
  GraftError failure = graftContextTakeFailure(context);
  bool isReported = !graftErrorIsNull(failure);
  graftErrorDestroy(failure);
  if (fault.hasHappened && !fault.lies && !(isReported && isLocated))
    return "it was not reported, or not located";
  return isSound ? NULL : "the run succeeded all the same";
}

static bool tryFaults(MlirContext context, MlirStringRef program,
                      MlirStringRef pipeline) {
  // A verifier's lie lets an invalid program through, and nothing can tell.
  MlirModule module = mlirModuleCreateParse(context, program);
  bool mayLie = !mlirModuleIsNull(module);
  if (mayLie)
    mlirModuleDestroy(module);
  attempt(context, program, pipeline);
  static long totals[MaxModels][MaxCallbacks];
  for (int model = 0; model < numModels; ++model)
    memcpy(totals[model], models[model].calls, sizeof totals[model]);
  bool holds = true;
  for (int position = 0; position < numModels * MaxCallbacks; ++position) {
    Watched *model = &models[position / MaxCallbacks];
    int index = position % MaxCallbacks;
    long total = totals[position / MaxCallbacks][index];
    if (total != 0)
      printf("%s %d\n", model->type, index);
    // Up to about a dozen calls, spread over the run.
    for (long call = 1; call <= total; call += 1 + (total / 12)) {
      for (int lies = 0; lies <= mayLie; ++lies) {
        fprintf(stderr, "%s, callback %d, call %ld, %s\n", model->type, index,
                call, lies ? "lying" : "failing");
        fault.counter = &model->calls[index];
        fault.call = call;
        fault.lies = lies;
        fault.hasOp = !isAskedWithoutAnOp(model->type);
        fault.hasHappened = false;
        const char *complaint = attempt(context, program, pipeline);
        if (complaint)
          fprintf(stderr, "WRONG: %s\n", complaint);
        holds &= !complaint;
      }
    }
  }
  return holds;
}

int main(int argc, char **argv) {
  static char program[1 << 16];
  size_t size = fread(program, 1, sizeof program - 1, stdin);
  if (argc != 2)
    return EXIT_FAILURE;
  mlirRegisterAllPasses();
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  GraftError error = twinRegister(registry);
  MlirContext context =
      mlirContextCreateWithRegistry(registry, /*threadingEnabled=*/false);
  bool holds = graftErrorIsNull(error) &&
               tryFaults(context, mlirStringRefCreate(program, size),
                         mlirStringRefCreateFromCString(argv[1]));
  graftErrorDestroy(error);
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
  return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
