// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Runs each case on IR of its own, and judges what came of it. An unmet
// expectation does not end the run, so that one run lists them all.

#include "Runner.h"
#include "Arguments.h"
#include "mlir-c/AffineExpr.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Handles own, foreign;
void *sink;
const char *input;

typedef struct Outcome {
  bool hasRun, isNothing;
  /// What the call returned, and what it did to its callback or its owner.
  GraftError returned, spoilt;
} Outcome;

static const Case *due;
static Outcome outcome;
static int numUnmet;

enum { MaxKept = 32 };
static struct {
  void *object;
  void (*release)(void *);
  GraftError (*judge)(void *);
} kept[MaxKept];
static int numKept;

void *keep(void *object, void (*release)(void *), GraftError (*judge)(void *)) {
  CHECK(numKept < MaxKept);
  kept[numKept].object = object;
  kept[numKept].release = release;
  kept[numKept++].judge = judge;
  return object;
}

void *disown(void *object) {
  for (int index = 0; index < numKept; ++index)
    if (kept[index].object == object)
      kept[index].object = NULL;
  return object;
}

void noteError(GraftError error) { outcome.returned = error; }

void noteAnswer(bool isNothing) { outcome.isNothing = isNothing; }

static void noteSpoilt(GraftError error) {
  if (graftErrorIsNull(outcome.spoilt))
    outcome.spoilt = error;
  else
    graftErrorDestroy(error);
}

bool arrive(void *given) {
  if (!due)
    return false;
  const Case *current = due;
  due = NULL;
  sink = given;
  outcome.hasRun = true;
  current->call();
  return true;
}

GraftOpDefinition declareParts(GraftOpDefinition op) {
  graftOpDefinitionAddOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddAttribute(op, STR("a"), ATTRIBUTE(Any));
  graftOpDefinitionAddRegion(op, STR("body"));
  return op;
}

static GraftError checkForm(void *data, MlirAttribute form, MlirOperation op,
                            GraftVerdict verdict) {
  return graftSuccess();
}

static void define(const Scene *scene, GraftDialect in) {
  GraftOpDefinition end = graftDialectAddOp(in, STR("end"));
  graftOpDefinitionAddTrait(end, GraftTraitTerminator);
  graftOpDefinitionAddTrait(end, GraftTraitReturnLike);
  graftKindDefinitionAddParameter(graftDialectAddType(in, STR("kind")),
                                  STR("x"), ATTRIBUTE(Any));
  graftKindDefinitionAddParameter(graftDialectAddAttribute(in, STR("kind")),
                                  STR("x"), ATTRIBUTE(Any));
  graftKindDefinitionAddOptionalParameter(graftDialectAddType(in, STR("maybe")),
                                          STR("x"), ATTRIBUTE(Any));
  graftKindDefinitionAddParameter(graftDialectAddRecursiveType(in, STR("node")),
                                  STR("x"), ATTRIBUTE(Any));
  graftKindDefinitionAddNormalForm(
      graftDialectAddAttribute(in, STR("form")),
      MODEL(GraftNormalFormModel, .check = checkForm));
  GraftOpDefinition op = graftDialectAddOp(in, STR("op"));
  if (!scene->isBare)
    declareParts(op);
  if (scene->define)
    scene->define(op);
}

static const char *textOf(const Scene *scene) {
  if (scene->text)
    return scene->text;
  return format("!type = %s\n"
                "func.func private @callee(index) -> index\n"
                "func.func @f(%%index: index, %%tensor: tensor<?xi8>,\n"
                "             %%buffer: memref<?xi8>) -> !type {\n"
                "  %%x = %s\n"
                "  %%r = \"t.op\"(%%x) <{%s}> ({\n"
                "  ^entry(%%argument: index):\n"
                "    \"t.end\"() : () -> ()\n"
                "  }) : (!type) -> !type\n"
                "  return %%r : !type\n"
                "}",
                scene->type ? scene->type : "index",
                scene->operand ? scene->operand : "arith.constant 7 : index",
                scene->attributes ? scene->attributes : "a = 1");
}

static MlirValue argumentOf(MlirBlock block, intptr_t index) {
  return block.ptr && index < mlirBlockGetNumArguments(block)
             ? mlirBlockGetArgument(block, index)
             : (MlirValue){NULL};
}

static Handles enter(MlirContext in, const char *text) {
  MlirModule module =
      mlirModuleCreateParse(in, mlirStringRefCreateFromCString(text));
  checkThat(module.ptr, "cannot parse", text, __FILE__, __LINE__);
  Handles made = {.context = in, .module = mlirModuleGetOperation(module)};
  made.op = find(made.module, "t.op");
  made.value = mlirOperationGetOperand(made.op, 0);
  made.result = graftOperationGetResult(made.op, STR("r"));
  made.region = graftOperationGetRegion(made.op, STR("body"));
  if (made.region.ptr)
    made.block = mlirRegionGetFirstBlock(made.region);
  made.argument = argumentOf(made.block, 0);
  made.index = argumentOf(mlirOperationGetBlock(made.op), 0);
  made.tensor = argumentOf(mlirOperationGetBlock(made.op), 1);
  made.buffer = argumentOf(mlirOperationGetBlock(made.op), 2);
  made.type = mlirValueGetType(made.value);
  made.attribute = mlirIntegerAttrGet(mlirIndexTypeGet(in), 1);
  made.location = mlirOperationGetLocation(made.op);
  made.expression = mlirAffineConstantExprGet(in, 1);
  made.rewriter = mlirIRRewriterCreateFromOp(made.op);
  return made;
}

static void leave(Handles handles) {
  mlirIRRewriterDestroy(handles.rewriter);
  mlirOperationDestroy(handles.module);
}

static MlirContext getForeignContext(void) {
  static MlirContext other;
  if (!other.ptr) {
    other = createContext();
    mlirContextEnableMultithreading(other, false);
    GraftDialect definition = graftDialectCreate(STR("t"));
    define(&plain, definition);
    CHECK_OK(graftDialectLoad(definition, other));
    graftDialectDestroy(definition);
  }
  return other;
}

/// Null if the outcome is as expected.
static const char *complaint(Expectation expectation) {
  bool isSpoilt = !graftErrorIsNull(outcome.spoilt);
  if (!outcome.hasRun)
    return format("its callback never ran. %s",
                  graftErrorGetMessage(outcome.spoilt).data);
  switch (expectation) {
  case MustSucceed:
    if (outcome.returned.ptr || isSpoilt)
      return graftErrorGetMessage(outcome.returned.ptr ? outcome.returned
                                                       : outcome.spoilt)
          .data;
    return outcome.isNothing ? "it gave nothing" : NULL;
  case MustReturnError:
    return outcome.returned.ptr ? NULL : "it returned no error";
  case MustSpoil:
    return isSpoilt ? NULL : "it was ignored";
  case MustGiveNothing:
    return outcome.isNothing || isSpoilt ? NULL : "it gave an answer";
  case MustSurvive:
    break;
  }
  return NULL;
}

static void report(const Case *current, const char *problem) {
  if (!problem)
    return;
  ++numUnmet;
  fprintf(stderr, "%s: %s%s\n", current->description,
          current->expectation == MustSucceed ? "must succeed, but: " : "",
          problem);
}

static void runCase(const Scene *scene, const char *text, const Case *current) {
  own = enter(context, text);
  foreign = enter(getForeignContext(), plain.text);
  outcome = (Outcome){0};
  if (scene->trigger) {
    due = current;
    noteSpoilt(scene->trigger());
    due = NULL;
  } else {
    const char *before = printGeneric(own.module);
    const char *foreignBefore = printGeneric(foreign.module);
    due = current;
    arrive(NULL);
    if (outcome.returned.ptr &&
        (strcmp(before, printGeneric(own.module)) != 0 ||
         strcmp(foreignBefore, printGeneric(foreign.module)) != 0))
      report(current, "it failed, and yet changed the IR");
  }
  noteSpoilt(graftContextTakeFailure(context));
  noteSpoilt(graftContextTakeFailure(foreign.context));
  for (int index = 0; index < numKept; ++index)
    if (kept[index].object && kept[index].judge)
      noteSpoilt(kept[index].judge(kept[index].object));

  report(current, complaint(current->expectation));
  graftErrorDestroy(outcome.returned);
  graftErrorDestroy(outcome.spoilt);
  while (numKept-- > 0)
    if (kept[numKept].object)
      kept[numKept].release(kept[numKept].object);
  numKept = 0;
  report(current, takeModelComplaint());
  leave(own);
  leave(foreign);
  takeDiagnostics();
}

static void failIfUnmet(void) {
  if (numUnmet == 0)
    return;
  fprintf(stderr, "But %d expectations were not met.\n", numUnmet);
  fflush(NULL);
  _Exit(EXIT_FAILURE);
}

static const char *volatile running;
static struct sigaction earlierAction;

/// The fault then happens again, for a sanitizer's handler or the default one.
static void nameTheCrash(int number) {
  if (running && write(STDERR_FILENO, running, strlen(running)) > 0)
    write(STDERR_FILENO, ": it crashed\n", 13);
  sigaction(number, &earlierAction, NULL);
}

__attribute__((constructor)) static void watchTheProcess(void) {
  atexit(failIfUnmet);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = nameTheCrash},
            &earlierAction);
}

void runCases(const Scene *scene, const char *text, const Case *cases,
              size_t count) {
  mlirContextEnableMultithreading(context, false);
  define(scene, dialect);
  load();
  input = text;
  const char *program = textOf(scene);
  for (size_t index = 0; index < count; ++index) {
    running = cases[index].description;
    runCase(scene, program, &cases[index]);
  }
  running = NULL;
}

TEST(toolsRefuseAMissingCommandLine) {
  MlirDialectRegistry none = {NULL};
  CHECK(graftOptMain(0, NULL, none) == 1 &&
        graftOptMain(-1, (const char *[]){"opt"}, none) == 1);
  CHECK(graftLanguageServerMain(1, (const char *[]){NULL}, none) == 1);
}
