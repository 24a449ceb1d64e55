// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Branches, returns and traps that declare part of the truth.

#include "Partial.h"

static const char *const loneBlock =
    "func.func private @g(%x: i32) -> i32 { \"t.end\"(%x) : (i32) -> () }\n"
    "func.func @f(%x: i32) -> i32 {\n"
    "  %r = call @g(%x) : (i32) -> i32\n"
    "  return %r : i32\n"
    "}";

static const char *const twoBlocks =
    "func.func private @g(%c: i1, %x: i32) -> i32 {\n"
    "  cf.cond_br %c, ^a, ^b\n"
    "^a:\n"
    "  \"t.end\"(%x) : (i32) -> ()\n"
    "^b:\n"
    "  return %x : i32\n"
    "}\n"
    "func.func @f(%c: i1, %x: i32) -> i32 {\n"
    "  %r = call @g(%c, %x) : (i1, i32) -> i32\n"
    "  return %r : i32\n"
    "}";

static const char *inlined(const char *program) {
  return optimise(program, "inline");
}

TEST(aTerminatorThatMayNotReturnIsNotInlined) {
  addTerminator("end");
  graftDialectAddInliner(dialect, NULL);
  load();
  CHECK_HAS(inlined(loneBlock), "call @g");
  CHECK_HAS(inlined(twoBlocks), "call @g");
}

TEST(aPureTerminatorReturns) {
  graftOpDefinitionAddPure(addTerminator("end"));
  graftDialectAddInliner(dialect, NULL);
  load();
  CHECK_LACKS(inlined(loneBlock), "t.end");
  CHECK_LACKS(inlined(twoBlocks), "t.end");
}

static GraftError neverReturns(void *data, MlirOperation terminator,
                               MlirRewriterBase builder, MlirBlock next) {
  return graftSuccess();
}

TEST(aTerminatorThatIsSaidNotToReturnSurvivesInlining) {
  addTerminator("end");
  graftDialectAddInliner(
      dialect, MODEL(GraftInlinerModel, .branchToContinuation = neverReturns));
  load();
  CHECK_HAS(inlined(loneBlock), "t.end");
  CHECK_HAS(inlined(twoBlocks), "t.end");
  CHECK_LACKS(inlined(twoBlocks), "call @g");
}

static GraftError returnsFirst(void *data, MlirOperation terminator,
                               MlirRewriterBase builder,
                               GraftValueList returned) {
  graftValueListAppend(returned, mlirOperationGetOperand(terminator, 0));
  return graftSuccess();
}

TEST(aTerminatorWhoseValuesAreGivenReturnsThem) {
  addTerminator("end");
  graftDialectAddInliner(
      dialect, MODEL(GraftInlinerModel, .getReturnedValues = returnsFirst));
  load();
  CHECK_LACKS(inlined(loneBlock), "t.end");
}

TEST(inliningKeepsBlockCountsAndParents) {
  graftOpDefinitionSetRegionBlockCount(addWithRegion("scope"), STR("body"), 1,
                                       1);
  graftOpDefinitionAddParent(addVariadic("prologue"), STR("func.func"));
  addYield();
  graftDialectAddInliner(dialect, NULL);
  load();
  const char *text = inlined("func.func private @blocks(%c: i1) {\n"
                             "  cf.cond_br %c, ^a, ^b\n"
                             "^a:\n"
                             "  vector.print %c : i1\n"
                             "  return\n"
                             "^b:\n"
                             "  return\n"
                             "}\n"
                             "func.func private @child() {\n"
                             "  \"t.prologue\"() : () -> ()\n"
                             "  return\n"
                             "}\n"
                             "func.func @f(%c: i1) {\n"
                             "  \"t.scope\"() ({\n"
                             "    func.call @blocks(%c) : (i1) -> ()\n"
                             "    func.call @child() : () -> ()\n"
                             "    \"t.yield\"() : () -> ()\n"
                             "  }) : () -> ()\n"
                             "  return\n"
                             "}");
  CHECK(countOf(text, "call @") == 2);
}

TEST(deadValuesLeaveNoTerminatorWithoutAnOperand) {
  addTerminator("exit");
  load();
  const char *text = optimise("func.func private @uncalled() -> i32 {\n"
                              "  %code = arith.constant 3 : i32\n"
                              "  \"t.exit\"(%code) : (i32) -> ()\n"
                              "}\n"
                              "func.func @f() {\n"
                              "  return\n"
                              "^unreachable:\n"
                              "  %code = arith.constant 4 : i32\n"
                              "  \"t.exit\"(%code) : (i32) -> ()\n"
                              "}",
                              "remove-dead-values");
  CHECK_HAS(text, "private @uncalled() -> i32");
  CHECK_HAS(text, "\"t.exit\"(%c3_i32)");
  CHECK_HAS(text, "ub.poison : i32");
}

TEST(aFunctionKeepsAResultThatItsReturnCannotDrop) {
  GraftOpDefinition op = addOp("return");
  graftOpDefinitionAddOperand(op, STR("value"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddTrait(op, GraftTraitReturnLike);
  load();
  CHECK_HAS(optimise("func.func private @g(%x: i32) -> i32 { \"t.return\"(%x) "
                     ": (i32) -> () }\n"
                     "func.func @f(%x: i32) {\n"
                     "  %unused = call @g(%x) : (i32) -> i32\n"
                     "  return\n"
                     "}",
                     "remove-dead-values"),
            "private @g(%arg0: i32) -> i32");
}

/// Stock `mlir-opt` leaves the first invalid, and crashes on the second.
TEST(deadValuesAreRemovedRightlyFromStockOpsToo) {
  addOp("any");
  load();
  CHECK_HAS(optimise("func.func @f(%a: i32, %c: i1) -> i32 {\n"
                     "  cf.cond_br %c, ^x(%a : i32), ^y\n"
                     "^y:\n"
                     "  %k = arith.constant 1 : i32\n"
                     "  cf.br ^x(%k : i32)\n"
                     "^x(%dead: i32):\n"
                     "  return %a : i32\n"
                     "}",
                     "remove-dead-values"),
            "ub.poison");
  CHECK_HAS(
      optimise(
          "func.func private @g(%a: i32, %n: index) {\n"
          "  %r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {\n"
          "    vector.print %i : index\n"
          "    scf.yield %x : i32\n"
          "  }\n"
          "  return\n"
          "}\n"
          "func.func @f(%a: i32, %n: index) {\n"
          "  call @g(%a, %n) : (i32, index) -> ()\n"
          "  return\n"
          "}",
          "remove-dead-values"),
      "private @g(%arg0: index)");
}

static GraftError takeByConstant(void *data, MlirOperation op,
                                 GraftAttributeList constants,
                                 intptr_t *successor) {
  int64_t condition;
  if (graftAttributeGetInt(graftAttributeListGet(constants, 0), &condition))
    *successor = condition ? 0 : 1;
  return graftSuccess();
}

static GraftOpDefinition addTwoWay(const char *name) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddOperand(op, STR("condition"), INTEGER(1));
  graftOpDefinitionAddSuccessor(op, STR("yes"));
  graftOpDefinitionAddSuccessor(op, STR("no"));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  return op;
}

/// A slot is set on one of the two ways to its load.
static const char *merging(const char *branch) {
  return format("func.func @f(%%c: i1, %%a: i32, %%b: i32) -> i32 {\n"
                "  %%m = memref.alloca() : memref<i32>\n"
                "  memref.store %%a, %%m[] : memref<i32>\n"
                "  \"t.br_if\"(%%c)[^set, ^end] %s : (i1) -> ()\n"
                "^set:\n"
                "  memref.store %%b, %%m[] : memref<i32>\n"
                "  cf.br ^end\n"
                "^end:\n"
                "  %%v = memref.load %%m[] : memref<i32>\n"
                "  return %%v : i32\n"
                "}",
                branch);
}

TEST(aBranchWithNoRoomForOperandsIsGivenNoneAndStillFolds) {
  graftOpDefinitionAddBranch(
      addTwoWay("br_if"),
      MODEL(GraftBranchModel, .getTakenSuccessor = takeByConstant));
  load();
  CHECK_HAS(optimise(merging(""), "mem2reg"), "memref.load");
  CHECK(graftOperationHasInterface(find(parse(merging("")), "t.br_if"),
                                   graftInterfaceGetBranch()));
  CHECK_HAS(optimise("func.func @f() -> i1 {\n"
                     "  %yes = arith.constant true\n"
                     "  %no = arith.constant false\n"
                     "  \"t.br_if\"(%no)[^a, ^b] : (i1) -> ()\n"
                     "^a:\n"
                     "  cf.br ^end(%yes : i1)\n"
                     "^b:\n"
                     "  cf.br ^end(%no : i1)\n"
                     "^end(%r: i1):\n"
                     "  return %r : i1\n"
                     "}",
                     "sccp"),
            "return %false");
}

/// By position, which cannot tell two empty parts apart.
static GraftError selectByRange(void *data, MlirOperation op,
                                intptr_t successor, GraftSelection forwarded,
                                intptr_t *produced) {
  intptr_t start;
  intptr_t count;
  TRY(graftOperationGetRange(op, GraftPartOperand,
                             successor == 0 ? STR("toYes") : STR("toNo"),
                             &start, &count));
  graftSelectionSetRange(forwarded, start, count);
  return graftSuccess();
}

static GraftError selectOnePart(void *data, MlirOperation op,
                                intptr_t successor, GraftSelection forwarded,
                                intptr_t *produced) {
  graftSelectionSetPart(forwarded, STR("toYes"));
  return graftSuccess();
}

static const char *mergingWithRoom(const GraftBranchModel *model) {
  GraftOpDefinition op = addTwoWay("br_if");
  graftOpDefinitionAddVariadicOperand(op, STR("toYes"), TYPE(Any));
  graftOpDefinitionAddVariadicOperand(op, STR("toNo"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionAddBranch(op, model);
  load();
  return merging("<{operandSegmentSizes = array<i32: 1, 0, 0>}>");
}

TEST(aBranchWithRoomIsGivenOperandsInTheRightPart) {
  CHECK_HAS(
      optimise(mergingWithRoom(MODEL(GraftBranchModel,
                                     .getSuccessorOperands = selectByRange)),
               "mem2reg"),
      "array<i32: 1, 0, 1>");
}

TEST(twoSuccessorsCannotShareAPartThatPassesMayChange) {
  const char *program = mergingWithRoom(
      MODEL(GraftBranchModel, .getSuccessorOperands = selectOnePart));
  CHECK_REJECTED(program, "a variadic operand of that successor's own");
}

static GraftError produceOne(void *data, MlirOperation op, intptr_t successor,
                             GraftSelection forwarded, intptr_t *produced) {
  *produced = 1;
  return graftSuccess();
}

TEST(fixedAndProducedArgumentsSurviveEveryPass) {
  GraftOpDefinition op = addOp("pair");
  graftOpDefinitionAddOperand(op, STR("first"), TYPE(Any));
  graftOpDefinitionAddVariadicOperand(op, STR("rest"), TYPE(Any));
  graftOpDefinitionAddSuccessor(op, STR("to"));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddBranch(op, NULL);
  op = addTerminator("poll");
  graftOpDefinitionAddSuccessor(op, STR("to"));
  graftOpDefinitionAddBranch(
      op, MODEL(GraftBranchModel, .getSuccessorOperands = produceOne));
  load();
  const char *text =
      optimise("func.func @f(%x: i32, %y: i32) -> i32 {\n"
               "  \"t.pair\"(%x, %y)[^a] : (i32, i32) -> ()\n"
               "^a(%dead: i32, %same: i32):\n"
               "  \"t.poll\"(%same)[^b] : (i32) -> ()\n"
               "^b(%polled: i32, %kept: i32):\n"
               "  %r = arith.subi %polled, %kept : i32\n"
               "  return %r : i32\n"
               "}",
               "remove-dead-values,canonicalize{region-simplify=aggressive}");
  CHECK_HAS(text, "\"t.pair\"(%arg0");
  CHECK_HAS(text, "arith.subi");
}
