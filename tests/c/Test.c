// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Usage: c-suite [PART-OF-A-TEST-NAME]

#include "Test.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

MlirContext context;
GraftDialect dialect;

enum { MaxTests = 1024, MaxOwned = 65536, MaxContexts = 256 };

static struct {
  const char *name;
  void (*body)(void);
} tests[MaxTests];
static int numTests;
static const char *currentTest;

static struct {
  void *object;
  void (*release)(void *);
} owned[MaxOwned];
static int numOwned;

static MlirContext contexts[MaxContexts];
static int numContexts;

typedef struct Text {
  char *data;
  size_t size;
} Text;

/// MLIR calls diagnostic handlers under a lock.
static Text diagnostics;

void registerTest(const char *name, void (*body)(void)) {
  CHECK(numTests < MaxTests);
  tests[numTests].name = name;
  tests[numTests++].body = body;
}

void *releaseAtEnd(void *object, void (*release)(void *)) {
  CHECK(numOwned < MaxOwned);
  owned[numOwned].object = object;
  owned[numOwned++].release = release;
  return object;
}

static void append(MlirStringRef part, void *data) {
  Text *text = data;
  char *grown = realloc(text->data, text->size + part.length + 1);
  if (!grown)
    abort();
  if (part.length != 0)
    memcpy(grown + text->size, part.data, part.length);
  text->data = grown;
  text->size += part.length;
  text->data[text->size] = '\0';
}

static const char *finish(Text *text) {
  append(STR(""), text);
  const char *data = releaseAtEnd(text->data, free);
  *text = (Text){NULL, 0};
  return data;
}

void checkThat(bool holds, const char *what, const char *detail,
               const char *file, int line) {
  if (holds)
    return;
  fprintf(stderr, "%s:%d: %s failed: %s\n%s\nDiagnostics:\n%s\n", file, line,
          currentTest, what, detail, diagnostics.data ? diagnostics.data : "");
  _Exit(EXIT_FAILURE);
}

void checkHas(const char *text, const char *part, bool wanted, const char *file,
              int line) {
  checkThat((strstr(text, part) != NULL) == wanted,
            format("expected %s'%s' in", wanted ? "" : "no ", part), text, file,
            line);
}

void checkError(GraftError error, GraftErrorCode code, const char *part,
                const char *file, int line) {
  const char *message = graftErrorGetMessage(error).data;
  if (graftErrorGetCode(error) != code || !strstr(message, part))
    checkThat(false,
              format("expected code %d and '%s', but got code %d", code, part,
                     graftErrorGetCode(error)),
              message, file, line);
  graftErrorDestroy(error);
}

const char *format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
  va_end(arguments);
  char *text = releaseAtEnd(malloc(size), free);
  va_start(arguments, pattern);
  vsnprintf(text, size, pattern, arguments);
  va_end(arguments);
  return text;
}

int countOf(const char *text, const char *part) {
  int count = 0;
  for (text = strstr(text, part); text; text = strstr(text + 1, part))
    ++count;
  return count;
}

static MlirLogicalResult record(MlirDiagnostic diagnostic, void *data) {
  MlirLocation location = mlirDiagnosticGetLocation(diagnostic);
  char line[32];
  snprintf(line, sizeof line, "%d: ",
           mlirLocationIsAFileLineColRange(location)
               ? mlirLocationFileLineColRangeGetStartLine(location)
               : 0);
  append(mlirStringRefCreateFromCString(line), &diagnostics);
  mlirDiagnosticPrint(diagnostic, append, &diagnostics);
  append(STR("\n"), &diagnostics);
  return mlirLogicalResultSuccess();
}

const char *takeDiagnostics(void) { return finish(&diagnostics); }

MlirContext createContext(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext created =
      mlirContextCreateWithRegistry(registry, /*threadingEnabled=*/true);
  mlirDialectRegistryDestroy(registry);
  return created;
}

void startOver(void) {
  CHECK(numContexts < MaxContexts);
  if (numContexts != 0) {
    CHECK_OK(graftContextTakeFailure(context));
    graftDialectDestroy(dialect);
  }
  context = contexts[numContexts++] = createContext();
  mlirContextAttachDiagnosticHandler(context, record, NULL, NULL);
  dialect = graftDialectCreate(STR("t"));
}

GraftOpDefinition addOp(const char *name) {
  return graftDialectAddOp(dialect, mlirStringRefCreateFromCString(name));
}

void load(void) { CHECK_OK(graftDialectLoad(dialect, context)); }

static void destroyOp(void *op) { mlirOperationDestroy((MlirOperation){op}); }

static MlirOperation ownModule(MlirModule module) {
  return (MlirOperation){
      mlirModuleIsNull(module)
          ? NULL
          : releaseAtEnd(mlirModuleGetOperation(module).ptr, destroyOp)};
}

MlirOperation tryParse(const char *text) {
  return ownModule(
      mlirModuleCreateParse(context, mlirStringRefCreateFromCString(text)));
}

MlirOperation tryRead(const char *path) {
  return ownModule(mlirModuleCreateParseFromFile(
      context, mlirStringRefCreateFromCString(path)));
}

MlirOperation parse(const char *text) {
  MlirOperation module = tryParse(text);
  checkThat(!mlirOperationIsNull(module), "cannot parse", text, __FILE__,
            __LINE__);
  return module;
}

typedef struct Search {
  const char *name;
  MlirOperation found;
} Search;

static MlirWalkResult match(MlirOperation op, void *data) {
  Search *search = data;
  if (strcmp(mlirIdentifierStr(mlirOperationGetName(op)).data, search->name) !=
      0)
    return MlirWalkResultAdvance;
  search->found = op;
  return MlirWalkResultInterrupt;
}

MlirOperation find(MlirOperation root, const char *name) {
  Search search = {name, {NULL}};
  mlirOperationWalk(root, match, &search, MlirWalkPreOrder);
  checkThat(!mlirOperationIsNull(search.found), "there is no op", name,
            __FILE__, __LINE__);
  return search.found;
}

const char *print(MlirOperation op) {
  Text text = {NULL, 0};
  mlirOperationPrint(op, append, &text);
  return finish(&text);
}

const char *printGeneric(MlirOperation op) {
  Text text = {NULL, 0};
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOperationPrintWithFlags(op, flags, append, &text);
  mlirOpPrintingFlagsDestroy(flags);
  return finish(&text);
}

bool run(MlirOperation module, const char *pipeline) {
  MlirPassManager manager =
      mlirPassManagerCreate(mlirOperationGetContext(module));
  bool succeeded =
      mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(manager),
          mlirStringRefCreateFromCString(pipeline), append, &diagnostics)) &&
      mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, module));
  mlirPassManagerDestroy(manager);
  return succeeded;
}

const char *optimise(const char *text, const char *pipeline) {
  MlirOperation module = parse(text);
  checkThat(run(module, pipeline), "cannot run", pipeline, __FILE__, __LINE__);
  return print(module);
}

const char *scratchPath(const char *name) {
  mkdir("scratch", S_IRWXU);
  return format("scratch/%s-%s", currentTest, name);
}

static void writeTo(MlirStringRef bytes, void *file) {
  CHECK(fwrite(bytes.data, 1, bytes.length, file) == bytes.length);
}

void writeBytecode(MlirOperation module, const char *path) {
  FILE *file = fopen(path, "wb");
  CHECK(file != NULL);
  mlirOperationWriteBytecode(module, writeTo, file);
  CHECK(fclose(file) == 0);
}

MlirType parseType(const char *text) {
  MlirType type;
  CHECK_OK(
      graftTypeParse(context, mlirStringRefCreateFromCString(text), &type));
  return type;
}

MlirAttribute parseAttribute(const char *text) {
  MlirAttribute attribute;
  CHECK_OK(graftAttributeParse(context, mlirStringRefCreateFromCString(text),
                               &attribute));
  return attribute;
}

static void destroyRewriter(void *rewriter) {
  mlirIRRewriterDestroy((MlirRewriterBase){rewriter});
}

MlirRewriterBase rewriterAt(MlirOperation op) {
  return (MlirRewriterBase){
      releaseAtEnd(mlirIRRewriterCreateFromOp(op).ptr, destroyRewriter)};
}

GraftError replaceOp(MlirRewriterBase rewriter, MlirOperation op,
                     MlirValue value) {
  GraftValueList values = graftValueListCreate();
  graftValueListAppend(values, value);
  GraftError error = graftRewriterReplaceOp(rewriter, op, values);
  graftValueListDestroy(values);
  return error;
}

GraftError buildValue(GraftOpState state, MlirRewriterBase builder,
                      MlirValue *value) {
  MlirOperation op;
  TRY(graftOpStateBuild(state, builder, &op));
  *value = mlirOperationGetResult(op, 0);
  return graftSuccess();
}

int main(int argc, char **argv) {
  mlirRegisterAllPasses();
  int numRun = 0;
  for (int index = 0; index < numTests; ++index) {
    currentTest = tests[index].name;
    if (argc > 1 && !strstr(currentTest, argv[1]))
      continue;
    startOver();
    tests[index].body();
    // A test takes the failures that it expects.
    CHECK_OK(graftContextTakeFailure(context));
    takeDiagnostics();
    while (numOwned > 0) {
      --numOwned;
      owned[numOwned].release(owned[numOwned].object);
    }
    graftDialectDestroy(dialect);
    while (numContexts > 0)
      mlirContextDestroy(contexts[--numContexts]);
    ++numRun;
  }
  printf("%d passed, 0 failed\n", numRun);
  return numRun == 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
