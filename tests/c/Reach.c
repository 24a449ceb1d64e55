// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What a rewriter may touch. Each edit of one table is tried within reach,
// where it must succeed, and beyond it, where it must be refused.

#include "Editing.h"

/// The parts of one function.
typedef struct Site {
  MlirOperation function, sum, unused, empty, pair;
  MlirValue number, tensor;
  MlirRegion first, second;
} Site;

/// An edit by code that works `here`, which involves what is `there`.
static Site here, there;

static const char *functionCalled(const char *name) {
  return format(
      "func.func @%s(%%x: i32, %%n: index, %%t: tensor<?xi8>) -> i32 {\n"
      "  %%sum = arith.addi %%x, %%x : i32\n"
      "  %%unused = \"t.op\"(%%x) : (i32) -> i32\n"
      "  %%empty = tensor.empty(%%n) : tensor<?xi8>\n"
      "  \"t.pair\"(%%empty) ({ ^entry(%%y: i32): }, { ^entry: })\n"
      "      : (tensor<?xi8>) -> ()\n"
      "  return %%sum : i32\n"
      "}\n",
      name);
}

static Site siteOf(MlirOperation module, const char *name) {
  MlirOperation function = findSymbol(module, name);
  MlirOperation pair = find(function, "t.pair");
  return (Site){function,
                find(function, "arith.addi"),
                find(function, "t.op"),
                find(function, "tensor.empty"),
                pair,
                mlirBlockGetArgument(bodyOf(function), 0),
                mlirBlockGetArgument(bodyOf(function), 2),
                mlirOperationGetRegion(pair, 0),
                mlirOperationGetRegion(pair, 1)};
}

static MlirOperation parseTwoFunctions(void) {
  MlirOperation module =
      parse(format("%s%s%s", functionCalled("a"), functionCalled("b"),
                   "func.func private @c(%x: i32) {\n"
                   "  %0 = \"t.asked\"() : () -> tensor<?xi8>\n  return\n}"));
  here = siteOf(module, "a");
  there = siteOf(module, "b");
  return module;
}

static MlirRewriterBase before(MlirRewriterBase rewriter, MlirOperation op) {
  mlirRewriterBaseSetInsertionPointBefore(rewriter, op);
  return rewriter;
}

static GraftValueList listed;
static GraftValueList listOf(MlirValue value) {
  graftValueListClear(listed);
  graftValueListAppend(listed, value);
  return listed;
}

#define EDIT(name) static GraftError name(MlirRewriterBase rewriter)

EDIT(markOp) { return setAttribute(rewriter, there.sum, "t.mark", "unit"); }
EDIT(markFunction) {
  return setAttribute(rewriter, there.function, "t.mark", "unit");
}
EDIT(setOperand) {
  return graftRewriterSetOperand(rewriter, there.unused, 0,
                                 resultOf(there.sum));
}
EDIT(setOperands) {
  return graftRewriterSetOperands(rewriter, there.unused, STR("x"),
                                  listOf(resultOf(there.sum)));
}
EDIT(setResultType) {
  return graftRewriterSetType(rewriter, resultOf(there.unused),
                              parseType("i8"));
}
EDIT(setArgumentType) {
  return graftRewriterSetType(
      rewriter, mlirBlockGetArgument(bodyOf(there.pair), 0), parseType("i8"));
}
EDIT(erase) { return graftRewriterEraseOp(rewriter, there.unused); }
EDIT(replace) { return replaceOp(rewriter, there.sum, there.number); }
EDIT(replaceOpUses) {
  return graftRewriterReplaceOpUses(rewriter, there.sum, listOf(there.number));
}
EDIT(replaceAllUses) {
  return graftRewriterReplaceAllUses(rewriter, resultOf(there.sum),
                                     there.number);
}
EDIT(moveWithin) {
  return graftRewriterMoveOp(before(rewriter, there.sum), there.unused);
}
EDIT(moveIn) {
  return graftRewriterMoveOp(before(rewriter, here.sum), there.unused);
}
EDIT(moveOut) {
  return graftRewriterMoveOp(before(rewriter, there.sum), here.unused);
}
EDIT(addBlock) { return appendBlock(rewriter, there.first); }
EDIT(moveRegionIn) {
  return graftRewriterMoveRegion(rewriter, there.second, here.first);
}
EDIT(moveRegionOut) {
  return graftRewriterMoveRegion(rewriter, here.second, there.first);
}
EDIT(inlineIn) {
  return inlineBlock(before(rewriter, here.sum), bodyOf(there.pair),
                     here.number);
}
EDIT(inlineOut) {
  return inlineBlock(before(rewriter, there.sum), bodyOf(here.pair),
                     there.number);
}
EDIT(buildOp) {
  return build(before(rewriter, there.sum), NULL,
               (Recipe){"t.op", .type = "i32"});
}
EDIT(buildConstant) {
  return graftBuildConstant(before(rewriter, there.sum), nowhere(),
                            parseAttribute("1"), &(MlirValue){NULL});
}
EDIT(buildDim) {
  return graftBuildDim(before(rewriter, there.sum), nowhere(), there.tensor, 0,
                       &(MlirValue){NULL});
}
EDIT(buildSize) {
  return graftBuildSize(before(rewriter, there.sum), nowhere(), there.tensor, 0,
                        &(int64_t){0}, &(MlirValue){NULL});
}
EDIT(buildClone) {
  GraftTypeList types = graftTypeListCreate();
  graftTypeListAppend(types, parseType("i32"));
  GraftError error =
      graftBuildClone(before(rewriter, there.sum), there.unused,
                      listOf(there.number), types, &(MlirOperation){NULL});
  graftTypeListDestroy(types);
  return error;
}
EDIT(buildShapes) {
  GraftShapes shapes = graftShapesCreate();
  GraftError error = graftOperationReifyShapes(
      there.empty, before(rewriter, there.empty), shapes);
  graftShapesDestroy(shapes);
  return error;
}
EDIT(askAboutChange) { return graftRewriterCheckChange(rewriter, there.sum); }
EDIT(askAboutRemoval) { return graftRewriterCheckRemoval(rewriter, there.sum); }

EDIT(useInNewOp) {
  return build(before(rewriter, here.sum), NULL,
               (Recipe){"t.op", {there.number}, "i32"});
}
EDIT(useAsOperand) {
  return graftRewriterSetOperand(rewriter, here.unused, 0, there.number);
}
EDIT(useAsOperands) {
  return graftRewriterSetOperands(rewriter, here.unused, STR("x"),
                                  listOf(there.number));
}
EDIT(useAsReplacement) { return replaceOp(rewriter, here.sum, there.number); }
EDIT(useForAllUses) {
  return graftRewriterReplaceAllUses(rewriter, resultOf(here.sum),
                                     there.number);
}
EDIT(useAsArgument) {
  return inlineBlock(before(rewriter, here.sum), bodyOf(here.pair),
                     there.number);
}
EDIT(useInDim) {
  return graftBuildDim(before(rewriter, here.sum), nowhere(), there.tensor, 0,
                       &(MlirValue){NULL});
}

EDIT(useInLooseOp) {
  MlirOperation op;
  TRY(build(NO_BUILDER, &op, (Recipe){"t.op", {there.number}, "i32"}));
  mlirOperationDestroy(op);
  return graftSuccess();
}
EDIT(useAsSuccessor) {
  GraftOpState state = graftOpStateCreate(STR("cf.br"), nowhere());
  graftOpStateAddSuccessor(state, mlirRegionGetFirstBlock(there.second));
  MlirOperation op;
  TRY(graftOpStateBuild(state, NO_BUILDER, &op));
  mlirOperationDestroy(op);
  return graftSuccess();
}
EDIT(setVisibility) {
  return graftOperationSetVisibility(there.function, GraftVisibilityPrivate);
}
EDIT(markArgument) {
  return graftOperationSetArgumentAttribute(there.function, 0, STR("t.mark"),
                                            parseAttribute("unit"));
}
EDIT(markResult) {
  return graftOperationSetResultAttribute(there.function, 0, STR("t.mark"),
                                          parseAttribute("unit"));
}
EDIT(runPatterns) { return applyPattern(there.function, NULL, NULL); }
EDIT(runConversion) { return applyConversion(there.function, NULL, NULL); }
EDIT(runPipeline) { return runPasses(there.function, "cse"); }

typedef enum Sort {
  /// It changes what is there, through the rewriter.
  Change = 1,
  /// It makes what is here use what is there, through the rewriter.
  Use = 2,
  /// It takes no rewriter.
  Direct = 4,
  /// It builds there, through the rewriter.
  Build = 8,
} Sort;

typedef struct Edit {
  const char *name;
  GraftError (*make)(MlirRewriterBase rewriter);
  Sort sort;
} Edit;

#define ROW(name, sort) {#name, name, sort}
static const Edit edits[] = {
    ROW(markOp, Change),         ROW(markFunction, Change),
    ROW(setOperand, Change),     ROW(setOperands, Change),
    ROW(setResultType, Change),  ROW(setArgumentType, Change),
    ROW(erase, Change),          ROW(replace, Change),
    ROW(replaceOpUses, Change),  ROW(replaceAllUses, Change),
    ROW(moveWithin, Change),     ROW(moveIn, Change),
    ROW(moveOut, Change),        ROW(addBlock, Change),
    ROW(moveRegionIn, Change),   ROW(moveRegionOut, Change),
    ROW(inlineIn, Change),       ROW(inlineOut, Change),
    ROW(buildOp, Build),         ROW(buildConstant, Build),
    ROW(buildDim, Build),        ROW(buildSize, Build),
    ROW(buildClone, Build),      ROW(buildShapes, Build),
    ROW(askAboutChange, Change), ROW(askAboutRemoval, Change),
    ROW(useInNewOp, Use),        ROW(useAsOperand, Use),
    ROW(useAsOperands, Use),     ROW(useAsReplacement, Use),
    ROW(useForAllUses, Use),     ROW(useAsArgument, Use),
    ROW(useInDim, Use),          ROW(useInLooseOp, Direct),
    ROW(useAsSuccessor, Direct), ROW(setVisibility, Direct),
    ROW(markArgument, Direct),   ROW(markResult, Direct),
    ROW(runPatterns, Direct),    ROW(runConversion, Direct),
    ROW(runPipeline, Direct),
};

/// What the callbacks below do once they are where the test wants them.
static void (*visit)(MlirRewriterBase rewriter);
static const Edit *due;
static GraftError outcome;
static int numVisits;

static GraftError visitOp(void *data, MlirOperation op,
                          MlirRewriterBase rewriter) {
  ++numVisits;
  visit(rewriter);
  return graftSuccess();
}

static GraftError visitFunction(void *data, MlirOperation op,
                                MlirRewriterBase rewriter) {
  MlirStringRef name;
  TRY(graftOperationGetSymbolName(op, &name));
  return mlirStringRefEqual(name, STR("a")) ? visitOp(data, op, rewriter)
                                            : graftSuccess();
}

static GraftError reify(void *data, MlirOperation op, MlirRewriterBase builder,
                        GraftShapes shapes) {
  return visitOp(data, op, builder);
}

static void setUp(void) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddVariadicOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  op = addOp("pair");
  graftOpDefinitionAddOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddVariadicRegion(op, STR("regions"));
  graftOpDefinitionAddTrait(op, GraftTraitNoTerminator);
  op = addOp("asked");
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddReifyShapes(
      op, MODEL(GraftReifyShapesModel, .reifyShapes = reify));
  load();
  loadStock("cf");
  if (!listed.ptr) {
    listed = graftValueListCreate();
    CHECK_OK(registerPass("t-visit", visitFunction));
  }
}

static void withGivenRewriter(MlirRewriterBase rewriter) {
  outcome = due->make(rewriter);
}

static void withRoot(MlirOperation root) {
  MlirRewriterBase rewriter = graftRewriterCreate(root);
  outcome = due->make(rewriter);
  graftRewriterDestroy(rewriter);
}

static void withRewriterForThere(MlirRewriterBase given) {
  withRoot(there.function);
}

static void withRewriterForModule(MlirRewriterBase given) {
  withRoot(mlirOperationGetParentOperation(there.function));
}

static void withMlirsRewriter(MlirRewriterBase given) {
  outcome = due->make(rewriterAt(here.sum));
}

/// Some edits leave IR that does not verify, which is beside the point here.
static void underPass(MlirOperation module) {
  run(module, "func.func(t-visit)");
}

static void underLibrarysPassManager(MlirOperation module) {
  graftErrorDestroy(runPasses(module, "func.func(t-visit)"));
}

static void underPattern(MlirOperation module) {
  CHECK_OK(applyPattern(here.function, "t.pair", visitOp));
}

static void underConversion(MlirOperation module) {
  CHECK_ERROR(applyConversion(here.function, "t.pair", visitOp), InvalidIR, "");
}

static void underQuery(MlirOperation module) {
  GraftShapes shapes = graftShapesCreate();
  CHECK_OK(
      graftOperationReifyShapes(find(module, "t.asked"), NO_BUILDER, shapes));
  graftShapesDestroy(shapes);
}

static void underNothing(MlirOperation module) {
  ++numVisits;
  withRoot(here.function);
}

typedef enum Target { Sibling, Itself, SeparateModule } Target;

static void tryEdits(int sorts, void (*enter)(MlirOperation), Target target,
                     bool isAllowed) {
  for (due = edits; due != edits + COUNT_OF(edits); ++due) {
    if (!(due->sort & sorts))
      continue;
    MlirOperation module = parseTwoFunctions();
    MlirOperation edited = module;
    if (target == SeparateModule)
      edited = parseTwoFunctions();
    if (target != Sibling)
      there = here;
    const char *text = printGeneric(edited);
    numVisits = 0;
    enter(module);
    CHECK(numVisits == 1);
    if (isAllowed) {
      CHECK_CODE(outcome, None, due->name);
    } else {
      CHECK_CODE(outcome, InvalidArgument, due->name);
      CHECK_SAME(printGeneric(edited), text);
    }
    takeDiagnostics();
  }
}

enum { All = Change | Build | Use | Direct };

static void (*const anyRewriter[])(MlirRewriterBase) = {
    withGivenRewriter, withRewriterForThere, withRewriterForModule,
    withMlirsRewriter};

TEST(reachOfAPassTakesInItsFunction) {
  setUp();
  for (size_t index = 0; index < COUNT_OF(anyRewriter); ++index) {
    visit = anyRewriter[index];
    tryEdits(All, underPass, Itself, true);
  }
}

TEST(reachOfAPassLeavesOutOtherFunctions) {
  setUp();
  for (size_t index = 0; index < COUNT_OF(anyRewriter); ++index) {
    visit = anyRewriter[index];
    tryEdits(All, underPass, Sibling, false);
    tryEdits(All, underLibrarysPassManager, Sibling, false);
  }
}

TEST(reachOfAPassIsTheSameOnOneThread) {
  setUp();
  mlirContextEnableMultithreading(context, false);
  visit = withMlirsRewriter;
  tryEdits(All, underPass, Sibling, false);
}

TEST(reachUnderAPassTakesInASeparateModule) {
  setUp();
  for (size_t index = 1; index < COUNT_OF(anyRewriter); ++index) {
    visit = anyRewriter[index];
    tryEdits(All, underPass, SeparateModule, true);
  }
  visit = withGivenRewriter;
  tryEdits(Change, underPass, SeparateModule, false);
  tryEdits(Build, underPass, SeparateModule, true);
}

TEST(reachOfACreatedRewriterIsItsRoot) {
  setUp();
  tryEdits(Change | Build | Use, underNothing, Itself, true);
  tryEdits(Change | Build, underNothing, Sibling, false);
}

TEST(reachOfAPatternIsWhereItIsApplied) {
  setUp();
  visit = withGivenRewriter;
  tryEdits(Change | Build, underPattern, Sibling, false);
  tryEdits(Change | Build, underConversion, Sibling, false);
}

TEST(reachOfAnInterfaceLeavesOutOtherFunctions) {
  setUp();
  visit = withGivenRewriter;
  tryEdits(Change | Build, underQuery, Sibling, false);
}

static void checkStays(MlirRewriterBase rewriter, MlirOperation op) {
  CHECK_ERROR(graftRewriterCheckRemoval(rewriter, op), InvalidArgument, "");
  CHECK_ERROR(graftRewriterEraseOp(rewriter, op), InvalidArgument, "");
}

static MlirOperation asked;

static void probeInterface(MlirRewriterBase builder) {
  MlirOperation function = mlirOperationGetParentOperation(asked);
  CHECK_OK(graftRewriterCheckChange(builder, function));
  CHECK_OK(graftRewriterCheckRemoval(builder, find(function, "func.return")));
  CHECK_ERROR(graftRewriterCheckChange(
                  builder, mlirOperationGetParentOperation(function)),
              InvalidArgument, "");
  checkStays(builder, asked);
  checkStays(builder, function);
}

TEST(reachOfAnInterfaceKeepsTheOpThatWasAsked) {
  setUp();
  MlirOperation module = parseTwoFunctions();
  asked = find(module, "t.asked");
  visit = probeInterface;
  numVisits = 0;
  underQuery(module);
  CHECK(numVisits == 1);
}

static void probeAroundFunction(MlirRewriterBase given) {
  MlirOperation module = mlirOperationGetParentOperation(here.function);
  MlirRewriterBase created = graftRewriterCreate(module);
  const MlirRewriterBase rewriters[] = {given, created, rewriterAt(here.sum)};
  for (size_t index = 0; index < COUNT_OF(rewriters); ++index) {
    MlirRewriterBase rewriter = rewriters[index];
    checkStays(rewriter, here.function);
    checkStays(rewriter, there.function);
    checkStays(rewriter, module);
    CHECK_ERROR(setAttribute(rewriter, module, "t.mark", "unit"),
                InvalidArgument, "");
    CHECK_ERROR(graftRewriterMoveOp(before(rewriter, here.sum), there.function),
                InvalidArgument, "");
    before(rewriter, here.function);
    CHECK_ERROR(build(rewriter, NULL, (Recipe){"t.op", .type = "i32"}),
                InvalidArgument, "");
    CHECK_ERROR(graftRewriterMoveOp(rewriter, here.unused), InvalidArgument,
                "");
  }
  graftRewriterDestroy(created);
  CHECK_ERROR(applyPattern(module, NULL, NULL), InvalidArgument, "");
  CHECK_ERROR(applyConversion(module, NULL, NULL), InvalidArgument, "");
  CHECK_ERROR(runPasses(module, "cse"), InvalidArgument, "");
}

TEST(reachOfAPassLeavesOutWhatHoldsItsFunction) {
  setUp();
  MlirOperation module = parseTwoFunctions();
  const char *text = printGeneric(module);
  visit = probeAroundFunction;
  numVisits = 0;
  CHECK(run(module, "func.func(t-visit)") && numVisits == 1);
  CHECK_SAME(printGeneric(module), text);
  CHECK_OK(graftRewriterEraseOp(rewriterAt(here.sum), there.function));
}

TEST(aCreatedRewriterKeepsItsRootAndMayOutliveIt) {
  setUp();
  MlirOperation module = parseTwoFunctions();
  MlirRewriterBase rewriter = graftRewriterCreate(here.function);
  CHECK(mlirBlockIsNull(mlirRewriterBaseGetInsertionBlock(rewriter)));
  CHECK_OK(graftRewriterCheckChange(rewriter, here.function));
  checkStays(rewriter, here.function);

  MlirRewriterBase mlirs = rewriterAt(module);
  graftRewriterDestroy(mlirs);
  CHECK_OK(graftRewriterEraseOp(mlirs, here.function));
  graftRewriterDestroy(rewriter);
  CHECK_LACKS(print(module), "@a");
}
