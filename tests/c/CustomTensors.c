// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Bufferizing a tensor type of one's own, which MLIR's analysis passes over.

#include "Test.h"

static GraftError toMemRef(void *data, MlirType type, MlirType *buffer) {
  *buffer = parseType("memref<2xi8>");
  return graftSuccess();
}

static GraftError allocate(void *data, MlirOperation op,
                           GraftBufferizer bufferizer,
                           MlirRewriterBase rewriter, GraftValueList results,
                           GraftVerdict verdict) {
  GraftOpState state =
      graftOpStateCreate(STR("memref.alloc"), mlirOperationGetLocation(op));
  graftOpStateAddResult(state, parseType("memref<2xi8>"));
  MlirValue buffer;
  TRY(buildValue(state, rewriter, &buffer));
  graftValueListAppend(results, buffer);
  return graftSuccess();
}

/// Hands the buffer to `t.touch`, and on to each result.
static GraftError touch(void *data, MlirOperation op,
                        GraftBufferizer bufferizer, MlirRewriterBase rewriter,
                        GraftValueList results, GraftVerdict verdict) {
  MlirValue buffer;
  TRY(graftBufferizerGetBuffer(bufferizer, mlirOperationGetOperand(op, 0),
                               &buffer));
  GraftOpState state =
      graftOpStateCreate(STR("t.touch"), mlirOperationGetLocation(op));
  graftOpStateAddOperand(state, buffer);
  if (mlirOperationGetNumResults(op) != 0)
    graftValueListAppend(results, buffer);
  return graftOpStateBuild(state, rewriter, NULL);
}

static GraftError isNew(void *data, MlirOperation op, MlirValue value,
                        bool *allocates, bool *isWritable) {
  *allocates = true;
  return graftSuccess();
}

static GraftError sharesBuffer(void *writes, MlirOperation op, intptr_t operand,
                               GraftBufferUse use) {
  graftBufferUseSetWrites(use, writes);
  graftBufferUseAddAlias(use, mlirOperationGetResult(op, 0), true, true);
  return graftSuccess();
}

static void addTensorOp(const char *name, const GraftBufferizableModel *model) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddVariadicOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddVariadicResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionSetFormat(
      op, STR("`(` $x `)` attr-dict `:` functional-type($x, $r)"));
  if (model)
    graftOpDefinitionAddBufferizable(op, model);
}

/// Null if the pass fails.
static const char *bufferize(const char *body) {
  startOver();
  graftKindDefinitionAddTensorLike(
      graftDialectAddType(dialect, STR("pair")),
      MODEL(GraftTensorLikeModel, .getBufferType = toMemRef));
  addTensorOp("touch", NULL);
  addTensorOp("new", MODEL(GraftBufferizableModel, .bufferize = allocate,
                           .describeValue = isNew));
  addTensorOp("write",
              MODEL(GraftBufferizableModel, .userData = "writes",
                    .bufferize = touch, .describeOperand = sharesBuffer));
  addTensorOp("view", MODEL(GraftBufferizableModel, .bufferize = touch,
                            .describeOperand = sharesBuffer));
  addTensorOp("silent", MODEL(GraftBufferizableModel, .bufferize = touch));
  load();
  MlirOperation module =
      parse(format("!p = !t.pair\n"
                   "!b = tensor<2xi8>\n"
                   "func.func @f(%%p: !p, %%c: i1, %%i: index, %%e: i8) {\n"
                   "  %%new = t.new() : () -> !p\n%s\n  return\n}",
                   body));
  return run(module,
             "one-shot-bufferize{bufferize-function-boundaries},canonicalize")
             ? print(module)
             : NULL;
}

static void checkRefused(const char *body, const char *message) {
  CHECK(!bufferize(body));
  CHECK_HAS(takeDiagnostics(), message);
}

TEST(aNewBufferIsWrittenInPlaceAlongAChain) {
  const char *done = bufferize("%0 = t.write(%new) : (!p) -> !p\n"
                               "%1 = t.view(%0) : (!p) -> !p\n"
                               "%2 = t.write(%1) : (!p) -> !p\n"
                               "t.silent(%2) : (!p) -> ()\n"
                               "t.silent(%2) : (!p) -> ()");
  CHECK(done && countOf(done, "t.touch(%alloc)") == 5);
  CHECK_LACKS(done, "t.pair");
}

TEST(aBufferThatOthersMayReadIsNotWritten) {
  const char *message = "may write to the buffer of operand #0";
  checkRefused("%0 = t.write(%p) : (!p) -> !p", message);
  checkRefused("%0 = t.write(%new) : (!p) -> !p\nt.silent(%new) : (!p) -> ()",
               message);
  checkRefused("%0 = t.silent(%new) : (!p) -> !p\nt.silent(%new) : (!p) -> ()",
               message);
  checkRefused("%0 = t.view(%new) : (!p) -> !p\n"
               "%1 = t.write(%0) : (!p) -> !p\nt.silent(%new) : (!p) -> ()",
               message);
  checkRefused(
      "scf.for %k = %i to %i step %i {\n%0 = t.write(%new) : (!p) -> !p\n}",
      message);
}

TEST(aBuiltinTensorIsCopiedOnItsWayIntoACustomOneAndOut) {
  const char *in =
      bufferize("%0 = tensor.from_elements %e, %e : !b\n"
                "%1 = t.view(%0) : (!b) -> !p\n"
                "%2 = tensor.insert %e into %0[%i] : !b\n"
                "t.silent(%1) : (!p) -> ()\nt.silent(%2) : (!b) -> ()");
  CHECK(in && countOf(in, "memref.copy") == 1);
  const char *out =
      bufferize("%0 = t.view(%new) : (!p) -> !b\n"
                "%1 = tensor.insert %e into %0[%i] : !b\n"
                "t.silent(%1) : (!b) -> ()\nt.silent(%new) : (!p) -> ()");
  CHECK(out && countOf(out, "memref.copy") == 1);
}

TEST(stockOpsThatWouldCrashOnACustomTensorAreRefused) {
  checkRefused("%0 = arith.select %c, %p, %new : !p\nt.silent(%0) : (!p) -> ()",
               "cannot be bufferized with a '!t.pair'");
  checkRefused("%0 = scf.execute_region -> !p {\nscf.yield %p : "
               "!p\n}\nt.silent(%0) : (!p) -> ()",
               "cannot be bufferized with a '!t.pair'");
}

TEST(aCustomTensorThatStaysMustBeShaped) {
  checkRefused("t.touch(%new) : (!p) -> ()", "was not bufferized");
  MlirOperation module = parse("func.func @f(%p: !t.pair) {\n"
                               "  t.silent(%p) : (!t.pair) -> ()\n"
                               "  return\n"
                               "}");
  CHECK(!run(module, "one-shot-bufferize"));
  CHECK_HAS(takeDiagnostics(), "needs both to be ShapedType");
}

TEST(aSliceOfAnUnknownOpsArgumentIsAnalysed) {
  GraftOpDefinition op = addOp("scope");
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddTrait(op, GraftTraitNoTerminator);
  load();
  CHECK_HAS(optimise("func.func @f(%e: i8, %i: index) {\n"
                     "  \"t.scope\"() ({\n"
                     "  ^entry(%a: tensor<2xi8>):\n"
                     "    %0 = tensor.extract_slice %a[0] [1] [1] : "
                     "tensor<2xi8> to tensor<1xi8>\n"
                     "    %1 = tensor.insert %e into %0[%i] : tensor<1xi8>\n"
                     "    %2 = tensor.insert_slice %1 into %a[1] [1] [1] : "
                     "tensor<1xi8> into tensor<2xi8>\n"
                     "    %3 = tensor.extract %0[%i] : tensor<1xi8>\n"
                     "  }) : () -> ()\n"
                     "  return\n"
                     "}",
                     "one-shot-bufferize{allow-unknown-ops}"),
            "t.scope");
}

/// Each gives its answer `numAnswers` times, and then fails.
static int numAnswers;

static GraftError describePair(void *data, MlirType type, MlirType *element,
                               GraftIndexList shape, bool *isRanked) {
  if (data && numAnswers-- <= 0)
    return graftErrorCreate(STR("no more"));
  *element = mlirIntegerTypeGet(context, 8);
  graftIndexListAppendConstant(shape, 2);
  return graftSuccess();
}

static GraftError toMemRefForAWhile(void *data, MlirType type,
                                    MlirType *buffer) {
  return numAnswers-- <= 0 ? graftErrorCreate(STR("no more"))
                           : toMemRef(data, type, buffer);
}

static GraftError toNothing(void *data, MlirType type, MlirType *buffer) {
  return graftSuccess();
}

static void loadShapedPair(const GraftTensorLikeModel *model, bool mayFail) {
  GraftKindDefinition pair = graftDialectAddType(dialect, STR("pair"));
  graftKindDefinitionAddTensorLike(pair, model);
  graftKindDefinitionAddShapedType(pair, MODEL(GraftShapedTypeModel,
                                               .userData = mayFail ? "" : NULL,
                                               .describe = describePair));
  addTensorOp("touch", NULL);
  addTensorOp("silent", MODEL(GraftBufferizableModel, .bufferize = touch));
  load();
}

static const char *const takingAPair = "func.func @f(%p: !t.pair) {\n"
                                       "  t.silent(%p) : (!t.pair) -> ()\n"
                                       "  return\n"
                                       "}\n";

static const char *const loadingFromAPair =
    "func.func @f(%p: !t.pair, %i: index) -> i8 {\n"
    "  %m = bufferization.to_buffer %p : !t.pair to memref<2xi8>\n"
    "  %x = memref.load %m[%i] : memref<2xi8>\n"
    "  return %x : i8\n"
    "}";

TEST(aCustomTensorCannotStayBeforeAMemRef) {
  loadShapedPair(MODEL(GraftTensorLikeModel, .getBufferType = toMemRef), false);
  const char *message = "cannot stay between '!t.pair' and a memref";
  CHECK(!run(parse(takingAPair), "one-shot-bufferize"));
  CHECK_HAS(takeDiagnostics(), message);
  CHECK(!run(
      parse(format(
          "module attributes {transform.with_named_sequence} {\n"
          "%s\n"
          "transform.named_sequence @__transform_main(\n"
          "    %%r: !transform.any_op) {\n"
          "  %%f = transform.structured.match ops{[\"func.func\"]} in %%r\n"
          "      : (!transform.any_op) -> !transform.any_op\n"
          "  transform.bufferization.one_shot_bufferize %%f\n"
          "      : (!transform.any_op) -> !transform.any_op\n"
          "  transform.yield\n"
          "}}",
          takingAPair)),
      "transform-interpreter"));
  CHECK_HAS(takeDiagnostics(), message);
  CHECK(!run(parse(loadingFromAPair), "canonicalize"));
  CHECK_HAS(takeDiagnostics(), message);
  CHECK(!run(parse(loadingFromAPair), "inline"));
  CHECK_HAS(takeDiagnostics(), message);
  CHECK_LACKS(
      optimise(
          takingAPair,
          "one-shot-bufferize{bufferize-function-boundaries},canonicalize"),
      "t.pair");
}

TEST(aSignatureWithoutABufferTypeIsRefused) {
  loadShapedPair(MODEL(GraftTensorLikeModel, .getBufferType = toNothing),
                 false);
  CHECK(!run(parse(takingAPair),
             "one-shot-bufferize{bufferize-function-boundaries}"));
  CHECK_HAS(takeDiagnostics(), "1: 'func.func' op cannot be bufferized: "
                               "'!t.pair' has no buffer type");
}

TEST(aBufferTypeThatFailsLaterFailsThePass) {
  loadShapedPair(
      MODEL(GraftTensorLikeModel, .getBufferType = toMemRefForAWhile), false);
  for (int count = 0; count < 3; ++count) {
    numAnswers = count;
    CHECK(!run(parse(takingAPair),
               "one-shot-bufferize{bufferize-function-boundaries}"));
    CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed, "no more");
    takeDiagnostics();
  }
}

TEST(aShapeThatFailsLaterKeepsItsRank) {
  loadShapedPair(MODEL(GraftTensorLikeModel, .getBufferType = toMemRef), true);
  for (int count = 0; count < 6; ++count) {
    numAnswers = count;
    tryParse(loadingFromAPair);
    CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed, "no more");
    takeDiagnostics();
  }
}
