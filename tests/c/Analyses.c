// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Owned.h"

static bool answer;
/// The answer of a query that must succeed.
#define ASK(query, ...)                                                        \
  (CHECK_OK(graftAnalyses##query(analyses, __VA_ARGS__, &answer)), answer)

enum { NumBlocks = 7 };
typedef struct Graph {
  /// The last block returns.
  unsigned successors[NumBlocks - 1][2];
} Graph;

/// Whether a path leads from `from` to `to` without going through `avoided`.
static bool leadsTo(const Graph *graph, unsigned from, unsigned to,
                    unsigned avoided) {
  bool reached[NumBlocks] = {false};
  reached[from] = from != avoided;
  for (int round = 0; round < NumBlocks; ++round)
    for (unsigned block = 0; block + 1 < NumBlocks; ++block)
      for (int side = 0; reached[block] && side < 2; ++side)
        reached[graph->successors[block][side]] |=
            graph->successors[block][side] != avoided;
  return reached[to];
}

TEST(dominanceFollowsItsDefinitionThroughEdits) {
  Graph graph;
  const char *text = "func.func @f(%c: i1) {\n";
  for (unsigned block = 0; block + 1 < NumBlocks; ++block) {
    graph.successors[block][0] = graph.successors[block][1] = block + 1;
    text = format("%scf.cond_br %%c, ^b%u, ^b%u {b%u}\n^b%u:\n", text,
                  block + 1, block + 1, block, block + 1);
  }
  MlirOperation module =
      parse(format("%sreturn {b%d}\n}", text, NumBlocks - 1));
  MlirOperation ends[NumBlocks];
  for (int block = 0; block < NumBlocks; ++block)
    ends[block] = marked(module, format("b%d", block));
  GraftAnalyses analyses = analyse(module);
  MlirRewriterBase rewriter = rewriterIn(module, ends[0]);
  uint64_t seed = 5;
  for (int step = 0; step < 100; ++step) {
    // The first side keeps every block between the entry and the return.
    unsigned block = draw(&seed, NumBlocks - 1);
    unsigned target = graph.successors[block][1] =
        1 + draw(&seed, NumBlocks - 1);
    CHECK_OK(graftRewriterSetSuccessor(rewriter, ends[block], 1,
                                       blockOf(ends[target])));
    for (unsigned pair = 0; pair < NumBlocks * NumBlocks; ++pair) {
      unsigned one = pair / NumBlocks;
      unsigned other = pair % NumBlocks;
      bool dominates = !leadsTo(&graph, 0, other, one);
      bool postDominates = !leadsTo(&graph, other, NumBlocks - 1, one);
      CHECK(ASK(Dominates, ends[one], ends[other]) == dominates);
      CHECK(ASK(BlockDominates, blockOf(ends[one]), blockOf(ends[other])) ==
            dominates);
      CHECK(ASK(PostDominates, ends[one], ends[other]) == postDominates);
      CHECK(ASK(BlockPostDominates, blockOf(ends[one]), blockOf(ends[other])) ==
            postDominates);
    }
  }
  MlirBlock found;
  CHECK_OK(
      graftAnalysesGetImmediateDominator(analyses, blockOf(ends[0]), &found));
  CHECK(!found.ptr);
  CHECK_OK(graftAnalysesGetImmediatePostDominator(
      analyses, blockOf(ends[NumBlocks - 1]), &found));
  CHECK(!found.ptr);
  CHECK_OK(graftRewriterSetSuccessor(rewriter, ends[0], 1, blockOf(ends[1])));
  CHECK_OK(
      graftAnalysesGetImmediateDominator(analyses, blockOf(ends[1]), &found));
  CHECK(found.ptr == blockOf(ends[0]).ptr);
  CHECK(ASK(Dominates, module, ends[1]) && !ASK(Dominates, ends[1], module));
}

static const char *const loop =
    "func.func @f(%n: index, %m: memref<?xi32>) -> i32 {\n"
    "  %one = arith.constant {one} 1 : index\n"
    "  %step = arith.constant {step} 2 : i32\n"
    "  %later = arith.constant {later} 3 : i32\n"
    "  %own = memref.alloc(%n) {own} : memref<?xi32>\n"
    "  %view = memref.cast %own {view} : memref<?xi32> to memref<4xi32>\n"
    "  %r = scf.for %i = %one to %n step %one iter_args(%a = %later) -> i32 {\n"
    "    %sum = arith.addi %a, %step {sum} : i32\n"
    "    memref.store %sum, %m[%i] {store} : memref<?xi32>\n"
    "    scf.yield %sum : i32\n"
    "  } {loop}\n"
    "  %total = arith.addi %r, %later {total} : i32\n"
    "  memref.dealloc %own {free} : memref<?xi32>\n"
    "  return {end} %total : i32\n"
    "}\n";

TEST(aValueStaysLiveThroughALoopThatUsesIt) {
  MlirOperation module = parse(loop);
  GraftAnalyses analyses = analyse(module);
  MlirOperation store = marked(module, "store");
  CHECK(!ASK(IsDeadAfter, markedValue(module, "step"), store));
  CHECK(!ASK(IsDeadAfter, markedValue(module, "later"), store));
  CHECK(ASK(IsDeadAfter, markedValue(module, "view"), store));
  CHECK(ASK(IsDeadAfter, markedValue(module, "step"), marked(module, "loop")));
  CHECK(!ASK(IsDeadAfter, markedValue(module, "sum"), store));
  CHECK(ASK(IsDeadAfter, markedValue(module, "sum"), marked(module, "total")));
  GraftValueList live = NEW(ValueList);
  CHECK_OK(graftAnalysesGetLiveOut(analyses, blockOf(store), live));
  CHECK_SAME(marksOfValues(live), "1 step later own ");
  CHECK(ASK(ValueDominates, markedValue(module, "step"), store));
  CHECK(!ASK(ValueDominates, markedValue(module, "loop"), store));
}

TEST(aliasesAndAccesses) {
  MlirOperation module = parse(loop);
  GraftAnalyses analyses = analyse(module);
  MlirValue given = mlirOperationGetOperand(marked(module, "store"), 1);
  MlirValue view = markedValue(module, "view");
  GraftAliasing aliasing;
  CHECK_OK(graftAnalysesAlias(analyses, view, markedValue(module, "own"),
                              &aliasing));
  CHECK(aliasing == GraftMustAlias);
  CHECK_OK(graftAnalysesAlias(analyses, view, given, &aliasing));
  CHECK(aliasing == GraftNoAlias);
  bool reads = true;
  CHECK(ASK(GetAccess, marked(module, "loop"), given, &reads) && !reads);
  CHECK(!ASK(GetAccess, marked(module, "loop"), view, &reads));
  CHECK(ASK(GetAccess, marked(module, "free"), view, &reads));
}

TEST(anOpThatSaysNothingMayAliasAndAccessAll) {
  GraftOpDefinition op = addOp("any");
  graftOpDefinitionAddOperand(op, STR("in"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("out"), TYPE(Any));
  load();
  MlirOperation module =
      parse("func.func @f() {\n"
            "  %a = memref.alloc() {a} : memref<i32>\n"
            "  %b = \"t.any\"(%a) {b} : (memref<i32>) -> memref<i32>\n"
            "  return\n"
            "}\n");
  GraftAnalyses analyses = analyse(module);
  GraftAliasing aliasing;
  CHECK_OK(graftAnalysesAlias(analyses, markedValue(module, "a"),
                              markedValue(module, "b"), &aliasing));
  CHECK(aliasing == GraftMayAlias);
  bool reads = false;
  CHECK(ASK(GetAccess, marked(module, "b"), markedValue(module, "a"), &reads) &&
        reads);
}

TEST(slicesSeeCapturedValues) {
  MlirOperation module = parse(loop);
  GraftAnalyses analyses = analyse(module);
  GraftOperationList slice = NEW(OperationList);
  CHECK_OK(
      graftAnalysesGetBackwardSlice(analyses, marked(module, "end"), slice));
  CHECK_SAME(marksOfOps(slice), "one later step loop total ");
  slice = NEW(OperationList);
  CHECK_OK(
      graftAnalysesGetForwardSlice(analyses, marked(module, "step"), slice));
  CHECK(graftOperationListGetSize(slice) == 6);
  CHECK_HAS(marksOfOps(slice), "loop total end ");
}

TEST(aLongSliceNeedsNoStack) {
  enum { Length = 100000 };
  MlirOperation module = parse(loop);
  MlirRewriterBase rewriter = rewriterIn(module, marked(module, "end"));
  MlirOperation last = marked(module, "step");
  for (int step = 0; step < Length; ++step)
    CHECK_OK(build(rewriter, &last,
                   (Recipe){"arith.addi", {resultOf(last), resultOf(last)}}));
  GraftOperationList slice = NEW(OperationList);
  CHECK_OK(graftAnalysesGetBackwardSlice(analyse(module), last, slice));
  CHECK(graftOperationListGetSize(slice) == Length);
  CHECK_OK(graftOperationVerify(module));
}

TEST(theCallGraphHasForwardedCalls) {
  addTry();
  load();
  MlirOperation module =
      parse("func.func @main(%x: i32) {\n"
            "  %s = t.try @even(%x) {start} : (i32) -> i32\n"
            "  %f = func.constant @taken : () -> ()\n"
            "  func.call_indirect %f() {indirect} : () -> ()\n"
            "  return\n"
            "}\n"
            "func.func private @even() {\n"
            "  call @odd() : () -> ()\n"
            "  call @leaf() : () -> ()\n"
            "  return\n"
            "}\n"
            "func.func private @odd() {\n"
            "  call @even() {back} : () -> ()\n"
            "  return\n"
            "}\n"
            "func.func private @leaf()\n"
            "func.func private @taken()\n");
  GraftAnalyses analyses = analyse(module);
  GraftOperationList ops = NEW(OperationList);
  GraftIndexList sizes = NEW(IndexList);
  CHECK_OK(graftAnalysesGetCallables(analyses, ops, sizes));
  CHECK_SAME(marksOfOps(ops), "leaf odd even main taken ");
  CHECK(graftIndexListGetSize(sizes) == 4);
  MlirOperation even = findSymbol(module, "even");
  ops = NEW(OperationList);
  CHECK_OK(graftAnalysesGetCallsTo(analyses, even, ops));
  CHECK_OK(graftAnalysesGetCallsIn(analyses, findSymbol(module, "main"), ops));
  CHECK_SAME(marksOfOps(ops), "start back start indirect ");
  CHECK(ASK(IsRecursive, even) &&
        !ASK(IsRecursive, findSymbol(module, "leaf")));
  CHECK(!ASK(HasUnknownCallers, even));
  CHECK(ASK(HasUnknownCallers, findSymbol(module, "taken")));
  MlirOperation callee;
  CHECK_OK(
      graftAnalysesGetCallee(analyses, marked(module, "indirect"), &callee));
  CHECK(!callee.ptr);
  CHECK_ERROR(graftAnalysesGetCallee(analyses, even, &callee), Unsupported,
              "no call");
  analyses = analyse(even);
  CHECK(ASK(HasUnknownCallers, even));
}

static GraftAnalyses captured;

static GraftError askCaptured(void *data, MlirOperation op,
                              MlirRewriterBase rewriter) {
  CHECK_ERROR(graftAnalysesDominates(captured, op, op, &answer), Stale,
              "is being rewritten");
  return graftSuccess();
}

TEST(aStaleAnalysisIsComputedAgainOrRefused) {
  MlirOperation module = parse(loop);
  GraftAnalyses analyses = captured = analyse(module);
  GraftAnalyses ofLoop = analyse(marked(module, "loop"));
  GraftAnalyses ofFunction = analyse(find(module, "func.func"));
  MlirOperation total = marked(module, "total");
  MlirValue step = markedValue(module, "step");
  MlirRewriterBase rewriter = rewriterIn(module, total);
  CHECK(ASK(IsDeadAfter, step, marked(module, "loop")));
  CHECK_OK(graftRewriterSetOperand(rewriter, total, 1, step));
  CHECK(!ASK(IsDeadAfter, step, marked(module, "loop")));
  mlirOperationSetOperand(total, 1, markedValue(module, "later"));
  graftAnalysesInvalidate(analyses);
  CHECK(ASK(IsDeadAfter, step, marked(module, "loop")));
  CHECK_ERROR(graftAnalysesDominates(ofLoop, total, total, &answer),
              InvalidArgument, "not in the 'scf.for'");

  CHECK_OK(graftRewriterSetType(rewriter, step, parseType("f32")));
  CHECK_ERROR(graftAnalysesIsDeadAfter(analyses, step, total, &answer),
              InvalidIR, "");
  CHECK_OK(graftRewriterSetType(rewriter, step, parseType("i32")));

  CHECK_OK(replaceOp(rewriter, marked(module, "loop"), step));
  CHECK_ERROR(graftAnalysesDominates(ofLoop, total, total, &answer), Stale,
              "may be gone");
  CHECK_OK(graftAnalysesDominates(ofFunction, total, total, &answer));
  CHECK_OK(applyPattern(module, "func.return", askCaptured));
  MlirOperation end = marked(module, "end");
  CHECK_ERROR(graftAnalysesDominates(ofFunction, end, end, &answer), Stale,
              "may be gone");
  CHECK(ASK(Dominates, end, end));
}

/// Does what each letter of its option says.
static GraftError runScript(void *data, MlirOperation op,
                            MlirRewriterBase rewriter, GraftPassOptions options,
                            GraftVerdict verdict) {
  MlirStringRef script = graftPassOptionsGet(options, STR("do"));
  for (size_t index = 0; index < script.length; ++index) {
    GraftAnalyses analyses = analyse(op);
    if (script.data[index] == 'a')
      CHECK(ASK(IsReachable, bodyOf(op)));
    else if (script.data[index] == 'p')
      graftAnalysesPreserve(analyses);
    else
      TRY(setAttribute(rewriter, marked(op, "sum"), "edited", "unit"));
  }
  return graftSuccess();
}

static GraftError keepBytes(void *place, const void *bytes, intptr_t size) {
  keepText(mlirStringRefCreate(bytes, (size_t)size), place);
  return graftSuccess();
}

/// How many of two passes compute the analysis, by MLIR's own report.
static int countComputations(const char *first, const char *second) {
  GraftPass pass = keepPass(graftPassCreate(
      STR("script"), STR(""), MODEL(GraftPassModel, .run = runScript)));
  graftPassAddOption(pass, STR("do"), STR(""), STR(""));
  GraftPipeline pipeline = NEW(Pipeline);
  CHECK_OK(graftPipelineAddPass(pipeline, pass, ref(format("do=%s", first))));
  CHECK_OK(graftPipelineAddPass(pipeline, pass, ref(format("do=%s", second))));
  const char *report = "";
  GraftRunOptions options = NEW(RunOptions);
  graftRunOptionsSetTimingReport(
      options,
      MODEL(GraftStreamModel, .userData = (void *)&report, .write = keepBytes));
  CHECK_OK(graftPipelineRun(pipeline, parse(loop), options));
  return countOf(report, "ConstantFlow");
}

TEST(aPassSharesMlirsCache) {
  CHECK(countComputations("a", "a") == 2);
  CHECK(countComputations("ap", "a") == 1);
  CHECK(countComputations("ape", "a") == 2);
  CHECK(countComputations("ap", "ea") == 2);
}

TEST(aliasesGoThroughControlFlow) {
  MlirOperation module =
      parse("func.func @f(%c: i1, %n: index) {\n"
            "  %a = memref.alloc() {a} : memref<i64>\n"
            "  %b = memref.alloc() {b} : memref<i64>\n"
            "  %other = memref.alloc() {other} : memref<i64>\n"
            "  %reduced = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) "
            "-> memref<i64> {\n"
            "    scf.reduce(%b : memref<i64>) {\n"
            "    ^both(%x: memref<i64>, %y: memref<i64>):\n"
            "      scf.reduce.return %y : memref<i64>\n"
            "    }\n"
            "  } {reduced}\n"
            "  cf.cond_br %c, ^end(%a : memref<i64>), ^end(%b : memref<i64>)\n"
            "^end(%m: memref<i64>):\n"
            "  %either = scf.if %c -> memref<i64> { scf.yield %m : memref<i64> "
            "} else { scf.yield %a : memref<i64> } {either}\n"
            "  return\n"
            "}\n");
  static const struct {
    const char *one, *other;
    GraftAliasing expected;
  } pairs[] = {{"reduced", "b", GraftMayAlias},
               {"either", "b", GraftMayAlias},
               {"either", "other", GraftNoAlias}};
  for (size_t index = 0; index < COUNT_OF(pairs); ++index) {
    GraftAliasing aliasing;
    CHECK_OK(graftAnalysesAlias(
        analyse(module), markedValue(module, pairs[index].one),
        markedValue(module, pairs[index].other), &aliasing));
    CHECK(aliasing == pairs[index].expected);
  }
}

static GraftError eraseThenLook(void *data, MlirOperation op,
                                MlirRewriterBase rewriter) {
  MlirOperation copy;
  TRY(graftRewriterEraseOp(rewriter, marked(op, "store")));
  CHECK_ERROR(graftAnalysesDominates(analyse(op), op, op, &answer), Stale,
              "in a conversion");
  return graftRewriterClone(rewriter, op, (GraftMapping){NULL}, &copy);
}

TEST(aConversionDoesNotShowWhatItHasErased) {
  CHECK_ERROR(applyConversion(parse(loop), "scf.for", eraseThenLook),
              CallbackFailed, "a copy would bring back");
}
