// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Analyses whose facts are sets of marks: each op adds the bit of its attribute
// `bit`, so a fact says which of them it has come through.

#include "Owned.h"

enum { Empty = 1 << 20, Unknown = (1 << 21) - 1 };

static GraftError unite(void *data, intptr_t known, intptr_t added,
                        intptr_t *joined) {
  *joined = known | added;
  return graftSuccess();
}

static GraftError getUnknown(void *data, MlirValue value, intptr_t *fact) {
  *fact = Unknown;
  return graftSuccess();
}

/// An op with `only` forgets its inputs, and one with `silent` gives no answer.
static GraftError addBit(void *data, MlirOperation op, GraftTransfer transfer) {
  int64_t bit = 0;
  graftAttributeGetInt(graftOperationGetAttribute(op, STR("bit")), &bit);
  intptr_t fact = Empty | bit;
  if (graftOperationGetAttribute(op, STR("silent")).ptr)
    return graftSuccess();
  if (!graftOperationGetAttribute(op, STR("only")).ptr)
    for (intptr_t index = 0; index < graftTransferGetNumInputs(transfer);
         ++index)
      fact |= graftTransferGetInput(transfer, index);
  for (intptr_t index = 0; index < graftTransferGetNumOutputs(transfer);
       ++index)
    graftTransferSetOutput(transfer, index, fact);
  return graftSuccess();
}

#define BITS(...)                                                              \
  MODEL(GraftDataFlowModel, .join = unite, .getUnknown = getUnknown,           \
        __VA_ARGS__)

static GraftDataFlow flow;
static MlirOperation module;

static void solveIn(MlirOperation root, GraftFlowKind kind) {
  const char *before = print(module);
  CHECK_OK(graftDataFlowSolve(analyse(root), kind, 0, BITS(.transfer = addBit),
                              &flow));
  keepDataFlow(flow);
  CHECK_SAME(print(module), before);
}

static void solve(GraftFlowKind kind, const char *text) {
  module = parse(text);
  solveIn(module, kind);
}

static intptr_t factOf(const char *mark, int result) {
  intptr_t fact = -1;
  CHECK_OK(graftDataFlowGetFact(
      flow, mlirOperationGetResult(marked(module, mark), result), &fact));
  return fact;
}

static intptr_t factBefore(const char *mark) {
  intptr_t fact = -1;
  CHECK_OK(graftDataFlowGetFactBefore(flow, marked(module, mark), &fact));
  return fact;
}

static intptr_t factAfter(const char *mark) {
  intptr_t fact = -1;
  CHECK_OK(graftDataFlowGetFactAfter(flow, marked(module, mark), &fact));
  return fact;
}

static const char *const calls =
    "func.func @main(%c: i1) -> i32 {\n"
    "  %token = arith.constant {token, bit = 1, only} 1 : i32\n"
    "  %given = arith.constant {given, bit = 2} 2 : i32\n"
    "  %status, %got = t.try @twice(%token, %given) {call, bit = 4} : (i32, "
    "i32) -> (i32, i32)\n"
    "  %no = arith.constant false\n"
    "  %r = scf.if %no -> i32 {\n"
    "    %dead = arith.constant {dead, bit = 8} 3 : i32\n"
    "    %s, %g = t.try @twice(%dead, %dead) : (i32, i32) -> (i32, i32)\n"
    "    %u = t.try @unused(%dead) : (i32) -> i32\n"
    "    scf.yield %dead : i32\n"
    "  } else {\n"
    "    scf.yield %got : i32\n"
    "  } {choice}\n"
    "  %out = arith.addi %r, %r {out, bit = 16} : i32\n"
    "  vector.print %out : i32 {print, bit = 32, only}\n"
    "  return {end} %status : i32\n"
    "}\n"
    "func.func private @twice(%x: i32) -> i32 {\n"
    "  %y = arith.addi %x, %x {inner, bit = 64} : i32\n"
    "  return %y : i32\n"
    "}\n"
    "func.func private @unused() {\n"
    "  %z = arith.constant {never} 0 : i32\n"
    "  return\n"
    "}\n";

TEST(factsGoForwardThroughForwardedCalls) {
  addTry();
  load();
  solve(GraftFlowSparseForward, calls);
  CHECK(factOf("call", 0) == Unknown);
  CHECK(factOf("call", 1) == (Empty | 2 | 64));
  CHECK(factOf("out", 0) == (Empty | 2 | 64 | 16));
  CHECK(factOf("dead", 0) == 0 && factOf("never", 0) == 0);
  // Alone, a function sees into no other.
  solveIn(findSymbol(module, "twice"), GraftFlowSparseForward);
  CHECK(factOf("inner", 0) == Unknown);
  solveIn(findSymbol(module, "main"), GraftFlowSparseForward);
  CHECK(factOf("call", 1) == (Empty | 1 | 2 | 4));
}

TEST(factsGoBackwardThroughForwardedCalls) {
  addTry();
  load();
  solve(GraftFlowSparseBackward, calls);
  CHECK(factOf("given", 0) == (Empty | 32 | 16 | 64));
  CHECK(factOf("token", 0) == Unknown && factOf("call", 0) == Unknown);
  CHECK(factOf("dead", 0) == 0);
  solveIn(findSymbol(module, "main"), GraftFlowSparseBackward);
  CHECK(factOf("given", 0) == Unknown);
}

TEST(denseFactsGoThroughCallsBothWays) {
  addTry();
  load();
  solve(GraftFlowDenseForward, calls);
  CHECK(factBefore("token") == Unknown);
  CHECK(factBefore("inner") == (Empty | 1 | 2));
  CHECK(factAfter("choice") == (Empty | 1 | 2 | 64 | 4));
  CHECK(factAfter("dead") == 0 && factAfter("never") == 0);
  solve(GraftFlowDenseBackward, calls);
  CHECK(factAfter("end") == Unknown);
  CHECK(factAfter("inner") == (Empty | 32 | 16 | 4));
  CHECK(factBefore("given") == (Empty | 32 | 16 | 4 | 64 | 2));
}

TEST(stockFactsGoThroughForwardedCalls) {
  addTry();
  load();
  module = parse(calls);
  GraftAnalyses analyses = analyse(module);
  MlirAttribute constant;
  CHECK_OK(graftAnalysesGetConstant(analyses, markedValue(module, "out"),
                                    &constant));
  CHECK(mlirAttributeEqual(constant, parseAttribute("8 : i32")));
  CHECK_OK(graftAnalysesGetConstant(analyses, markedValue(module, "call"),
                                    &constant));
  CHECK(!constant.ptr);
  bool isReachable = true;
  CHECK_OK(graftAnalysesIsReachable(analyses, blockOf(marked(module, "never")),
                                    &isReachable));
  CHECK(!isReachable);
}

static int64_t maximumOf(GraftAnalyses analyses, const char *mark) {
  GraftRanges ranges = graftRangesCreate();
  GraftIntRange range;
  uint64_t bound = 0;
  CHECK_OK(graftAnalysesGetRange(analyses, markedValue(module, mark), ranges,
                                 &range));
  CHECK(graftIntRangeGetBound(range, GraftSignedMaximum, 1, &bound));
  graftRangesDestroy(ranges);
  return (int64_t)bound;
}

TEST(rangesSettleInARecursionAndSpareConstants) {
  module = parse("func.func @main(%x: i64) {\n"
                 "  %mask = arith.constant 7 : i64\n"
                 "  %low = arith.andi %x, %mask {low} : i64\n"
                 "  %half = arith.constant {half} 0.5 : f32\n"
                 "  call @count(%low) : (i64) -> ()\n"
                 "  return\n"
                 "}\n"
                 "func.func private @count(%n: i64) {\n"
                 "  %one = arith.constant 1 : i64\n"
                 "  %next = arith.addi %n, %one {next} : i64\n"
                 "  call @count(%next) : (i64) -> ()\n"
                 "  return\n"
                 "}\n");
  GraftAnalyses analyses = analyse(module);
  CHECK(maximumOf(analyses, "low") == 7);
  CHECK(maximumOf(analyses, "next") == INT64_MAX);
  MlirAttribute constant;
  CHECK_OK(graftAnalysesGetConstant(analyses, markedValue(module, "half"),
                                    &constant));
  CHECK(constant.ptr);
}

TEST(aLoopWithoutBoundsHasAnyRange) {
  module = parse("func.func @f(%n: index) {\n"
                 "  affine.for %i = 0 to %n {\n"
                 "    %x = arith.maxsi %i, %i {x} : index\n"
                 "  }\n"
                 "  return\n"
                 "}\n");
  CHECK(maximumOf(analyse(module), "x") == INT64_MAX);
}

TEST(aFoldToAnotherValueFollowsThatValue) {
  // Stock `sccp` takes the difference for 1.
  module = parse("func.func @f(%b: i32, %c: i1) -> i32 {\n"
                 "  %one = arith.constant 1 : i32\n"
                 "  cf.br ^loop(%one : i32)\n"
                 "^loop(%a: i32):\n"
                 "  %sum = arith.addi %a, %b : i32\n"
                 "  %difference = arith.subi %sum, %b {difference} : i32\n"
                 "  %next = arith.addi %a, %one : i32\n"
                 "  cf.cond_br %c, ^loop(%next : i32), ^end\n"
                 "^end:\n"
                 "  return %difference : i32\n"
                 "}\n");
  MlirAttribute constant;
  CHECK_OK(graftAnalysesGetConstant(
      analyse(module), markedValue(module, "difference"), &constant));
  CHECK(!constant.ptr);
}

TEST(whatIsNotDeclaredIsUnknown) {
  GraftOpDefinition op = addOp("holder");
  graftOpDefinitionAddRegion(op, STR("body"));
  op = addOp("end");
  graftOpDefinitionAddVariadicOperand(op, STR("values"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  load();
  const char *text =
      "func.func @main() {\n"
      "  %a = arith.constant {a, bit = 1, only} 1 : i32\n"
      "  %b = arith.addi %a, %a {b, silent} : i32\n"
      "  %f = func.constant @taken : (i32) -> i32\n"
      "  %c = call @taken(%a) {c} : (i32) -> i32\n"
      "  %d = call @odd() {d} : () -> i32\n"
      "  \"t.holder\"() ({\n"
      "  ^entry(%x: i32):\n"
      "    %y = arith.addi %x, %x {y} : i32\n"
      "    \"t.end\"() : () -> ()\n"
      "  }) : () -> ()\n"
      "  return\n"
      "}\n"
      "func.func private @taken(%x: i32) -> i32 { return %x : i32 }\n"
      "func.func private @odd() -> i32 {\n"
      "  %k = arith.constant {k, bit = 2} 1 : i32\n"
      "  \"t.end\"(%k) {silent} : (i32) -> ()\n"
      "}\n";
  solve(GraftFlowSparseForward, text);
  CHECK(factOf("b", 0) == Unknown && factOf("c", 0) == Unknown);
  CHECK(factOf("d", 0) == Unknown && factOf("y", 0) == Unknown);
  solve(GraftFlowSparseBackward, text);
  CHECK(factOf("a", 0) == Unknown && factOf("k", 0) == Unknown);
  solve(GraftFlowDenseForward, text);
  CHECK(factBefore("y") == Unknown && factAfter("b") == Unknown);
  solve(GraftFlowDenseBackward, text);
  CHECK(factAfter("y") == Unknown && factAfter("k") == Unknown);
}

TEST(aSymbolThatEscapesInANestedModuleHasUnknownCallers) {
  solve(GraftFlowSparseForward,
        "module @inner {\n"
        "  func.func @main() -> ((i32) -> i32) {\n"
        "    %a = arith.constant 1 : i32\n"
        "    %c = call @taken(%a) {c} : (i32) -> i32\n"
        "    %f = func.constant @taken : (i32) -> i32\n"
        "    return %f : (i32) -> i32\n"
        "  }\n"
        "  func.func private @taken(%x: i32) -> i32 { return %x : i32 }\n"
        "}\n"
        "module @other {}\n");
  CHECK(factOf("c", 0) == Unknown);
}

static const char *const counting =
    "func.func @f(%c: i1) {\n"
    "  %one = arith.constant 1 : i32\n"
    "  cf.br ^loop(%one : i32)\n"
    "^loop(%i: i32):\n"
    "  %next = arith.addi %i, %one {next} : i32\n"
    "  cf.cond_br %c, ^loop(%next : i32), ^end\n"
    "^end:\n"
    "  return\n"
    "}\n";

static GraftError takeGreater(void *data, intptr_t known, intptr_t added,
                              intptr_t *joined) {
  *joined = known > added ? known : added;
  return graftSuccess();
}

static GraftError countTo5000(void *data, MlirOperation op,
                              GraftTransfer transfer) {
  intptr_t input = graftTransferGetNumInputs(transfer)
                       ? graftTransferGetInput(transfer, 0)
                       : 0;
  graftTransferSetOutput(transfer, 0, input < 5000 ? input + 1 : input);
  return graftSuccess();
}

TEST(aLatticeThatDoesNotSettleIsAnError) {
  module = parse(counting);
  const GraftDataFlowModel *model =
      MODEL(GraftDataFlowModel, .join = takeGreater, .getUnknown = getUnknown,
            .transfer = countTo5000);
  CHECK_ERROR(graftDataFlowSolve(analyse(module), GraftFlowSparseForward, 0,
                                 model, &flow),
              CallbackFailed, "does not settle");
  CHECK(!flow.ptr);
  CHECK_OK(graftDataFlowSolve(analyse(module), GraftFlowSparseForward, 5000,
                              model, &flow));
  keepDataFlow(flow);
  CHECK(factOf("next", 0) == 5000);
}

static GraftError eraseInTransfer(void *data, MlirOperation op,
                                  GraftTransfer transfer) {
  return graftRewriterEraseOp(rewriterIn(module, op),
                              find(module, "func.return"));
}

TEST(factsAndChangesDoNotMix) {
  solve(GraftFlowSparseForward, counting);
  intptr_t fact = 0;
  MlirOperation next = marked(module, "next");
  CHECK_ERROR(graftDataFlowGetFactAfter(flow, next, &fact), Unsupported,
              "sparse");
  CHECK_ERROR(
      graftDataFlowGetFact(flow, markedValue(parse(counting), "next"), &fact),
      InvalidArgument, "not in");
  CHECK_OK(setAttribute(rewriterIn(module, next), next, "bit", "1"));
  CHECK_ERROR(graftDataFlowGetFact(flow, resultOf(next), &fact), Stale,
              "has changed");
  CHECK_ERROR(graftDataFlowSolve(analyse(module), GraftFlowSparseForward, 0,
                                 BITS(.transfer = eraseInTransfer), &flow),
              CallbackFailed, "while a data-flow analysis is reading");
  CHECK_ERROR(graftDataFlowSolve(analyse(next), GraftFlowSparseForward, 0,
                                 BITS(.transfer = addBit), &flow),
              Unsupported, "IsolatedFromAbove");
}

TEST(evaluatingChangesNothing) {
  module = parse("func.func @f(%x: i32) -> i1 {\n"
                 "  %one = arith.constant 1 : i32\n"
                 "  %sum = arith.addi %x, %one {sum} : i32\n"
                 "  %less = arith.cmpi slt, %one, %x {less} : i32\n"
                 "  return %less : i1\n"
                 "}\n");
  const char *before = print(module);
  GraftAttributeList constants = graftAttributeListCreate();
  GraftAttributeList folded = graftAttributeListCreate();
  GraftValueList forwarded = NEW(ValueList);
  MlirOperation sum = marked(module, "sum");
  // This one would swap its operands in place.
  graftAttributeListAppend(constants, parseAttribute("1 : i32"));
  CHECK_ERROR(graftOperationEvaluate(sum, constants, folded, forwarded),
              InvalidArgument, "2 operands");
  graftAttributeListAppend(constants, (MlirAttribute){NULL});
  CHECK_OK(graftOperationEvaluate(marked(module, "less"), constants, folded,
                                  forwarded));
  CHECK(graftAttributeListGetSize(folded) == 0);
  CHECK_SAME(print(module), before);

  graftAttributeListClear(constants);
  graftAttributeListAppend(constants, parseAttribute("41 : i32"));
  graftAttributeListAppend(constants, parseAttribute("1 : i32"));
  CHECK_OK(graftOperationEvaluate(sum, constants, folded, forwarded));
  MlirValue built;
  MlirRewriterBase builder = rewriterIn(module, sum);
  CHECK_OK(graftBuildConstantLike(builder, resultOf(sum),
                                  graftAttributeListGet(folded, 0), &built));
  CHECK_HAS(print(module), "arith.constant 42 : i32");
  CHECK_OK(graftBuildConstantLike(builder, resultOf(sum),
                                  parseAttribute("\"text\""), &built));
  CHECK(!built.ptr);

  graftAttributeListClear(constants);
  graftAttributeListAppend(constants, parseAttribute("1 : i64"));
  graftAttributeListAppend(constants, parseAttribute("1 : i32"));
  CHECK_ERROR(graftOperationEvaluate(sum, constants, folded, forwarded),
              InvalidArgument, "no constant of type");
  graftAttributeListDestroy(constants);
  graftAttributeListDestroy(folded);
}

TEST(whatMlirLosesInARegionIsUnknown) {
  const char *text =
      "func.func @f(%t: tensor<8xi64>, %p: tensor<1xi64>, %b: i1) {\n"
      "  %first = arith.constant 0 : index\n"
      "  %zero = arith.constant {bit = 1, only} 0 : i64\n"
      "  %all = scf.forall (%i) in (8) shared_outs(%o = %t) -> tensor<8xi64> "
      "{\n"
      "    scf.forall.in_parallel {\n"
      "      tensor.parallel_insert_slice %p into %o[%i][1][1] : tensor<1xi64> "
      "into tensor<8xi64>\n"
      "    }\n"
      "  }\n"
      "  %x = tensor.extract %all[%first] : tensor<8xi64>\n"
      "  %either = scf.if %b -> i64 { scf.yield %x : i64 } else { scf.yield "
      "%zero : i64 } {either}\n"
      "  %token, %later = async.execute -> !async.value<i64> attributes "
      "{later} { async.yield %zero : i64 }\n"
      "  return\n"
      "}\n"
      "%a = arith.addi %b, %b {cyclic} : i64\n"
      "%b = arith.addi %a, %a : i64\n";
  solve(GraftFlowSparseForward, text);
  CHECK(factOf("either", 0) == Unknown && factOf("later", 1) == Unknown);
  CHECK(factOf("cyclic", 0) == Unknown);
  GraftAnalyses analyses = analyse(module);
  MlirAttribute constant;
  CHECK_OK(graftAnalysesGetConstant(analyses, markedValue(module, "either"),
                                    &constant));
  CHECK(!constant.ptr);
  CHECK_OK(graftAnalysesGetConstant(
      analyses, mlirOperationGetResult(marked(module, "later"), 1), &constant));
  CHECK(!constant.ptr);
  CHECK(maximumOf(analyses, "either") == INT64_MAX);
  solve(GraftFlowDenseForward, text);
  CHECK(factAfter("either") == Unknown);
}

TEST(rangesHoldWhatLoopsCompute) {
  module = parse("func.func @f(%b: i1, %n: index) {\n"
                 "  %first = arith.constant 0 : index\n"
                 "  %step = arith.constant 1 : index\n"
                 "  %zero = arith.constant 0 : i64\n"
                 "  %one = arith.constant 1 : i64\n"
                 "  %sum = scf.parallel (%i) = (%first) to (%n) step (%step) "
                 "init (%zero) -> i64 {\n"
                 "    scf.reduce(%one : i64) {\n"
                 "    ^both(%x: i64, %y: i64):\n"
                 "      %z = arith.addi %x, %y : i64\n"
                 "      scf.reduce.return %z : i64\n"
                 "    }\n"
                 "  }\n"
                 "  %either = scf.if %b -> i64 { scf.yield %sum : i64 } else { "
                 "scf.yield %zero : i64 } {parallel}\n"
                 "  %low = arith.constant 100 : i8\n"
                 "  %high = arith.constant 200 : i8\n"
                 "  %by = arith.constant 1 : i8\n"
                 "  %last = scf.for unsigned %i = %low to %high step %by "
                 "iter_args(%a = %zero) -> i64 : i8 {\n"
                 "    %wide = arith.extui %i : i8 to i64\n"
                 "    scf.yield %wide : i64\n"
                 "  } {unsigned}\n"
                 "  %count = scf.for %i = %first to %n step %step iter_args(%a "
                 "= %zero) -> i64 {\n"
                 "    %next = arith.addi %a, %one : i64\n"
                 "    %same = scf.for %j = %first to %n step %step "
                 "iter_args(%c = %next) -> i64 { scf.yield %c : i64 }\n"
                 "    scf.yield %same : i64\n"
                 "  } {nested}\n"
                 "  return\n"
                 "}\n");
  GraftAnalyses analyses = analyse(module);
  CHECK(maximumOf(analyses, "parallel") == INT64_MAX);
  CHECK(maximumOf(analyses, "unsigned") >= 199);
  CHECK(maximumOf(analyses, "nested") == INT64_MAX);
}

TEST(aFactComesBackFromWhatNeverEnds) {
  solve(GraftFlowDenseBackward, "func.func @f(%c: i1) {\n"
                                "  cf.cond_br %c, ^serve, ^on {loop}\n"
                                "^serve:\n"
                                "  vector.print %c : i1 {bit = 1, only}\n"
                                "  cf.br ^serve\n"
                                "^on:\n"
                                "  cf.cond_br %c, ^descend, ^done {recursion}\n"
                                "^descend:\n"
                                "  vector.print %c : i1 {bit = 4, only}\n"
                                "  call @again(%c) : (i1) -> ()\n"
                                "  cf.br ^done\n"
                                "^done:\n"
                                "  vector.print %c : i1 {bit = 2, only}\n"
                                "  return\n"
                                "}\n"
                                "func.func private @again(%c: i1) {\n"
                                "  call @again(%c) : (i1) -> ()\n"
                                "  return\n"
                                "}\n");
  CHECK(factBefore("recursion") == (Empty | 2 | 4));
  CHECK(factBefore("loop") == (Empty | 1 | 2 | 4));
}
