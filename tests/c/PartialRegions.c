// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Loops and scopes that declare part of the truth, under the analyses.

#include "Partial.h"

/// It returns zero plus some multiple of its argument.
static const char *summing(const char *terminator) {
  return format("func.func @f(%%x: i32) -> i32 {\n"
                "  %%zero = arith.constant 0 : i32\n"
                "  %%r = \"t.loop\"(%%zero) ({\n"
                "  ^a(%%sum: i32):\n"
                "    %%next = arith.addi %%sum, %%x : i32\n"
                "    \"t.%s\"(%%next) : (i32) -> ()\n"
                "  }) : (i32) -> i32\n"
                "  return %%r : i32\n"
                "}",
                terminator);
}

TEST(aLoopWithAPlainTerminatorIsNotFoldedToItsFirstValue) {
  addLoopEdges(addWithRegion("loop"));
  addTerminator("next");
  load();
  const char *text = optimise(
      summing("next"), "sccp,int-range-optimizations,remove-dead-values");
  CHECK_HAS(text, "arith.addi %arg1, %arg0");
  CHECK_HAS(text, "return %0");
}

TEST(itsEdgesAreStillVerifiedAndQueriedAsDeclared) {
  addLoopEdges(addWithRegion("loop"));
  addTerminator("next");
  load();
  GraftEdges edges = graftEdgesCreate();
  CHECK_OK(graftOperationGetRegionSuccessors(
      find(parse(summing("next")), "t.loop"), GRAFT_PARENT, edges));
  intptr_t target;
  intptr_t start;
  intptr_t count;
  CHECK(graftEdgesGet(edges, 0, &target, &start, &count));
  CHECK(target == 0 && count == 1);
  graftEdgesDestroy(edges);
  CHECK_REJECTED(
      "\"t.loop\"() ({ ^a(%x: i32): \"t.next\"() : () -> () }) : () -> ()",
      "along control flow edge");
}

TEST(withARegionTerminatorConstantsFlowThroughIt) {
  addScopeEdges(addWithRegion("loop"));
  addYield();
  load();
  CHECK_HAS(optimise(summing("yield"), "sccp"), "arith.addi %c0_i32, %arg0");
}

static GraftError countToTen(void *data, MlirOperation op, GraftLoop loop) {
  MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
  graftLoopAddInductionVariable(loop, mlirBlockGetArgument(body, 0));
  graftIndexListAppendConstant(graftLoopGetLowerBounds(loop), 0);
  graftIndexListAppendConstant(graftLoopGetUpperBounds(loop), 10);
  graftIndexListAppendConstant(graftLoopGetSteps(loop), 1);
  return graftSuccess();
}

/// The region has `%i` and these `arguments`, and picks `%picked` or 5.
static const char *picking(const char *arguments, const char *picked) {
  return format("func.func @f(%%c: i1, %%x: i32) -> i32 {\n"
                "  %%five = arith.constant 5 : i32\n"
                "  %%ten = arith.constant 10 : i32\n"
                "  %%r = \"t.region\"() ({\n"
                "  ^a(%%i: i32%s):\n"
                "    %%less = arith.cmpi slt, %%i, %%ten : i32\n"
                "    %%v = arith.select %%c, %%%s, %%five : i32\n"
                "    \"t.use\"(%%less, %%v) : (i1, i32) -> ()\n"
                "    \"t.yield\"() : () -> ()\n"
                "  }) : () -> i32\n"
                "  %%w = arith.select %%c, %%r, %%five : i32\n"
                "  return %%w : i32\n"
                "}",
                arguments, picked);
}

static GraftOpDefinition addPicking(void) {
  addYield();
  addVariadic("use");
  return addWithRegion("region");
}

static void addCounting(GraftOpDefinition op) {
  graftOpDefinitionAddLoopLike(
      op, MODEL(GraftLoopLikeModel, .describe = countToTen));
}

static void checkNothingIsPicked(const char *program) {
  CHECK(countOf(optimise(program, "int-range-optimizations"), "arith.select") ==
        2);
}

TEST(aLoopGivesItsVariableARangeOnlyWhereThatSpoilsNoOther) {
  addCounting(addPicking());
  load();
  CHECK_LACKS(optimise(picking("", "x"), "int-range-optimizations"), "cmpi");
  checkNothingIsPicked(picking(", %other: i32", "other"));

  GraftValueList variables = graftValueListCreate();
  GraftIndexList bounds = graftIndexListCreate();
  CHECK_OK(graftOperationGetLoopBounds(
      find(parse(picking(", %other: i32", "other")), "t.region"), variables,
      bounds, bounds, bounds));
  CHECK(graftValueListGetSize(variables) == 1);
  graftValueListDestroy(variables);
  graftIndexListDestroy(bounds);
}

TEST(aLoopsResultThatNoEdgeSetsHasAnyRange) {
  GraftOpDefinition op = addPicking();
  addCounting(op);
  addBareEdges(op);
  load();
  checkNothingIsPicked(picking("", "x"));
}

static GraftError inferNothing(void *data, MlirOperation op,
                               GraftRanges ranges) {
  return graftSuccess();
}

TEST(aRegionBranchWithRangesLeavesNoValueWithoutOne) {
  GraftOpDefinition op = addPicking();
  addBareEdges(op);
  graftOpDefinitionAddIntRange(
      op, MODEL(GraftIntRangeModel, .infer = inferNothing));
  load();
  checkNothingIsPicked(picking("", "i"));
  CHECK(graftOperationHasInterface(find(parse(picking("", "i")), "t.region"),
                                   graftInterfaceGetIntRange()));
}

TEST(edgesAttachedAfterTheRangesMustSetEachResult) {
  graftOpDefinitionAddIntRange(
      addPicking(), MODEL(GraftIntRangeModel, .infer = inferNothing));
  load();
  GraftExtension extension = graftExtensionCreate();
  addBareEdges(graftExtensionAddOp(extension, STR("t.region")));
  CHECK_OK(graftExtensionApply(extension, context));
  graftExtensionDestroy(extension);
  CHECK_REJECTED(picking("", "i"), "declare both models together");
}

static GraftError passRangeIn(void *data, MlirOperation op,
                              GraftRanges ranges) {
  MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
  graftRangesSet(ranges, mlirBlockGetArgument(body, 0),
                 graftRangesGet(ranges, mlirOperationGetOperand(op, 0)));
  return graftSuccess();
}

TEST(anArgumentsRangeDoesNotRestOnAnOperandsFirstOne) {
  graftOpDefinitionAddIntRange(addPicking(),
                               MODEL(GraftIntRangeModel, .infer = passRangeIn));
  load();
  CHECK_HAS(optimise("func.func @f(%again: i1) {\n"
                     "  %one = arith.constant 1 : i32\n"
                     "  cf.br ^loop(%one : i32)\n"
                     "^loop(%n: i32):\n"
                     "  \"t.region\"(%n) ({\n"
                     "  ^a(%same: i32):\n"
                     "    \"t.use\"(%same) : (i32) -> ()\n"
                     "    \"t.yield\"() : () -> ()\n"
                     "  }) : (i32) -> ()\n"
                     "  %next = arith.addi %n, %one : i32\n"
                     "  cf.cond_br %again, ^loop(%next : i32), ^end\n"
                     "^end:\n"
                     "  return\n"
                     "}",
                     "int-range-optimizations"),
            "\"t.use\"(%arg1)");
}

static GraftError runOnce(void *data, MlirOperation op, intptr_t source,
                          GraftEdges edges) {
  graftEdgesAdd(edges, source == GRAFT_PARENT ? 0 : GRAFT_PARENT, 0, -1);
  return graftSuccess();
}

static GraftError allowAll(void *data, MlirOperation op, MlirType passed,
                           MlirType received, bool *compatible) {
  *compatible = true;
  return graftSuccess();
}

TEST(noNumberCrossesAnEdgeThatChangesItsType) {
  graftOpDefinitionAddRegionBranch(addWithRegion("narrow"),
                                   MODEL(GraftRegionBranchModel,
                                         .getSuccessors = runOnce,
                                         .areTypesCompatible = allowAll));
  addYield();
  GraftOpDefinition op = addTerminator("br");
  graftOpDefinitionAddSuccessor(op, STR("to"));
  graftOpDefinitionAddBranch(
      op, MODEL(GraftBranchModel, .areTypesCompatible = allowAll));
  load();
  const char *text = optimise(
      "func.func @f() -> (i1, i1) {\n"
      "  %wide = arith.constant 256 : i32\n"
      "  %zero = arith.constant 0 : i8\n"
      "  %a = \"t.narrow\"() ({ \"t.yield\"(%wide) : (i32) -> () }) : () -> "
      "i8\n"
      "  \"t.br\"(%wide)[^next] : (i32) -> ()\n"
      "^next(%b: i8):\n"
      "  %p = arith.cmpi eq, %a, %zero : i8\n"
      "  %q = arith.cmpi eq, %b, %zero : i8\n"
      "  return %p, %q : i1, i1\n"
      "}",
      "sccp,int-range-optimizations,canonicalize{region-simplify=aggressive}");
  CHECK(countOf(text, "arith.cmpi") == 2);
}

TEST(nothingIsHoistedOutOfAnIsolatedLoop) {
  GraftOpDefinition op = addWithRegion("forever");
  graftOpDefinitionAddTrait(op, GraftTraitIsolatedFromAbove);
  graftOpDefinitionAddLoopLike(op, NULL);
  graftOpDefinitionSetRegionExecution(op, STR("body"),
                                      GraftRegionRunsInSequence);
  addYield();
  load();
  const char *text =
      optimise("func.func @f() {\n"
               "  \"t.forever\"() ({\n"
               "    %c = arith.constant 1 : i32\n"
               "    %m = memref.alloc() : memref<i32>\n"
               "    memref.store %c, %m[] : memref<i32>\n"
               "    \"t.yield\"() : () -> ()\n"
               "  }) : () -> ()\n"
               "  return\n"
               "}",
               "loop-invariant-code-motion,func.func(buffer-loop-hoisting)");
  CHECK(comesBefore(text, "t.forever", "arith.constant"));
  CHECK(comesBefore(text, "t.forever", "memref.alloc"));
}

TEST(aListOfEffectsDoesNotHideThoseInTheRegions) {
  graftOpDefinitionAddEffect(addWithRegion("each"), GraftEffectRead,
                             STR("operands"), graftResourceGetDefault());
  graftOpDefinitionAddPure(addYield());
  load();
  const char *text = optimise(
      "func.func @f(%m: memref<i32>, %x: i32) {\n"
      "  \"t.each\"(%m) ({ \"t.yield\"() : () -> () }) : (memref<i32>) -> ()\n"
      "  \"t.each\"(%m) ({\n"
      "    vector.print %x : i32\n"
      "    \"t.yield\"() : () -> ()\n"
      "  }) : (memref<i32>) -> ()\n"
      "  return\n"
      "}",
      "canonicalize");
  CHECK(countOf(text, "t.each") == 1);
  CHECK_HAS(text, "vector.print");
}

static GraftError takesNothing(void *data, MlirOperation op,
                               GraftTypeList inputs, GraftTypeList results) {
  return graftSuccess();
}

TEST(theBodyOfALambdaIsNoDeadCode) {
  graftOpDefinitionAddCallable(
      addWithRegion("lambda"),
      MODEL(GraftCallableModel, .getSignature = takesNothing));
  addYield();
  load();
  const char *text = optimise("func.func private @show(%x: i32) {\n"
                              "  vector.print %x : i32\n"
                              "  return\n"
                              "}\n"
                              "func.func @f() -> none {\n"
                              "  %one = arith.constant 1 : i32\n"
                              "  %two = arith.constant 2 : i32\n"
                              "  func.call @show(%one) : (i32) -> ()\n"
                              "  %l = \"t.lambda\"() ({\n"
                              "    func.call @show(%two) : (i32) -> ()\n"
                              "    \"t.yield\"() : () -> ()\n"
                              "  }) : () -> none\n"
                              "  return %l : none\n"
                              "}",
                              "sccp,remove-dead-values");
  CHECK_HAS(text, "vector.print %arg0");
  CHECK_HAS(text, "call @show(%c2_i32)");
  CHECK(graftOperationHasInterface(find(parse(text), "t.lambda"),
                                   graftInterfaceGetCallable()));
}

static GraftError calleeIsFirst(void *data, MlirOperation op,
                                GraftCallee callee) {
  graftCalleeSetOperand(callee, 0);
  return graftSuccess();
}

TEST(aLambdaIsInlinedIntoAFunctionThatIsInlinedInTurn) {
  GraftOpDefinition op = addWithRegion("lambda");
  graftOpDefinitionAddCallable(
      op, MODEL(GraftCallableModel, .getSignature = takesNothing));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddCall(
      addVariadic("apply"),
      MODEL(GraftCallModel, .locateCallee = calleeIsFirst));
  addYield();
  graftDialectAddInliner(dialect, NULL);
  load();
  const char *program = "func.func private @g(%x: i32) {\n"
                        "  %l = \"t.lambda\"() ({\n"
                        "    vector.print %x : i32\n"
                        "    \"t.yield\"() : () -> ()\n"
                        "  }) : () -> none\n"
                        "  \"t.apply\"(%l) : (none) -> ()\n"
                        "  return\n"
                        "}\n"
                        "func.func @f(%x: i32) {\n"
                        "  call @g(%x) : (i32) -> ()\n"
                        "  return\n"
                        "}";
  CHECK_LACKS(optimise(program, "inline"), "\"t.");
  CHECK_LACKS(optimise(program, "inline{default-pipeline=},canonicalize"),
              "\"t.");
}

TEST(constantsStayInAFunctionThatIsNotIsolated) {
  GraftOpDefinition op = addOp("func");
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddFunction(op, NULL);
  graftOpDefinitionSetFunctionSyntax(op);
  addYield();
  load();
  CHECK(comesBefore(optimise("t.func @f() -> i32 {\n"
                             "  %c = arith.constant 1 : i32\n"
                             "  \"t.yield\"(%c) : (i32) -> ()\n"
                             "}",
                             "canonicalize,sccp"),
                    "t.func", "arith.constant"));
}

static GraftRegionExecution executionOf(MlirOperation module,
                                        const char *name) {
  GraftRegionExecution execution;
  CHECK_OK(graftOperationGetRegionExecution(find(module, name), 0, &execution));
  return execution;
}

TEST(aRegionRunsAsDeclaredOrAsItsEdgesShow) {
  addWithRegion("unknown");
  addScopeEdges(addWithRegion("scope"));
  addLoopEdges(addWithRegion("loop"));
  graftOpDefinitionSetRegionExecution(addWithRegion("said"), STR("body"),
                                      GraftRegionRunsInSequence);
  addYield();
  load();
  MlirOperation module =
      parse("func.func @f(%n: index) {\n"
            "  \"t.unknown\"() ({ \"t.yield\"() : () -> () }) : () -> ()\n"
            "  \"t.scope\"() ({ \"t.yield\"() : () -> () }) : () -> ()\n"
            "  \"t.loop\"() ({ \"t.yield\"() : () -> () }) : () -> ()\n"
            "  \"t.said\"() ({ \"t.yield\"() : () -> () }) : () -> ()\n"
            "  scf.for %i = %n to %n step %n {}\n"
            "  scf.forall (%i) in (%n) {}\n"
            "  return\n"
            "}");
  CHECK(executionOf(module, "t.unknown") == GraftRegionRunsInParallel);
  CHECK(executionOf(module, "t.scope") == GraftRegionRunsOnce);
  CHECK(executionOf(module, "t.loop") == GraftRegionRunsInParallel);
  CHECK(executionOf(module, "t.said") == GraftRegionRunsInSequence);
  CHECK(executionOf(module, "scf.for") == GraftRegionRunsInSequence);
  CHECK(executionOf(module, "scf.forall") == GraftRegionRunsInParallel);
}

TEST(aRegionHasOneExecution) {
  GraftOpDefinition op = addWithRegion("loop");
  graftOpDefinitionSetRegionExecution(op, STR("body"), GraftRegionRunsOnce);
  graftOpDefinitionSetRegionExecution(op, STR("body"),
                                      GraftRegionRunsInSequence);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition, "two executions");
}
