// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A pattern that declines, fails or spoils an op leaves the IR as it found it.

#include "Editing.h"

#include <string.h>

static const char program[] =
    "func.func @f(%x: i32, %y: i32) -> i32 {\n"
    "  %a = \"t.old\"(%x, %y) {mark = 1} : (i32, i32) -> i32\n"
    "  %b = \"t.old\"(%a) ({\n"
    "  ^entry(%p: i32):\n"
    "    %c = \"t.old\"(%p, %a) : (i32, i32) -> i32\n"
    "    %d = \"t.old\"(%c) ({\n"
    "      %e = \"t.old\"(%c, %x) : (i32, i32) -> i32\n"
    "    }) : (i32) -> i32\n"
    "  }, {\n"
    "    %f = \"t.old\"(%y) : (i32) -> i32\n"
    "  }) : (i32) -> i32\n"
    "  %root = \"t.root\"(%b) : (i32) -> i32\n"
    "  %less = arith.cmpi slt, %x, %y : i32\n"
    "  \"t.keep\"(%less) : (i1) -> ()\n"
    "  %g = \"t.old\"(%root, %a) : (i32, i32) -> i32\n"
    "  %h = \"t.old\"() : () -> i32\n"
    "  return %g : i32\n"
    "}";

enum { MaxOps = 256 };

typedef struct Ops {
  /// Of the ops to list, or null for all.
  const char *name;
  MlirOperation all[MaxOps];
  size_t count;
} Ops;

static MlirWalkResult collect(MlirOperation op, void *data) {
  Ops *ops = data;
  if (!ops->name ||
      mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)),
                         ref(ops->name))) {
    CHECK(ops->count < MaxOps);
    ops->all[ops->count++] = op;
  }
  return MlirWalkResultAdvance;
}

static Ops list(MlirOperation root, const char *name) {
  Ops ops = {name};
  mlirOperationWalk(root, collect, &ops, MlirWalkPreOrder);
  return ops;
}

typedef enum Ending { Declining, Failing, Spoiling } Ending;

/// What the pattern does, to which function, and how it ends.
static void (*script)(MlirRewriterBase rewriter);
static MlirOperation function, root;
static Ending ending;
static int numRuns;

static GraftError rewrite(void *data, MlirOperation op,
                          MlirRewriterBase rewriter) {
  ++numRuns;
  MlirOperation comparison = find(function, "arith.cmpi");
  script(rewriter);
  if (ending == Spoiling)
    CHECK_OK(setAttribute(rewriter, comparison, "predicate", NULL));
  return ending == Failing ? graftErrorCreate(STR("gave up")) : graftSuccess();
}

static void define(void) {
  static const char *const names[] = {"old", "new", "root", "keep"};
  for (size_t index = 0; index < COUNT_OF(names); ++index) {
    GraftOpDefinition op = addOp(names[index]);
    graftOpDefinitionAddVariadicOperand(op, STR("x"), TYPE(Any));
    graftOpDefinitionAddVariadicResult(op, STR("r"), TYPE(Any));
    graftOpDefinitionAddOptionalAttribute(op, STR("mark"), ATTRIBUTE(Any));
    graftOpDefinitionAddVariadicRegion(op, STR("regions"));
    graftOpDefinitionAddTrait(op, GraftTraitNoTerminator);
  }
  graftOpDefinitionAddCanonicalization(
      graftDialectGetOp(dialect, STR("root")), 1,
      MODEL(GraftPatternModel, .rewrite = rewrite));
  load();
}

static GraftError greedily(MlirOperation module) {
  return applyPattern(module, "t.root", rewrite);
}

static GraftError canonicalizing(MlirOperation module) {
  return runPasses(module, "func.func(canonicalize)");
}

/// An illegal op that stays is an error, which `checkUndone` does not expect.
static GraftError converting(MlirOperation module) {
  GraftError error = applyConversion(module, "t.root", rewrite);
  if (ending != Declining)
    return error;
  // A script that takes an op away twice fails, which is undone as well.
  GraftErrorCode code = codeOf(error);
  CHECK(code == GraftErrorInvalidIR || code == GraftErrorCallbackFailed);
  return graftSuccess();
}

static void checkUndone(GraftError (*driver)(MlirOperation), Ending how,
                        const char *label) {
  MlirModule parsed = mlirModuleCreateParse(context, ref(program));
  MlirOperation module = mlirModuleGetOperation(parsed);
  function = find(module, "func.func");
  root = find(module, "t.root");
  const char *text = printGeneric(module);
  Ops before = list(module, NULL);
  ending = how;
  numRuns = 0;

  GraftError error = driver(module);
  checkThat(numRuns > 0 && (how == Declining) == !error.ptr, label,
            graftErrorGetMessage(error).data, __FILE__, __LINE__);
  if (how == Failing)
    CHECK_ERROR(error, CallbackFailed, "gave up");
  else
    graftErrorDestroy(error);
  const char *left = printGeneric(module);
  checkThat(strcmp(left, text) == 0, label, left, __FILE__, __LINE__);
  // The caller's handles still hold, and nothing counts as malformed.
  Ops after = list(module, NULL);
  checkThat(memcmp(before.all, after.all, sizeof before.all) == 0, label,
            "other ops", __FILE__, __LINE__);
  CHECK_CODE(graftOperationVerify(module), None, label);
  CHECK(!mlirValueGetFirstUse(resultOf(after.all[after.count - 2])).ptr);
  mlirModuleDestroy(parsed);
  takeDiagnostics();
}

static MlirValue argument(int index) {
  return mlirBlockGetArgument(bodyOf(function), index);
}

/// The ops `t.old`, in the order of the text.
enum { A, B, C, D, E, F, G, H };
static MlirOperation old(int index) {
  return list(function, "t.old").all[index];
}

static MlirOperation buildNew(MlirRewriterBase rewriter, MlirValue operand,
                              int numRegions) {
  MlirOperation op;
  CHECK_OK(
      build(rewriter, &op,
            (Recipe){"t.new", {operand}, "i32", .numRegions = numRegions}));
  return op;
}

/// Leaves the rewriter in the new op.
static MlirOperation buildHolder(MlirRewriterBase rewriter) {
  MlirOperation holder = buildNew(rewriter, argument(0), 1);
  CHECK_OK(appendBlock(rewriter, mlirOperationGetRegion(holder, 0)));
  return holder;
}

#define SCRIPT(name) static void name(MlirRewriterBase rewriter)

// These touch only what they build.

SCRIPT(buildChain) {
  buildNew(rewriter, resultOf(buildNew(rewriter, argument(0), 0)), 0);
}
SCRIPT(moveNewIntoLater) {
  MlirOperation first = buildNew(rewriter, argument(0), 0);
  buildHolder(rewriter);
  CHECK_OK(graftRewriterMoveOp(rewriter, first));
}
SCRIPT(moveNewOutOfEarlier) {
  buildHolder(rewriter);
  MlirOperation inner = buildNew(rewriter, argument(0), 0);
  mlirRewriterBaseSetInsertionPointBefore(rewriter, old(C));
  CHECK_OK(graftRewriterMoveOp(rewriter, inner));
}
SCRIPT(eraseNewHolder) {
  MlirOperation holder = buildHolder(rewriter);
  buildHolder(rewriter);
  CHECK_OK(graftRewriterEraseOp(rewriter, holder));
}
SCRIPT(replaceNew) {
  MlirOperation first = buildNew(rewriter, argument(0), 0);
  buildNew(rewriter, resultOf(first), 0);
  CHECK_OK(replaceOp(rewriter, first, resultOf(old(A))));
}
SCRIPT(useLaterInEarlier) {
  MlirOperation first = buildNew(rewriter, argument(0), 0);
  MlirOperation second = buildNew(rewriter, resultOf(first), 0);
  // A conversion refuses the cycle.
  graftErrorDestroy(
      graftRewriterSetOperand(rewriter, first, 0, resultOf(second)));
}
SCRIPT(inlineNew) {
  MlirOperation holder = buildHolder(rewriter);
  buildNew(rewriter, argument(0), 0);
  mlirRewriterBaseSetInsertionPointBefore(rewriter, root);
  CHECK_OK(inlineBlock(rewriter, bodyOf(holder), argument(0)));
}

// These change what was there.

SCRIPT(changeInPlace) {
  CHECK_OK(setAttribute(rewriter, old(A), "mark", NULL));
  CHECK_OK(setAttribute(rewriter, old(B), "mark", "2"));
  CHECK_OK(setAttribute(rewriter, old(B), "other", "3"));
  CHECK_OK(graftRewriterSetOperand(rewriter, old(A), 0, argument(1)));
}
SCRIPT(changeTypes) {
  CHECK_OK(graftRewriterSetType(rewriter, resultOf(old(C)), parseType("i8")));
  CHECK_OK(graftRewriterSetType(
      rewriter, mlirBlockGetArgument(bodyOf(old(B)), 0), parseType("i8")));
}
SCRIPT(changeFunction) {
  CHECK_OK(setAttribute(rewriter, function, "sym_name", "\"g\""));
}
SCRIPT(eraseOld) { CHECK_OK(graftRewriterEraseOp(rewriter, old(D))); }
SCRIPT(replaceRoot) {
  CHECK_OK(
      replaceOp(rewriter, root, resultOf(buildNew(rewriter, argument(0), 0))));
}
SCRIPT(replaceHolder) { CHECK_OK(replaceOp(rewriter, old(B), argument(1))); }
SCRIPT(redirectUses) {
  CHECK_OK(
      graftRewriterReplaceAllUses(rewriter, resultOf(old(A)), argument(0)));
}
SCRIPT(moveOldIntoNew) {
  MlirOperation moved = old(H);
  buildHolder(rewriter);
  CHECK_OK(graftRewriterMoveOp(rewriter, moved));
}
SCRIPT(moveOldIntoNewAndErase) {
  MlirOperation moved = old(H);
  MlirOperation holder = buildHolder(rewriter);
  CHECK_OK(graftRewriterMoveOp(rewriter, moved));
  CHECK_OK(graftRewriterEraseOp(rewriter, holder));
}
SCRIPT(moveRegionIntoNew) {
  MlirRegion from = mlirOperationGetRegion(old(B), 0);
  MlirOperation holder = buildNew(rewriter, argument(0), 1);
  CHECK_OK(graftRewriterMoveRegion(rewriter, from,
                                   mlirOperationGetRegion(holder, 0)));
}
SCRIPT(inlineOld) {
  CHECK_OK(inlineBlock(rewriter, bodyOf(old(B)), argument(1)));
}
SCRIPT(appendToOld) {
  CHECK_OK(appendBlock(rewriter, mlirOperationGetRegion(old(B), 1)));
  buildNew(rewriter, argument(0), 0);
}

typedef struct Script {
  const char *name;
  void (*run)(MlirRewriterBase rewriter);
} Script;

#define ROW(name) {#name, name}
static const Script harmless[] = {
    ROW(buildChain),     ROW(moveNewIntoLater), ROW(moveNewOutOfEarlier),
    ROW(eraseNewHolder), ROW(replaceNew),       ROW(useLaterInEarlier),
    ROW(inlineNew)};
static const Script invasive[] = {
    ROW(changeInPlace),     ROW(changeFunction),
    ROW(eraseOld),          ROW(replaceRoot),
    ROW(replaceHolder),     ROW(redirectUses),
    ROW(moveOldIntoNew),    ROW(moveOldIntoNewAndErase),
    ROW(moveRegionIntoNew), ROW(inlineOld),
    ROW(appendToOld)};

static void checkScripts(const Script *scripts, size_t count,
                         GraftError (*driver)(MlirOperation), Ending how) {
  for (size_t index = 0; index < count; ++index) {
    script = scripts[index].run;
    checkUndone(driver, how, scripts[index].name);
  }
}

static void checkEnding(GraftError (*driver)(MlirOperation), Ending how) {
  checkScripts(harmless, COUNT_OF(harmless), driver, how);
  if (how != Declining)
    checkScripts(invasive, COUNT_OF(invasive), driver, how);
  // A conversion refuses these changes.
  if (how != Declining && driver != converting)
    checkScripts(&(Script)ROW(changeTypes), 1, driver, how);
}

TEST(aPatternThatDeclinesIsUndone) {
  define();
  checkEnding(greedily, Declining);
  checkEnding(canonicalizing, Declining);
}

TEST(aPatternThatFailsIsUndone) {
  define();
  checkEnding(greedily, Failing);
  checkEnding(canonicalizing, Failing);
}

TEST(aPatternThatSpoilsAnOpIsUndone) {
  define();
  checkEnding(greedily, Spoiling);
  checkEnding(canonicalizing, Spoiling);
}

TEST(aConversionPatternIsUndone) {
  define();
  checkEnding(converting, Declining);
  checkEnding(converting, Failing);
}

TEST(aPatternThatSucceedsIsNotUndone) {
  define();
  MlirOperation module = parse(program);
  function = find(module, "func.func");
  root = find(module, "t.root");
  script = replaceRoot;
  ending = Declining;
  CHECK_OK(greedily(module));
  CHECK_HAS(print(module), "t.new");
  CHECK_LACKS(print(module), "t.root");
}

// Random scripts. An edit may be refused, which must change nothing either.

enum { SetType = 2, NumEdits = 11 };
static uint64_t firstSeed, seed;
static int numAccepted[NumEdits];

static MlirOperation pick(const char *name) {
  Ops ops = list(function, name);
  return ops.count != 0 ? ops.all[draw(&seed, ops.count)]
                        : (MlirOperation){NULL};
}

static MlirOperation pickAny(void) {
  return pick(draw(&seed, 2) ? "t.new" : "t.old");
}

static MlirOperation pickEditable(void) {
  return ending == Declining ? pick("t.new") : pickAny();
}

static MlirValue pickValue(void) {
  MlirOperation op = pickAny();
  return op.ptr ? resultOf(op) : argument(0);
}

static MlirRegion pickRegion(void) {
  MlirOperation op = pickEditable();
  intptr_t count = op.ptr ? mlirOperationGetNumRegions(op) : 0;
  return count != 0 ? mlirOperationGetRegion(op, draw(&seed, count))
                    : (MlirRegion){NULL};
}

static void pickPlace(MlirRewriterBase rewriter) {
  MlirRegion region = pickRegion();
  MlirOperation op = pickAny();
  if (region.ptr && mlirRegionGetFirstBlock(region).ptr)
    mlirRewriterBaseSetInsertionPointToEnd(rewriter,
                                           mlirRegionGetFirstBlock(region));
  else
    mlirRewriterBaseSetInsertionPointBefore(rewriter, op.ptr ? op : root);
}

static GraftError edit(MlirRewriterBase rewriter, unsigned kind) {
  pickPlace(rewriter);
  MlirOperation op = pickEditable();
  MlirValue value = pickValue();
  MlirRegion region = pickRegion();
  MlirValue result = op.ptr ? resultOf(op) : (MlirValue){NULL};
  switch (kind) {
  case 0:
    return setAttribute(rewriter, op, "mark", draw(&seed, 2) ? "7" : NULL);
  case 1:
    return graftRewriterSetOperand(rewriter, op, 0, value);
  case SetType:
    return graftRewriterSetType(rewriter, result, parseType("i8"));
  case 3:
    return graftRewriterEraseOp(rewriter, op);
  case 4:
    return replaceOp(rewriter, op, value);
  case 5:
    return graftRewriterReplaceAllUses(rewriter, result, value);
  case 6:
    return graftRewriterMoveOp(rewriter, op);
  case 7:
    return appendBlock(rewriter, region);
  case 8:
    return graftRewriterMoveRegion(rewriter, region, pickRegion());
  case 9:
    return inlineBlock(rewriter,
                       region.ptr ? mlirRegionGetFirstBlock(region)
                                  : (MlirBlock){NULL},
                       value);
  default:
    return build(
        rewriter, NULL,
        (Recipe){"t.new", {value}, "i32", .numRegions = (int)draw(&seed, 3)});
  }
}

SCRIPT(editAtRandom) {
  seed = firstSeed;
  for (unsigned left = 1 + draw(&seed, 40); left > 0; --left) {
    unsigned kind = draw(&seed, 4) == 0 ? NumEdits - 1 : draw(&seed, NumEdits);
    numAccepted[kind] += codeOf(edit(rewriter, kind)) == GraftErrorNone;
  }
}

static void checkRandomScripts(GraftError (*driver)(MlirOperation),
                               Ending how) {
  enum { NumScripts = 1000 };
  script = editAtRandom;
  memset(numAccepted, 0, sizeof numAccepted);
  for (firstSeed = 0; firstSeed < NumScripts; ++firstSeed)
    checkUndone(driver, how, format("seed %d, ending %d", (int)firstSeed, how));
  for (int kind = 0; kind < NumEdits; ++kind)
    checkThat(numAccepted[kind] > NumScripts / 100 ||
                  (kind == SetType && driver == converting),
              "too few edits of a kind",
              format("%d of kind %d", numAccepted[kind], kind), __FILE__,
              __LINE__);
}

TEST(randomPatternsAreUndone) {
  define();
  checkRandomScripts(greedily, Declining);
  checkRandomScripts(greedily, Failing);
  checkRandomScripts(greedily, Spoiling);
}

TEST(randomConversionPatternsAreUndone) {
  define();
  checkRandomScripts(converting, Declining);
  checkRandomScripts(converting, Failing);
}
