// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Ops on buffers that declare part of the truth, and what they can declare.

#include "Partial.h"

static const char *const viewing =
    "func.func @f(%x: i32) -> i32 {\n"
    "  %m = memref.alloc() : memref<i32>\n"
    "  %v = \"t.view\"(%m) : (memref<i32>) -> memref<i32>\n"
    "  %r = memref.load %v[] : memref<i32>\n"
    "  vector.print %x : i32\n"
    "  memref.dealloc %m : memref<i32>\n"
    "  return %r : i32\n"
    "}";

static const char *freedEarly(const char *program) {
  return optimise(program, "func.func(optimize-allocation-liveness)");
}

static void checkFreedAfterTheLoad(void) {
  load();
  const char *text = freedEarly(viewing);
  CHECK(comesBefore(text, "memref.load", "memref.dealloc"));
  CHECK(comesBefore(text, "memref.dealloc", "vector.print"));

  MlirOperation op = find(parse(viewing), "t.view");
  GraftValueList sources = graftValueListCreate();
  CHECK_OK(graftOperationGetAliasSources(op, mlirOperationGetResult(op, 0),
                                         sources));
  CHECK(graftValueListGetSize(sources) == 1);
  CHECK(mlirValueEqual(graftValueListGet(sources, 0),
                       mlirOperationGetOperand(op, 0)));
  graftValueListDestroy(sources);
}

static GraftOpDefinition addUnary(const char *name) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddOperand(op, STR("in"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("out"), TYPE(Any));
  return op;
}

TEST(anOpThatSaysNothingMayAlias) {
  addUnary("view");
  checkFreedAfterTheLoad();
  CHECK(!graftOperationHasInterface(find(parse(viewing), "t.view"),
                                    graftInterfaceGetBufferViewFlow()));
}

TEST(aViewAliasesItsSource) {
  graftOpDefinitionSetViewSource(addUnary("view"), STR("in"));
  checkFreedAfterTheLoad();
  MlirOperation op = find(parse(viewing), "t.view");
  MlirValue source;
  CHECK_OK(graftOperationGetViewSource(op, &source));
  CHECK(mlirValueEqual(source, mlirOperationGetOperand(op, 0)));
}

TEST(aDeclaredAliasIsFollowed) {
  graftOpDefinitionAddMayAlias(addUnary("view"), STR("out"), STR("in"));
  checkFreedAfterTheLoad();
}

static GraftError aliasFirst(void *data, MlirOperation op,
                             GraftAliases aliases) {
  graftAliasesAdd(aliases, mlirOperationGetResult(op, 0),
                  mlirOperationGetOperand(op, 0));
  return graftSuccess();
}

TEST(anAliasFromAModelIsFollowed) {
  graftOpDefinitionAddBufferViewFlow(
      addUnary("view"),
      MODEL(GraftBufferViewFlowModel, .getAliases = aliasFirst));
  checkFreedAfterTheLoad();
}

TEST(aModelAttachedLaterTakesThePlaceOfCaution) {
  addUnary("view");
  load();
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddBufferViewFlow(
      graftExtensionAddOp(extension, STR("t.view")), NULL);
  CHECK_OK(graftExtensionApply(extension, context));
  graftExtensionDestroy(extension);
  CHECK(comesBefore(freedEarly(viewing), "memref.dealloc", "memref.load"));
}

static GraftError aliasBackwards(void *data, MlirOperation op,
                                 GraftAliases aliases) {
  graftAliasesAdd(aliases, mlirOperationGetOperand(op, 0),
                  mlirOperationGetResult(op, 0));
  return graftSuccess();
}

TEST(aWrongAliasFailsThePassAndFreesNothingEarly) {
  graftOpDefinitionAddBufferViewFlow(
      addUnary("view"),
      MODEL(GraftBufferViewFlowModel, .getAliases = aliasBackwards));
  load();
  MlirOperation module = parse(viewing);
  CHECK(!run(module, "func.func(optimize-allocation-liveness)"));
  CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed,
              "'getAliases' failed: an alias is not between");
  CHECK(comesBefore(print(module), "memref.load", "memref.dealloc"));
}

static GraftError viewSecond(void *data, MlirOperation op, intptr_t *operand) {
  *operand = 1;
  return graftSuccess();
}

TEST(aViewOfNoOperandDoesNotVerify) {
  graftOpDefinitionAddViewLike(
      addUnary("view"), MODEL(GraftViewLikeModel, .getSource = viewSecond));
  load();
  CHECK_REJECTED(viewing, "the op has no operand #1");
  CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed, "getSource");
}

TEST(anOpThatNeverHasAnOperandCannotBeMadeAView) {
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddViewLike(
      graftExtensionAddOp(extension, STR("memref.get_global")),
      MODEL(GraftViewLikeModel, .getSource = viewSecond));
  CHECK_ERROR(graftExtensionApply(extension, context), InvalidDefinition,
              "a view needs an operand and a result");
  graftExtensionDestroy(extension);
}

TEST(anAliasNamesDeclaredParts) {
  graftOpDefinitionAddMayAlias(addUnary("view"), STR("in"), STR("out"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "'in', which is no result");
}

TEST(aViewSourceIsOneValue) {
  GraftOpDefinition op = addOp("view");
  graftOpDefinitionAddVariadicOperand(op, STR("in"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("out"), TYPE(Any));
  graftOpDefinitionSetViewSource(op, STR("in"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "'in' is no operand that it always has");
}

TEST(aDeallocationNeverMovesLaterForAPossibleAlias) {
  addUnary("copy");
  load();
  CHECK(comesBefore(
      freedEarly("func.func @f() -> memref<i32> {\n"
                 "  %m = memref.alloc() : memref<i32>\n"
                 "  %c = \"t.copy\"(%m) : (memref<i32>) -> memref<i32>\n"
                 "  memref.dealloc %m : memref<i32>\n"
                 "  cf.br ^next\n"
                 "^next:\n"
                 "  return %c : memref<i32>\n"
                 "}"),
      "memref.dealloc", "cf.br"));
}

TEST(aClosureKeepsWhatItCapturesInUse) {
  addWithRegion("lambda");
  addVariadic("apply");
  addYield();
  load();
  CHECK(comesBefore(freedEarly("func.func @f() {\n"
                               "  %m = memref.alloc() : memref<i32>\n"
                               "  %l = \"t.lambda\"() ({\n"
                               "    %v = memref.load %m[] : memref<i32>\n"
                               "    \"t.yield\"(%v) : (i32) -> ()\n"
                               "  }) : () -> none\n"
                               "  \"t.apply\"(%l) : (none) -> ()\n"
                               "  memref.dealloc %m : memref<i32>\n"
                               "  return\n"
                               "}"),
                    "t.apply", "memref.dealloc"));
}

TEST(anOpThatDoesMoreThanFreeIsNotMoved) {
  GraftOpDefinition op = addVariadic("flush");
  graftOpDefinitionAddEffect(op, GraftEffectFree, STR("operands"),
                             graftResourceGetDefault());
  graftOpDefinitionAddEffect(op, GraftEffectWrite, STR(""),
                             graftResourceGetDefault());
  load();
  CHECK(comesBefore(freedEarly("func.func @f(%x: i32) {\n"
                               "  %m = memref.alloc() : memref<i32>\n"
                               "  memref.store %x, %m[] : memref<i32>\n"
                               "  vector.print %x : i32\n"
                               "  \"t.flush\"(%m) : (memref<i32>) -> ()\n"
                               "  return\n"
                               "}"),
                    "vector.print", "t.flush"));
}

TEST(aBufferThatAPlainTerminatorMayReturnStaysOnTheHeap) {
  addTerminator("return");
  load();
  const char *text = optimise("func.func @f() -> memref<i32> {\n"
                              "  %local = memref.alloc() : memref<i8>\n"
                              "  %m = memref.alloc() : memref<i32>\n"
                              "  \"t.return\"(%m) : (memref<i32>) -> ()\n"
                              "}",
                              "func.func(promote-buffers-to-stack)");
  CHECK_HAS(text, "memref.alloca() : memref<i8>");
  CHECK_HAS(text, "memref.alloc() : memref<i32>");
  CHECK_REJECTED("%m = memref.alloc() : memref<i8>\n"
                 "\"graft.hold\"(%m) : (memref<i8>) -> ()",
                 "is internal to mlir-graft");
}

TEST(aBufferThatAnotherMayBecomeStaysOnTheHeap) {
  addWithRegion("loop");
  addYield();
  load();
  const char *text = optimise("func.func @f() {\n"
                              "  %first = memref.alloc() : memref<i8>\n"
                              "  %next = memref.alloc() : memref<i32>\n"
                              "  \"t.loop\"(%first) ({\n"
                              "    \"t.yield\"(%next) : (memref<i32>) -> ()\n"
                              "  }) : (memref<i8>) -> ()\n"
                              "  return\n"
                              "}",
                              "func.func(promote-buffers-to-stack)");
  CHECK_HAS(text, "memref.alloc() : memref<i8>");
  CHECK_HAS(text, "memref.alloca() : memref<i32>");
}

/// Whether a buffer that the region of `t.<name>` yields is moved out of it.
static bool isHoistedFrom(const char *name, const char *terminator) {
  const char *text =
      optimise(format("func.func @f(%%first: memref<i32>) -> memref<i32> {\n"
                      "  %%r = \"t.%s\"(%%first) ({\n"
                      "  ^a(%%old: memref<i32>):\n"
                      "    %%m = memref.alloc() : memref<i32>\n"
                      "    \"t.%s\"(%%m) : (memref<i32>) -> ()\n"
                      "  }) : (memref<i32>) -> memref<i32>\n"
                      "  return %%r : memref<i32>\n"
                      "}",
                      name, terminator),
               "func.func(buffer-hoisting,buffer-loop-hoisting)");
  return comesBefore(text, "memref.alloc", format("t.%s", name));
}

TEST(aYieldedBufferLeavesOnlyAnOpenRegionThatRunsOnce) {
  addScopeEdges(addWithRegion("scope"));
  GraftOpDefinition op = addWithRegion("isolated");
  addScopeEdges(op);
  graftOpDefinitionAddTrait(op, GraftTraitIsolatedFromAbove);
  addLoopEdges(addWithRegion("loop"));
  op = addWithRegion("repeat");
  graftOpDefinitionAddLoopLike(op, NULL);
  graftOpDefinitionSetRegionExecution(op, STR("body"),
                                      GraftRegionRunsInSequence);
  addYield();
  addTerminator("next");
  load();
  CHECK(isHoistedFrom("scope", "yield"));
  CHECK(!isHoistedFrom("isolated", "yield"));
  CHECK(!isHoistedFrom("loop", "next"));
  CHECK(!isHoistedFrom("repeat", "next"));
}

/// Whether a buffer is moved out of a loop that has no results.
static bool leavesLoop(const char *name, const char *yielded) {
  const char *text =
      optimise(format("func.func @f(%%first: memref<i32>) {\n"
                      "  \"t.%s\"(%%first) ({\n"
                      "  ^a(%%old: memref<i32>):\n"
                      "    %%m = memref.alloc() : memref<i32>\n"
                      "    \"t.yield\"(%%%s) : (memref<i32>) -> ()\n"
                      "  }) : (memref<i32>) -> ()\n"
                      "  return\n"
                      "}",
                      name, yielded),
               "func.func(buffer-loop-hoisting)");
  return comesBefore(text, "memref.alloc", format("t.%s", name));
}

TEST(aTripsOwnBufferLeavesOnlyALoopThatIsSaidToRunInSequence) {
  graftOpDefinitionAddLoopLike(addWithRegion("any"), NULL);
  GraftOpDefinition op = addWithRegion("serial");
  graftOpDefinitionAddLoopLike(op, NULL);
  graftOpDefinitionSetRegionExecution(op, STR("body"),
                                      GraftRegionRunsInSequence);
  addYield();
  load();
  CHECK(!leavesLoop("any", "old"));
  CHECK(leavesLoop("serial", "old"));
  CHECK(!leavesLoop("serial", "m"));
}

static const char *const yieldingABuffer =
    "func.func @f() {\n"
    "  %r = \"t.scope\"() ({\n"
    "    %m = memref.alloc() : memref<i32>\n"
    "    \"t.yield\"(%m) : (memref<i32>) -> ()\n"
    "  }) : () -> memref<i32>\n"
    "  %v = memref.load %r[] : memref<i32>\n"
    "  vector.print %v : i32\n"
    "  return\n"
    "}";

TEST(deallocationFollowsABufferThroughAVariadicRegionBranch) {
  GraftOpDefinition op = addWithRegion("scope");
  addScopeEdges(op);
  graftOpDefinitionAddRecursiveMemoryEffects(op);
  graftOpDefinitionAddNoMemoryEffect(addYield());
  load();
  CHECK(comesBefore(optimise(yieldingABuffer, "buffer-deallocation-pipeline"),
                    "t.yield", "memref.dealloc"));
}

TEST(deallocationRefusesAnOpWithNoRoomForItsFlagsAndChangesNothing) {
  GraftOpDefinition op = addOp("scope");
  graftOpDefinitionAddResult(op, STR("result"), TYPE(Any));
  graftOpDefinitionAddRegion(op, STR("body"));
  addScopeEdges(op);
  graftOpDefinitionAddRecursiveMemoryEffects(op);
  graftOpDefinitionAddNoMemoryEffect(addYield());
  load();
  MlirOperation module = parse(yieldingABuffer);
  const char *before = print(module);
  CHECK(!run(module, "ownership-based-buffer-deallocation"));
  CHECK_HAS(takeDiagnostics(), "2: 't.scope' op cannot have its buffers "
                               "deallocated; it needs to pass buffers in");
  CHECK_HAS(print(module), before);
}

TEST(buffersAreFreedBeforeAPlainTerminator) {
  addTerminator("return");
  load();
  CHECK(comesBefore(optimise("func.func @f(%x: i32) {\n"
                             "  %m = memref.alloc() : memref<i32>\n"
                             "  memref.store %x, %m[] : memref<i32>\n"
                             "  %v = memref.load %m[] : memref<i32>\n"
                             "  \"t.return\"(%v) : (i32) -> ()\n"
                             "}",
                             "buffer-deallocation-pipeline"),
                    "memref.dealloc", "t.return"));
}

TEST(hoistingSurvivesAnAllocationThatNothingReaches) {
  addYield();
  load();
  static const char *const passes[] = {"func.func(buffer-hoisting)",
                                       "func.func(buffer-loop-hoisting)"};
  for (size_t index = 0; index < 2; ++index) {
    MlirOperation module = parse("func.func @f(%m: memref<i8>) {\n"
                                 "  cf.br ^exit(%m : memref<i8>)\n"
                                 "^never:\n"
                                 "  %new = memref.alloc() : memref<i8>\n"
                                 "  cf.br ^exit(%new : memref<i8>)\n"
                                 "^exit(%either: memref<i8>):\n"
                                 "  return\n}");
    CHECK(run(module, passes[index]));
    CHECK_LACKS(print(module), "memref.alloc");
  }
}
