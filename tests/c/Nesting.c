// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// IR that is too deep for the stack is an error, and what is accepted fits.

#include "Editing.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { Abyss = 100000, Kilobyte = 1 << 10, Megabyte = 1 << 20 };

TEST(nestingOfTextCountsBrackets) {
  static const struct {
    const char *text;
    intptr_t levels;
  } cases[] = {{"", 0},
               {"i32", 0},
               {"() [] {} tuple<>", 1},
               {"{([tuple<i8>])}", 4},
               {"tuple<tuple<>>, tuple<>", 2},
               {"tuple<() -> tuple<tuple<>>>", 3},
               {"(((", 3},
               {"))) ((", 2},
               {"\"(((\" ()", 1},
               {"\"\\\"(((\" ()", 1},
               {"\"\\\\\" (())", 2},
               {"// (((\n()", 1},
               {"\"//\" (())", 2},
               {"%a < %b", 0},
               {"{ %a < %b\n %c < %d\n %e <= %f\n %0 < 4 }", 1},
               {"affine_set<(d) : (d >= 0, d <= 4, (d) >= 0)>", 3},
               {"ML\xEFR(((", -1}};
  for (size_t index = 0; index < COUNT_OF(cases); ++index)
    checkThat(graftTextGetNesting(ref(cases[index].text)) ==
                  cases[index].levels,
              "other levels in", cases[index].text, __FILE__, __LINE__);
}

TEST(nestingOfOpsCountsBlocks) {
  MlirOperation module = parse("func.func private @g()\n"
                               "module @m { func.func @f() { return } }");
  MlirOperation end = find(module, "func.return");
  CHECK(graftOperationGetNesting(module) == 3);
  CHECK(graftOperationGetNesting(findSymbol(module, "g")) == 0);
  CHECK(graftOperationGetNesting(end) == 0);
  CHECK(graftOperationGetNesting(parse("module {}")) == 1);
  CHECK(graftOperationGetDepth(module) == 0 &&
        graftOperationGetDepth(end) == 3);
}

/// A way to nest text: `prefix`, `open` many times, `core`, `close` as often,
/// and `suffix`.
typedef struct Shape {
  const char *prefix, *open, *core, *close, *suffix;
} Shape;

static char *put(char *end, const char *part, int times) {
  for (; times > 0; --times)
    for (const char *letter = part; *letter; ++letter)
      *end++ = *letter;
  return end;
}

/// The caller frees it.
static char *spell(Shape shape, int levels) {
  char *text =
      calloc(strlen(shape.prefix) + strlen(shape.core) + strlen(shape.suffix) +
                 1 + (strlen(shape.open) + strlen(shape.close)) * levels,
             1);
  if (!text)
    abort();
  char *end = put(put(text, shape.prefix, 1), shape.open, levels);
  put(put(put(end, shape.core, 1), shape.close, levels), shape.suffix, 1);
  return text;
}

static GraftError parseAndDrop(MlirStringRef text) {
  MlirModule module;
  TRY(graftModuleParse(context, text, STR("deep"), &module));
  mlirModuleDestroy(module);
  return graftSuccess();
}

static GraftError parseAsType(MlirStringRef text) {
  return graftTypeParse(context, text, &(MlirType){NULL});
}

static GraftError parseAsAttribute(MlirStringRef text) {
  return graftAttributeParse(context, text, &(MlirAttribute){NULL});
}

static GraftError parseAsIrdl(MlirStringRef text) {
  GraftDialect into = graftDialectCreate(STR("u"));
  GraftError error = graftDialectImportIrdl(into, text);
  graftDialectDestroy(into);
  return error;
}

static GraftError parseAsPipeline(MlirStringRef text) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  GraftError error = graftPassManagerAddPipeline(
      mlirPassManagerGetAsOpPassManager(manager), text);
  mlirPassManagerDestroy(manager);
  return error;
}

static const struct Reading {
  GraftError (*read)(MlirStringRef text);
  Shape shape;
} readings[] = {
    {parseAndDrop, {"", "module {", "", "}", ""}},
    {parseAndDrop, {"", "\"t.nest\"() ({", "", "}) : () -> ()", ""}},
    {parseAndDrop, {"", "t.nest {", "", "}", ""}},
    {parseAndDrop,
     {"func.func @f(%c: i1) {", "scf.if %c {", "", "}", "return }"}},
    {parseAndDrop,
     {"func.func @f() {", "affine.parallel () = () to () {", "", "}",
      "return }"}},
    {parseAndDrop, {"module attributes {t.a = ", "[", "", "]", "} {}"}},
    {parseAndDrop, {"module {} loc(", "fused[", "unknown", "]", ")"}},
    {parseAsAttribute, {"", "[", "", "]", ""}},
    {parseAsAttribute, {"", "{a = ", "1", "}", ""}},
    {parseAsAttribute, {"affine_map<(d) -> (", "(", "d", ")", ")>"}},
    {parseAsAttribute, {"affine_map<(d) -> (", "- ", "d", "", ")>"}},
    {parseAsAttribute, {"affine_map<(d, e) -> (", "d + ", "e", "", ")>"}},
    {parseAsAttribute, {"affine_map<(d)[s] -> (d", " mod s", "", "", ")>"}},
    {parseAsType, {"", "tuple<", "", ">", ""}},
    {parseAsType, {"", "tuple <", "", ">", ""}},
    {parseAsType, {"", "() -> (", "", ")", ""}},
    {parseAsType, {"", "!t.box<", "i8", ">", ""}},
    {parseAsType, {"", "!llvm.array<1 x ", "i8", ">", ""}},
    {parseAsIrdl,
     {"irdl.dialect @u { irdl.operation @op { %0 = irdl.is ", "[", "", "]",
      "} }"}},
    {parseAsPipeline, {"", "any(", "cse", ")", ""}},
};

static void define(void) {
  GraftOpDefinition op = addOp("nest");
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddTrait(op, GraftTraitNoTerminator);
  graftOpDefinitionAddRecursiveMemoryEffects(op);
  graftOpDefinitionSetSpeculatability(op, GraftRecursivelySpeculatable);
  graftOpDefinitionSetFormat(op, STR("$body attr-dict"));
  graftKindDefinitionAddParameter(graftDialectAddType(dialect, STR("box")),
                                  STR("element"), ATTRIBUTE(Any));
  load();
  loadStock("llvm");
}

/// The caller waits, so `body` may use the harness.
static void onStackOf(size_t size, void *(*body)(void *), void *data) {
  pthread_attr_t attributes;
  pthread_t thread;
  CHECK(pthread_attr_init(&attributes) == 0 &&
        pthread_attr_setstacksize(&attributes, size) == 0 &&
        pthread_create(&thread, &attributes, body, data) == 0 &&
        pthread_join(thread, NULL) == 0);
  pthread_attr_destroy(&attributes);
}

static GraftError readLevels(const void *data, int levels) {
  const struct Reading *reading = data;
  char *text = spell(reading->shape, levels);
  GraftError error = reading->read(ref(text));
  free(text);
  return error;
}

/// Homes in on the deepest IR that is accepted, and so shows that it fits.
static int findLimit(GraftError (*attempt)(const void *, int), const void *data,
                     const char *label) {
  CHECK_CODE(attempt(data, 2), None, label);
  CHECK_CODE(attempt(data, Abyss), InvalidArgument, label);
  int accepted = 2, refused = Abyss;
  while (refused - accepted > 1 + accepted / 32) {
    int levels =
        refused > 4 * accepted ? 2 * accepted : (accepted + refused) / 2;
    GraftError error = attempt(data, levels);
    *(error.ptr ? &refused : &accepted) = levels;
    if (error.ptr)
      CHECK_CODE(error, InvalidArgument, label);
  }
  return accepted;
}

static void *findLimitsOfText(void *data) {
  for (size_t index = 0; index < COUNT_OF(readings); ++index)
    findLimit(readLevels, &readings[index], readings[index].shape.open);
  return NULL;
}

TEST(deepTextIsRefusedOnAnyStack) {
  define();
  findLimitsOfText(NULL);
  onStackOf((size_t)256 * Kilobyte, findLimitsOfText, NULL);
}

TEST(comparisonsAreNoLevels) {
  GraftOpDefinition op = addOp("less");
  graftOpDefinitionAddOperand(op, STR("a"), INTEGER(8));
  graftOpDefinitionAddOperand(op, STR("b"), INTEGER(8));
  graftOpDefinitionSetFormat(op, STR("$a `<` $b attr-dict"));
  load();
  char *text = spell((Shape){"func.func @f(%a: i8, %b: i8) {\n",
                             "t.less %a < %b\n", "return }", "", ""},
                     Abyss);
  CHECK(graftTextGetNesting(ref(text)) == 1);
  CHECK_OK(parseAndDrop(ref(text)));
  free(text);
}

/// A module of `levels` blocks, built from the inside out by MLIR's own API.
static MlirOperation buildTower(int levels, MlirOperation *innermost) {
  MlirOperation op = {NULL};
  for (int level = 1; level <= levels; ++level) {
    MlirBlock block = mlirBlockCreate(0, NULL, NULL);
    if (op.ptr)
      mlirBlockAppendOwnedOperation(block, op);
    MlirRegion region = mlirRegionCreate();
    mlirRegionAppendOwnedBlock(region, block);
    MlirOperationState state = mlirOperationStateGet(
        level == levels ? STR("builtin.module") : STR("t.nest"), nowhere());
    mlirOperationStateAddOwnedRegions(&state, 1, &region);
    op = mlirOperationCreate(&state);
    if (level == 1)
      *innermost = op;
  }
  return op;
}

/// MLIR's own destructor would recurse.
static void destroyTower(MlirOperation op) {
  for (MlirOperation inner = op; inner.ptr;
       inner = mlirBlockGetFirstOperation(bodyOf(op)))
    op = inner;
  while (op.ptr) {
    MlirOperation parent = mlirOperationGetParentOperation(op);
    mlirOperationDestroy(op);
    op = parent;
  }
}

TEST(measuringNestingDoesNotRecurse) {
  define();
  MlirOperation innermost;
  MlirOperation tower = buildTower(Abyss, &innermost);
  CHECK(graftOperationGetNesting(tower) == Abyss);
  CHECK(graftOperationGetDepth(innermost) == Abyss - 1);
  destroyTower(tower);
  char *text = spell((Shape){"", "[", "", "]", ""}, Abyss);
  CHECK(graftTextGetNesting(ref(text)) == Abyss);
  free(text);
}

static GraftError runPatterns(MlirOperation op) {
  return applyPattern(op, NULL, NULL);
}
static GraftError runConversion(MlirOperation op) {
  return applyConversion(op, NULL, NULL);
}
static GraftError runPipeline(MlirOperation op) {
  return runPasses(op, "sccp,inline,cse,canonicalize");
}

static const struct Driver {
  const char *name;
  GraftError (*run)(MlirOperation op);
} drivers[] = {{"verifier", graftOperationVerify},
               {"attached models", graftOperationVerifyAttachedModels},
               {"patterns", runPatterns},
               {"conversion", runConversion},
               {"passes", runPipeline}};

static GraftError driveLevels(const void *driver, int levels) {
  MlirOperation tower = buildTower(levels, &(MlirOperation){NULL});
  GraftError error = ((const struct Driver *)driver)->run(tower);
  destroyTower(tower);
  return error;
}

static void *findLimitsOfDrivers(void *data) {
  for (size_t index = 0; index < COUNT_OF(drivers); ++index)
    findLimit(driveLevels, &drivers[index], drivers[index].name);
  return NULL;
}

TEST(deepOpsAreRefusedOnAnyStack) {
  define();
  findLimitsOfDrivers(NULL);
  onStackOf((size_t)256 * Kilobyte, findLimitsOfDrivers, NULL);
}

static void *findLimitOfModules(void *limit) {
  *(int *)limit = findLimit(readLevels, &readings[0], "modules");
  return NULL;
}

TEST(aLargerStackTakesDeeperIR) {
  // MLIR's workers have stacks of their own.
  mlirContextEnableMultithreading(context, false);
  int small, large;
  onStackOf(Megabyte, findLimitOfModules, &small);
  onStackOf((size_t)16 * Megabyte, findLimitOfModules, &large);
  CHECK(small >= 32 && large > 8 * small);
}

typedef struct Bytes {
  char data[Megabyte];
  size_t size;
} Bytes;

static void store(MlirStringRef part, void *data) {
  Bytes *bytes = data;
  CHECK(bytes->size + part.length <= sizeof bytes->data);
  memcpy(bytes->data + bytes->size, part.data, part.length);
  bytes->size += part.length;
}

static void *writeTower(void *bytes) {
  MlirOperation tower = buildTower(5000, &(MlirOperation){NULL});
  mlirOperationWriteBytecode(tower, store, bytes);
  destroyTower(tower);
  return NULL;
}

static void *refuseTower(void *data) {
  const Bytes *bytes = data;
  CHECK_ERROR(parseAndDrop(mlirStringRefCreate(bytes->data, bytes->size)),
              InvalidArgument, "");
  return NULL;
}

TEST(deepBytecodeIsRefused) {
  define();
  static Bytes bytes;
  onStackOf((size_t)64 * Megabyte, writeTower, &bytes);
  onStackOf((size_t)256 * Kilobyte, refuseTower, &bytes);
}
