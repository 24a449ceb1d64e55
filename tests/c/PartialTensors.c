// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Bufferization and tiling of ops that declare part of the truth.

#include "Partial.h"

/// How many buffers the program needs. Each starts with one.
static int countBuffers(const char *program) {
  return countOf(optimise(program, "one-shot-bufferize{allow-unknown-ops}"),
                 "memref.alloc(");
}

/// If the region repeats, its read comes after its write.
static const char *readingThenWriting(const char *name) {
  return format("func.func @f(%%a: f32, %%b: f32) {\n"
                "  %%t = tensor.from_elements %%a : tensor<f32>\n"
                "  \"t.%s\"() ({\n"
                "    %%old = tensor.extract %%t[] : tensor<f32>\n"
                "    %%w = tensor.insert %%b into %%t[] : tensor<f32>\n"
                "    %%new = tensor.extract %%w[] : tensor<f32>\n"
                "    \"t.yield\"(%%old, %%new) : (f32, f32) -> ()\n"
                "  }) : () -> ()\n"
                "  return\n"
                "}",
                name);
}

/// The result is the buffer of the first operand.
static GraftError passBuffer(void *data, MlirOperation op,
                             GraftBufferizer bufferizer,
                             MlirRewriterBase rewriter, GraftValueList results,
                             GraftVerdict verdict) {
  MlirValue buffer;
  TRY(graftBufferizerGetBuffer(bufferizer, mlirOperationGetOperand(op, 0),
                               &buffer));
  graftValueListAppend(results, buffer);
  return graftSuccess();
}

TEST(aWriteInARegionIsInPlaceOnlyIfThatRunsOnce) {
  addWithRegion("unknown");
  GraftOpDefinition op = addWithRegion("loop");
  graftOpDefinitionAddLoopLike(op, NULL);
  graftOpDefinitionAddBufferizable(
      op, MODEL(GraftBufferizableModel, .bufferize = passBuffer));
  graftOpDefinitionSetRegionExecution(addWithRegion("once"), STR("body"),
                                      GraftRegionRunsOnce);
  addYield();
  load();
  CHECK(countBuffers(readingThenWriting("unknown")) == 2);
  CHECK(countBuffers(readingThenWriting("loop")) == 2);
  CHECK(countBuffers(readingThenWriting("once")) == 1);
}

TEST(aRegionOpWithoutAModelIsStillUnknownToBufferization) {
  addWithRegion("scope");
  addYield();
  load();
  const char *program = "func.func @f(%t: tensor<f32>) -> tensor<f32> {\n"
                        "  %r = \"t.scope\"() ({ \"t.yield\"(%t) : "
                        "(tensor<f32>) -> () }) : () -> tensor<f32>\n"
                        "  return %r : tensor<f32>\n"
                        "}";
  MlirOperation module = parse(program);
  CHECK(!graftOperationHasInterface(find(module, "t.scope"),
                                    graftInterfaceGetBufferizable()));
  CHECK(!run(module, "one-shot-bufferize"));
  CHECK_HAS(takeDiagnostics(), "op was not bufferized");
  CHECK_HAS(optimise(program, "one-shot-bufferize{allow-unknown-ops}"),
            "t.scope");
}

/// `%r` comes of `%t` and is written. Then `%t` is read, or `%w` again.
static const char *writingThrough(const char *op, const char *read) {
  return format("func.func @f(%%a: f32, %%b: f32) -> (f32, f32) {\n"
                "  %%t = tensor.from_elements %%a : tensor<f32>\n"
                "  %%r = %s -> tensor<f32>\n"
                "  %%w = tensor.insert %%b into %%r[] : tensor<f32>\n"
                "  %%old = tensor.extract %%%s[] : tensor<f32>\n"
                "  %%new = tensor.extract %%w[] : tensor<f32>\n"
                "  return %%old, %%new : f32, f32\n"
                "}",
                op, read);
}

TEST(aResultMayBeAnOperandThatIsNotDescribed) {
  graftOpDefinitionAddBufferizable(
      addVariadic("same"),
      MODEL(GraftBufferizableModel, .bufferize = passBuffer));
  load();
  CHECK(countBuffers(writingThrough("\"t.same\"(%t) : (tensor<f32>)", "t")) >
        1);
}

/// The op gives way to its body, and to the buffer that this yields.
static GraftError dissolve(void *data, MlirOperation op,
                           GraftBufferizer bufferizer,
                           MlirRewriterBase rewriter, GraftValueList results,
                           GraftVerdict verdict) {
  MlirOperation yield = mlirBlockGetTerminator(
      mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0)));
  MlirValue yielded = mlirOperationGetOperand(yield, 0);
  MlirBlock body = mlirOperationGetBlock(yield);
  for (MlirOperation next = mlirBlockGetFirstOperation(body);
       !mlirOperationEqual(next, yield);
       next = mlirBlockGetFirstOperation(body))
    TRY(graftRewriterMoveOp(rewriter, next));
  if (mlirTypeIsATensor(mlirValueGetType(yielded)))
    return passBuffer(data, yield, bufferizer, rewriter, results, verdict);
  graftValueListAppend(results, yielded);
  return graftSuccess();
}

static GraftError leaveToParent(void *data, MlirOperation op,
                                GraftBufferizer bufferizer,
                                MlirRewriterBase rewriter,
                                GraftValueList results, GraftVerdict verdict) {
  MlirValue buffer;
  TRY(graftBufferizerGetBuffer(bufferizer, mlirOperationGetOperand(op, 0),
                               &buffer));
  GraftOpState state =
      graftOpStateCreate(STR("t.yield"), mlirOperationGetLocation(op));
  graftOpStateAddOperand(state, buffer);
  return graftOpStateBuild(state, rewriter, NULL);
}

static GraftError beWritable(void *data, MlirOperation op, MlirValue value,
                             bool *allocates, bool *isWritable) {
  return graftSuccess();
}

static GraftError yieldToParent(void *data, MlirOperation op, intptr_t operand,
                                GraftBufferUse use) {
  graftBufferUseSetMustBeInPlace(use, true);
  if (data)
    graftBufferUseAddAlias(
        use, mlirOperationGetResult(mlirOperationGetParentOperation(op), 0),
        /*isEquivalent=*/true, /*isDefinite=*/true);
  return graftSuccess();
}

static void checkYieldIsFollowed(const GraftBufferizableModel *yield) {
  GraftOpDefinition op = addWithRegion("scope");
  graftOpDefinitionSetRegionExecution(op, STR("body"), GraftRegionRunsOnce);
  graftOpDefinitionAddBufferizable(op, MODEL(GraftBufferizableModel,
                                             .bufferize = dissolve,
                                             .describeValue = beWritable));
  op = addYield();
  if (yield)
    graftOpDefinitionAddBufferizable(op, yield);
  load();
  const char *scope =
      "\"t.scope\"() ({ \"t.yield\"(%t) : (tensor<f32>) -> () }) : ()";
  CHECK(countBuffers(writingThrough(scope, "t")) == 2);
  CHECK(countBuffers(writingThrough(scope, "w")) == 1);
}

TEST(aYieldWithoutAModelMayBeItsParentsResult) { checkYieldIsFollowed(NULL); }

TEST(aYieldThatNamesNoAliasMayBeItsParentsResult) {
  checkYieldIsFollowed(MODEL(GraftBufferizableModel, .bufferize = leaveToParent,
                             .describeOperand = yieldToParent));
}

TEST(aYieldCanSayThatItIsItsParentsResult) {
  checkYieldIsFollowed(MODEL(GraftBufferizableModel, .userData = &dialect,
                             .bufferize = leaveToParent,
                             .describeOperand = yieldToParent));
}

TEST(tensorsThatCrossAnUndeclaredBranchAreRefused) {
  graftOpDefinitionAddSuccessor(addTerminator("br"), STR("to"));
  load();
  MlirOperation module =
      parse("func.func @f(%t: tensor<f32>, %x: f32) -> tensor<f32> {\n"
            "  \"t.br\"(%t)[^next] : (tensor<f32>) -> ()\n"
            "^next(%u: tensor<f32>):\n"
            "  %w = tensor.insert %x into %u[] : tensor<f32>\n"
            "  return %w : tensor<f32>\n"
            "}");
  CHECK(!run(module, "one-shot-bufferize{bufferize-function-boundaries}"));
  CHECK_HAS(takeDiagnostics(), "Branch");
}

static void addSilentOps(void) {
  graftOpDefinitionAddBufferizable(
      addVariadic("grow"),
      MODEL(GraftBufferizableModel, .bufferize = passBuffer));
  graftOpDefinitionAddBufferizable(
      addWithRegion("loop"),
      MODEL(GraftBufferizableModel, .bufferize = passBuffer));
  addWithRegion("unknown");
  addYield();
  load();
}

static void checkAnalysisEnds(const char *body) {
  CHECK_HAS(
      optimise(
          format("func.func @f(%%t: tensor<2xi8>, %%e: i8, %%i: index) {\n%s}",
                 body),
          "one-shot-bufferize{bufferize-function-boundaries "
          "test-analysis-only}"),
      "__inplace_operands_attr__");
}

TEST(theOriginOfATensorIsNotSoughtRoundALoop) {
  addSilentOps();
  checkAnalysisEnds("\"t.loop\"(%t) ({\n"
                    "^again(%a: tensor<2xi8>):\n"
                    "  %s = tensor.extract_slice %a[0] [2] [1]\n"
                    "      : tensor<2xi8> to tensor<2xi8>\n"
                    "  %w = tensor.insert %e into %s[%i] : tensor<2xi8>\n"
                    "  %x = tensor.extract %s[%i] : tensor<2xi8>\n"
                    "  \"t.yield\"(%w) : (tensor<2xi8>) -> ()\n"
                    "}) : (tensor<2xi8>) -> ()\n"
                    "return");
}

TEST(theOriginOfATensorIsNotSoughtThroughAPossibleAlias) {
  addSilentOps();
  const char *ops[] = {"\"t.grow\"(%w)", "\"t.unknown\"(%w) ({})"};
  for (size_t index = 0; index < 2; ++index)
    checkAnalysisEnds(
        format("  cf.br ^again(%%t : tensor<2xi8>)\n"
               "^again(%%a: tensor<2xi8>):\n"
               "  %%s = tensor.extract_slice %%a[0] [1] [1]\n"
               "      : tensor<2xi8> to tensor<1xi8>\n"
               "  %%w = tensor.insert %%e into %%s[%%i] : tensor<1xi8>\n"
               "  %%x = tensor.extract %%s[%%i] : tensor<1xi8>\n"
               "  %%n = %s : (tensor<1xi8>) -> tensor<2xi8>\n"
               "  %%c = arith.cmpi eq, %%x, %%e : i8\n"
               "  cf.cond_br %%c, ^again(%%n : tensor<2xi8>), ^exit\n"
               "^exit:\n"
               "  return",
               ops[index]));
}

static GraftError twoLoops(void *data, MlirOperation op, intptr_t *count) {
  *count = 2;
  return graftSuccess();
}

/// Rows 4 to 12 and columns 2 to 5, at the op's stride.
static GraftError getMiddle(void *data, MlirOperation op,
                            MlirRewriterBase builder, GraftTile domain) {
  int64_t stride = 1;
  graftAttributeGetInt(graftOperationGetAttribute(op, STR("stride")), &stride);
  for (int loop = 0; loop < 2; ++loop) {
    graftIndexListAppendConstant(graftTileGetOffsets(domain), loop ? 2 : 4);
    graftIndexListAppendConstant(graftTileGetSizes(domain), loop ? 3 : 8);
    graftIndexListAppendConstant(graftTileGetStrides(domain), stride);
  }
  return graftSuccess();
}

static GraftError clearTile(void *data, MlirOperation op,
                            MlirRewriterBase builder, GraftTile tile,
                            MlirOperation *tiled, GraftValueList values) {
  MlirLocation location = mlirOperationGetLocation(op);
  MlirValue slice;
  TRY(graftBuildSlice(builder, location, mlirOperationGetOperand(op, 0), tile,
                      &slice));
  GraftOpState state = graftOpStateCreate(STR("t.clear"), location);
  graftOpStateAddOperand(state, slice);
  return graftOpStateBuild(state, builder, tiled);
}

static MlirOperation parseClearing(const char *attributes) {
  addVariadic("clear");
  GraftOpDefinition op = addVariadic("clear_middle");
  graftOpDefinitionSetDestination(op, STR("operands"));
  graftOpDefinitionAddTiling(op, MODEL(GraftTilingModel, .countLoops = twoLoops,
                                       .getIterationDomain = getMiddle,
                                       .buildTile = clearTile));
  load();
  return parse(format(
      "module attributes {transform.with_named_sequence} {\n"
      "func.func @f(%%m: memref<16x16xf32>) {\n"
      "  \"t.clear_middle\"(%%m) %s : (memref<16x16xf32>) -> ()\n"
      "  return\n"
      "}\n"
      "transform.named_sequence @__transform_main(%%r: !transform.any_op) {\n"
      "  %%op = transform.structured.match ops{[\"t.clear_middle\"]} in %%r\n"
      "      : (!transform.any_op) -> !transform.any_op\n"
      "  %%tiled, %%loop = transform.structured.tile_using_for %%op tile_sizes "
      "[2]\n"
      "      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)\n"
      "  transform.yield\n"
      "}}",
      attributes));
}

TEST(aDomainWithOffsetsIsCoveredExactly) {
  MlirOperation module = parseClearing("");
  CHECK(run(module, "transform-interpreter,canonicalize"));
  CHECK_HAS(print(module), "= %c4 to %c12 step %c2");
  CHECK_HAS(print(module), "[%arg1, 2] [2, 3] [1, 1]");
}

TEST(aDomainWithStridesIsNotTiled) {
  CHECK(!run(parseClearing("{stride = 3}"), "transform-interpreter"));
  CHECK_HAS(takeDiagnostics(), "to tile");
}
