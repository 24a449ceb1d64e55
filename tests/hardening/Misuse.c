// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The misuse matrix, whose calls generate-misuse writes from the headers. Every
// call must return. One that fails must leave the IR as it was.

#include "Test.h"

#include <stdlib.h>
#include <string.h>

typedef enum Expectation {
  MustSurvive,
  /// The call returns an error.
  MustFail,
  /// The dialect that was given the model is invalid.
  MustBeRefused,
} Expectation;

/// One handle of each kind, all of one context.
typedef struct Handles {
  MlirContext context;
  MlirModule module;
  MlirOperation op;
  MlirValue value;
  MlirType type;
  MlirAttribute attribute;
  MlirLocation location;
  MlirRegion region;
  MlirBlock block;
  MlirRewriterBase rewriter;
} Handles;

static Handles own;
static Handles foreign;
static MlirStringRef huge;
static const MlirStringRef names[] = {{"a", 1}};
static const char *before;
static MlirModule parsed;
static MlirOperation built;

static struct {
  void *object;
  void (*release)(void *);
  GraftError (*verify)(void *);
} kept[16];
static int numKept;

static GraftError verifyDialect(void *object) {
  return graftDialectVerify((GraftDialect){object});
}

static void *disown(void *object) {
  for (int index = 0; index < numKept; ++index)
    if (kept[index].object == object)
      kept[index].object = NULL;
  return object;
}

#define DEFINE_KEEP(Handle, destroy)                                           \
  static void release##Handle(void *object) { destroy((Handle){object}); }     \
  static Handle keep##Handle(Handle handle) {                                  \
    kept[numKept].object = handle.ptr;                                         \
    kept[numKept].verify =                                                     \
        strcmp(#Handle, "GraftDialect") == 0 ? verifyDialect : NULL;           \
    kept[numKept++].release = release##Handle;                                 \
    return handle;                                                             \
  }

static GraftError unreachable(void) { return graftErrorCreate(STR("called")); }

/// A model that claims `claimed` bytes, and has all its callbacks and one more.
static void *model(size_t claimed) {
  static struct {
    GRAFT_MODEL_HEADER;
    GraftError (*callbacks[16])(void);
  } any;
  any.structSize = claimed;
  for (int index = 0; index < 16; ++index)
    any.callbacks[index] = unreachable;
  return &any;
}

static void open(Handles *handles, MlirContext in) {
  handles->context = in;
  handles->module = mlirModuleCreateParse(
      in, STR("func.func @f(%x: tensor<?xi8>) {\n%0 = arith.addi %x, %x : "
              "tensor<?xi8>\nreturn\n}"));
  MlirOperation function =
      find(mlirModuleGetOperation(handles->module), "func.func");
  handles->op = find(function, "arith.addi");
  handles->value = mlirOperationGetOperand(handles->op, 0);
  handles->type = mlirValueGetType(handles->value);
  handles->attribute = mlirUnitAttrGet(in);
  handles->location = mlirOperationGetLocation(handles->op);
  handles->region = mlirOperationGetRegion(function, 0);
  handles->block = mlirOperationGetBlock(handles->op);
  handles->rewriter = mlirIRRewriterCreateFromOp(handles->op);
}

static void close(Handles *handles) {
  mlirIRRewriterDestroy(handles->rewriter);
  mlirModuleDestroy(handles->module);
}

static void begin(void) {
  if (!huge.data) {
    enum { Megabyte = 1 << 20 };
    huge =
        mlirStringRefCreate(memset(malloc(Megabyte), 'a', Megabyte), Megabyte);
    foreign.context = createContext();
    mlirContextEnableMultithreading(foreign.context, false);
  }
  mlirContextEnableMultithreading(context, false);
  open(&own, context);
  open(&foreign, foreign.context);
  before = print(mlirModuleGetOperation(own.module));
}

static void end(Expectation expectation, GraftError error, const char *call) {
  bool hasFailed = !graftErrorIsNull(error);
  checkThat(expectation != MustFail || hasFailed, "no error from", call,
            __FILE__, __LINE__);
  checkThat(!hasFailed ||
                strcmp(before, print(mlirModuleGetOperation(own.module))) == 0,
            "the IR was changed by", call, __FILE__, __LINE__);
  graftErrorDestroy(error);
  while (numKept > 0) {
    --numKept;
    if (expectation == MustBeRefused && kept[numKept].verify)
      CHECK_ERROR(kept[numKept].verify(kept[numKept].object), InvalidDefinition,
                  "model");
    if (kept[numKept].object)
      kept[numKept].release(kept[numKept].object);
  }
  if (!mlirModuleIsNull(parsed))
    mlirModuleDestroy(parsed);
  if (!mlirOperationIsNull(built))
    mlirOperationDestroy(built);
  parsed = (MlirModule){NULL};
  built = (MlirOperation){NULL};
  close(&own);
  close(&foreign);
}

#define MISUSE(expectation, ...)                                               \
  {                                                                            \
    GraftError error = graftSuccess();                                         \
    begin();                                                                   \
    __VA_ARGS__                                                                \
    end(expectation, error, #__VA_ARGS__);                                     \
  }

#define CREATE_MlirDialectRegistry mlirDialectRegistryCreate()
#define CREATE_GraftError graftErrorCreate(STR("error"))
#define CREATE_GraftDialect graftDialectCreate(STR("t"))
#define CREATE_GraftOpState graftOpStateCreate(STR("func.return"), own.location)
#define CREATE_GraftDataLayout graftDataLayoutCreate(own.op)
#define CREATE_GraftPass graftPassCreate(STR("misused"), STR(""), NULL)

#include "Misuse.inc"

TEST(toolsRefuseAMissingCommandLine) {
  MlirDialectRegistry none = {NULL};
  CHECK(graftOptMain(0, NULL, none) == 1 &&
        graftOptMain(-1, (const char *[]){"opt"}, none) == 1);
  CHECK(graftLanguageServerMain(1, (const char *[]){NULL}, none) == 1);
}
