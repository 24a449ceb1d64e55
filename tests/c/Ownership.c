// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Who frees a buffer, and which memory space it is in.

#include "Test.h"

static GraftOpDefinition addUnary(const char *name) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionSetFormat(op,
                             STR("$x attr-dict `:` type($x) `to` type($r)"));
  return op;
}

/// The ownership is the constant `text`.
static GraftError ownResult(void *text, MlirOperation op,
                            GraftDeallocator deallocator,
                            MlirRewriterBase builder, GraftVerdict verdict) {
  MlirValue flag;
  TRY(graftBuildConstant(builder, mlirOperationGetLocation(op),
                         parseAttribute(text), &flag));
  graftDeallocatorSetOwnership(deallocator, mlirOperationGetResult(op, 0),
                               flag);
  return graftSuccess();
}

static GraftError likeOperand(void *data, MlirOperation op, MlirValue result,
                              GraftDeallocator deallocator,
                              MlirRewriterBase builder, MlirValue *ownership) {
  *ownership =
      graftDeallocatorGetOwnership(deallocator, mlirOperationGetOperand(op, 0));
  return graftSuccess();
}

static void addBufferOp(const GraftBufferDeallocationModel *model) {
  graftOpDefinitionAddBufferDeallocation(addUnary("next"), model);
  load();
}

static const char *const dropsResult =
    "func.func @f(%x: memref<i8>) {\n"
    "  %0 = t.next %x : memref<i8> to memref<i8>\n"
    "  return\n"
    "}";

static const char *const passesResult =
    "func.func @f() -> memref<i8> {\n"
    "  %x = memref.alloc() : memref<i8>\n"
    "  %0 = t.next %x : memref<i8> to memref<i8>\n"
    "  return %0 : memref<i8>\n"
    "}";

TEST(anOwnedResultIsFreed) {
  addBufferOp(MODEL(GraftBufferDeallocationModel, .userData = "true",
                    .process = ownResult));
  CHECK_HAS(optimise(dropsResult, "buffer-deallocation-pipeline"),
            "memref.dealloc");
}

TEST(aResultOfWhichNothingIsSaidIsNotFreed) {
  addBufferOp(NULL);
  CHECK_LACKS(optimise(dropsResult, "buffer-deallocation-pipeline"),
              "memref.dealloc");
}

TEST(anOwnershipThatIsNoFlagFailsThePass) {
  addBufferOp(MODEL(GraftBufferDeallocationModel, .userData = "1 : i8",
                    .process = ownResult));
  CHECK(!run(parse(dropsResult), "buffer-deallocation-pipeline"));
  CHECK_HAS(takeDiagnostics(), "has type 'i8' instead of 'i1'");
  graftErrorDestroy(graftContextTakeFailure(context));
}

TEST(aMaterializedOwnershipSparesACopy) {
  addBufferOp(
      MODEL(GraftBufferDeallocationModel, .materializeOwnership = likeOperand));
  CHECK(countOf(optimise(passesResult, "buffer-deallocation-pipeline"),
                "bufferization.clone") == 0);
  startOver();
  addBufferOp(NULL);
  CHECK_HAS(optimise(passesResult, "buffer-deallocation-pipeline"),
            "bufferization.clone");
}

TEST(aResultThatMayBeAnyBufferIsCopiedForTheCaller) {
  graftOpDefinitionAddPure(addUnary("next"));
  load();
  const char *text = optimise(passesResult, "buffer-deallocation-pipeline");
  CHECK_HAS(text, "bufferization.clone %0");
  CHECK_HAS(text, "memref.dealloc %alloc");
}

TEST(aViewIsOwnedAsItsSourceIs) {
  GraftOpDefinition op = addUnary("next");
  graftOpDefinitionAddPure(op);
  graftOpDefinitionSetViewSource(op, STR("x"));
  load();
  CHECK_LACKS(optimise(passesResult, "buffer-deallocation-pipeline"),
              "bufferization.clone");
}

TEST(anOpOnBuffersWithUnknownEffectsIsRefused) {
  addUnary("next");
  load();
  CHECK(!run(parse(passesResult), "buffer-deallocation-pipeline"));
  CHECK_HAS(takeDiagnostics(), "unknown memory side effects");
}

static GraftError passNothing(void *data, MlirOperation op, intptr_t successor,
                              GraftSelection operands, intptr_t *numProduced) {
  graftSelectionSetRange(operands, 1, 0);
  return graftSuccess();
}

TEST(theResultOfATerminatorIsNotOwnedAsItsOperandIs) {
  for (int isBranch = 0; isBranch < 2; ++isBranch) {
    startOver();
    GraftOpDefinition op = addOp("next");
    graftOpDefinitionAddOperand(op, STR("x"), TYPE(Any));
    graftOpDefinitionAddVariadicOperand(op, STR("passed"), TYPE(Any));
    graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
    graftOpDefinitionAddSuccessor(op, STR("to"));
    graftOpDefinitionAddTrait(op, GraftTraitTerminator);
    if (isBranch) {
      graftOpDefinitionAddNoMemoryEffect(op);
      graftOpDefinitionAddBranch(
          op, MODEL(GraftBranchModel, .getSuccessorOperands = passNothing));
    }
    load();
    CHECK_HAS(
        optimise("func.func @f() -> i8 {\n"
                 "  %m = memref.alloc() : memref<i8>\n"
                 "  %r = \"t.next\"(%m)[^to] : (memref<i8>) -> memref<i8>\n"
                 "^to:\n"
                 "  %x = memref.load %r[] : memref<i8>\n"
                 "  return %x : i8\n"
                 "}",
                 "ownership-based-buffer-deallocation,canonicalize"),
        "bufferization.dealloc (%alloc : memref<i8>)");
  }
}

static GraftError promotable(void *data, MlirOperation op, bool *answer) {
  *answer = true;
  return graftSuccess();
}

/// Whether a load through a `t.space` to `target` comes to read its source.
static bool isPassedOver(const char *target) {
  load();
  return countOf(
      optimise(format("func.func @f(%%x: memref<4xi8, 1>, %%i: index) -> i8 {\n"
                      "  %%0 = t.space %%x : memref<4xi8, 1> to %s\n"
                      "  %%1 = memref.load %%0[%%i] : %s\n"
                      "  return %%1 : i8\n"
                      "}",
                      target, target),
               "bubble-down-memory-space-casts"),
      "memref.load %arg0");
}

static GraftOpDefinition addSpaceCast(void) {
  GraftOpDefinition op = addUnary("space");
  graftOpDefinitionAddMemorySpaceCast(
      op, MODEL(GraftMemorySpaceCastModel, .isSourcePromotable = promotable));
  return op;
}

TEST(aCastIsPassedOverOnlyIfItIsPureAndChangesNothingElse) {
  graftOpDefinitionAddPure(addSpaceCast());
  CHECK(isPassedOver("memref<4xi8>"));
  CHECK(!isPassedOver("memref<4xi8, strided<[2]>>"));
  startOver();
  addSpaceCast();
  CHECK(!isPassedOver("memref<4xi8>"));
}

TEST(aCastThatCannotBeCopiedStaysBeforeAView) {
  graftOpDefinitionAddPure(addSpaceCast());
  load();
  CHECK_HAS(optimise("func.func @f(%x: memref<4xi8, 1>) -> memref<?xi8> {\n"
                     "  %0 = t.space %x : memref<4xi8, 1> to memref<4xi8>\n"
                     "  %1 = memref.cast %0 : memref<4xi8> to memref<?xi8>\n"
                     "  return %1 : memref<?xi8>\n"
                     "}",
                     "bubble-down-memory-space-casts"),
            "%0 = t.space %arg0");
}
