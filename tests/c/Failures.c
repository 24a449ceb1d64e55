// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

#include <stdatomic.h>

static atomic_int livePayloads;
static void releasePayload(void *payload) { --livePayloads; }

static GraftError failSpeculation(void *data, MlirOperation op,
                                  GraftSpeculatability *answer) {
  *answer = GraftSpeculatable;
  ++livePayloads;
  return graftErrorCreateWithPayload(STR("broken"), data, releasePayload);
}

static GraftError lieAboutSpeculation(void *data, MlirOperation op,
                                      GraftSpeculatability *answer) {
  *answer = 77;
  return graftSuccess();
}

static const char *loopIn(const char *name) {
  return format("func.func @%s(%%n: index) {\nscf.for %%i = %%n to %%n step "
                "%%n {\n\"t.op\"() : () -> ()\n}\nreturn\n}\n",
                name);
}

TEST(aFailureOnAWorkerReachesTheCaller) {
  static int payload;
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddNoMemoryEffect(op);
  graftOpDefinitionAddSpeculation(
      op, MODEL(GraftSpeculationModel, .userData = &payload,
                .getSpeculatability = failSpeculation));
  load();
  MlirOperation module = parse(
      format("%s%s%s%s", loopIn("a"), loopIn("b"), loopIn("c"), loopIn("d")));
  CHECK(!run(module, "func.func(loop-invariant-code-motion)"));
  CHECK_HAS(takeDiagnostics(),
            "3: 't.op' op callback 'getSpeculatability' failed: broken");
  // The cautious answer has kept every op in its loop.
  CHECK(countOf(print(module), "      \"t.op\"") == 4);
  GraftError failure = graftContextTakeFailure(context);
  CHECK(graftErrorGetPayload(failure, releasePayload) == &payload &&
        livePayloads == 1);
  CHECK_ERROR(failure, CallbackFailed, "broken");
  CHECK(livePayloads == 0);
}

TEST(anUnknownAnswerFailsTheQuery) {
  graftOpDefinitionAddSpeculation(
      addOp("op"),
      MODEL(GraftSpeculationModel, .getSpeculatability = lieAboutSpeculation));
  load();
  bool speculatable = true;
  CHECK_ERROR(graftOperationIsSpeculatable(
                  find(parse("\"t.op\"() : () -> ()"), "t.op"), &speculatable),
              CallbackFailed, "unknown answer 77");
  CHECK(!speculatable);
}

/// Runs a pipeline that a lying callback must fail, and checks that the IR
/// lives.
static void checkLie(const char *text, const char *pipeline,
                     const char *reason) {
  load();
  MlirOperation module = parse(text);
  CHECK(!run(module, pipeline));
  CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed, reason);
  CHECK(mlirOperationVerify(module));
}

static GraftOpDefinition addUnary(void) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("y"), TYPE(Any));
  return op;
}

static const char *const widening =
    "func.func @f(%x: i8) -> i32 {\n%0 = \"t.op\"(%x) : (i8) -> i32\nreturn %0 "
    ": i32\n}";

static GraftError foldToOperand(void *data, MlirOperation op, GraftFold fold) {
  for (int count = *(int *)data; count > 0; --count)
    graftFoldAppendValue(fold, mlirOperationGetOperand(op, 0));
  return graftSuccess();
}

TEST(aFoldOfTheWrongTypeFails) {
  graftOpDefinitionSetFolder(
      addUnary(),
      MODEL(GraftFoldModel, .userData = &(int){1}, .fold = foldToOperand));
  checkLie(widening, "canonicalize",
           "its result #0 has type 'i8' instead of 'i32'");
}

TEST(aFoldOfTheWrongCountFails) {
  graftOpDefinitionSetFolder(
      addUnary(),
      MODEL(GraftFoldModel, .userData = &(int){2}, .fold = foldToOperand));
  checkLie(widening, "sccp,canonicalize", "it replaced 2 results of 1");
}

static GraftError writeElsewhere(void *data, MlirOperation op,
                                 GraftEffectList effects) {
  graftEffectSetOperand(graftEffectListAdd(effects, GraftEffectRead), 5);
  return graftSuccess();
}

TEST(anEffectOnAnotherOperandFails) {
  graftOpDefinitionAddMemoryEffects(
      addUnary(), MODEL(GraftMemoryEffectsModel, .getEffects = writeElsewhere));
  checkLie(widening, "cse", "operand #5, which the op lacks");
}

static GraftError copyRange(void *data, MlirOperation op, GraftRanges ranges) {
  graftRangesSet(ranges, mlirOperationGetResult(op, 0),
                 graftRangesGet(ranges, mlirOperationGetOperand(op, 0)));
  return graftSuccess();
}

TEST(aRangeOfTheWrongWidthFails) {
  graftOpDefinitionAddIntRange(addUnary(),
                               MODEL(GraftIntRangeModel, .infer = copyRange));
  checkLie(widening, "int-range-optimizations",
           "a range of 8 bits to a value of type 'i32'");
}

static GraftError keepBuffer(void *data, MlirOperation op,
                             GraftBufferizer bufferizer,
                             MlirRewriterBase rewriter, GraftValueList results,
                             GraftVerdict verdict) {
  MlirValue buffer;
  TRY(graftBufferizerGetBuffer(bufferizer, mlirOperationGetOperand(op, 0),
                               &buffer));
  graftValueListAppend(results, buffer);
  return graftSuccess();
}

TEST(aBufferOfTheWrongTypeFails) {
  graftOpDefinitionAddBufferizable(
      addUnary(), MODEL(GraftBufferizableModel, .bufferize = keepBuffer));
  checkLie(
      "func.func @f(%x: tensor<2xi8>) -> tensor<3xi8> {\n%0 = \"t.op\"(%x) : "
      "(tensor<2xi8>) -> tensor<3xi8>\nreturn %0 : tensor<3xi8>\n}",
      "one-shot-bufferize", "is no buffer for 'tensor<3xi8>'");
}

static GraftError takeThird(void *data, MlirOperation op,
                            GraftAttributeList constants, intptr_t *successor) {
  *successor = 2;
  return graftSuccess();
}

TEST(aSuccessorThatIsNotTheOpsFails) {
  GraftOpDefinition op = addOp("br");
  graftOpDefinitionAddSuccessor(op, STR("next"));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddBranch(
      op, MODEL(GraftBranchModel, .getTakenSuccessor = takeThird));
  checkLie("func.func @f() {\n\"t.br\"()[^a] : () -> ()\n^a:\nreturn\n}",
           "sccp", "no successor #2");
}

static GraftError eraseParent(void *data, MlirOperation op,
                              MlirRewriterBase rewriter) {
  return graftRewriterEraseOp(rewriter, mlirOperationGetParentOperation(op));
}

TEST(aPatternCannotEraseWhatThePassRunsOn) {
  graftOpDefinitionAddCanonicalization(
      addUnary(), 1, MODEL(GraftPatternModel, .rewrite = eraseParent));
  checkLie(widening, "func.func(canonicalize)", "cannot change 'func.func'");
}

static GraftError buildMalformed(void *data, MlirOperation op,
                                 MlirRewriterBase rewriter) {
  GraftOpState state =
      graftOpStateCreate(STR("arith.addi"), mlirOperationGetLocation(op));
  graftOpStateAddOperand(state, mlirOperationGetOperand(op, 0));
  return graftOpStateBuild(state, rewriter, NULL);
}

TEST(aPatternCannotBuildAMalformedOp) {
  graftDialectAddDependency(dialect, STR("arith"));
  graftOpDefinitionAddCanonicalization(
      addUnary(), 1, MODEL(GraftPatternModel, .rewrite = buildMalformed));
  checkLie(widening, "canonicalize", "cannot build 'arith.addi'");
}

static GraftError describeUnbounded(void *data, MlirOperation op,
                                    GraftLoop loop) {
  MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
  graftLoopAddInductionVariable(loop, mlirBlockGetArgument(body, 0));
  return graftSuccess();
}

TEST(anInductionVariableWithoutBoundsFails) {
  GraftOpDefinition op = addOp("loop");
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddLoopLike(
      op, MODEL(GraftLoopLikeModel, .describe = describeUnbounded));
  load();
  CHECK(mlirOperationIsNull(tryParse(
      "\"t.loop\"() ({ ^bb0(%i: index): ub.unreachable }) : () -> ()")));
  CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed,
              "0 bounds or steps for 1 induction variables");
}
