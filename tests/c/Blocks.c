// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Changes to blocks, to some of a value's uses, and to locations.

#include "Owned.h"

static const char *const diamond = "func.func @f(%c: i1, %x: i32) -> i32 {\n"
                                   "  %a = arith.addi %x, %x {a} : i32\n"
                                   "  %b = arith.muli %a, %x {b} : i32\n"
                                   "  cf.cond_br %c, ^left, ^right {fork}\n"
                                   "^left:\n"
                                   "  %l = arith.subi %b, %a {l} : i32\n"
                                   "  cf.br ^end(%l : i32) {leave}\n"
                                   "^right:\n"
                                   "  cf.br ^end(%b : i32) {right}\n"
                                   "^end(%r: i32):\n"
                                   "  return {end} %r : i32\n"
                                   "}\n";

static GraftError branchTo(MlirRewriterBase rewriter, MlirBlock block) {
  GraftOpState state = graftOpStateCreate(STR("cf.br"), nowhere());
  graftOpStateAddSuccessor(state, block);
  return graftOpStateBuild(state, rewriter, NULL);
}

TEST(mergingUndoesASplit) {
  MlirOperation module = parse(diamond);
  const char *before = print(module);
  MlirRewriterBase rewriter = rewriterIn(module, (MlirOperation){NULL});
  MlirBlock head = blockOf(marked(module, "a"));
  MlirBlock tail;
  CHECK_OK(graftRewriterSplitBlock(rewriter, marked(module, "b"), &tail));
  CHECK_ERROR(runPasses(module, "cse"), InvalidIR, "");
  CHECK_OK(branchTo(rewriter, tail));
  CHECK_OK(graftOperationVerify(module));
  CHECK_ERROR(graftRewriterMergeBlocks(rewriter, tail, head, NEW(ValueList)),
              InvalidArgument, "predecessors");
  CHECK_OK(graftRewriterEraseOp(rewriter, mlirBlockGetTerminator(head)));
  CHECK_OK(graftRewriterMergeBlocks(rewriter, tail, head, NEW(ValueList)));
  CHECK_SAME(print(module), before);
}

TEST(onlyAnUnusedBlockIsErased) {
  MlirOperation module = parse(diamond);
  MlirRewriterBase rewriter = rewriterIn(module, marked(module, "l"));
  MlirBlock left = blockOf(marked(module, "l"));
  MlirOperation fork = marked(module, "fork");
  CHECK_ERROR(graftRewriterEraseBlock(rewriter, left), InvalidArgument,
              "predecessors");
  CHECK_ERROR(graftRewriterEraseBlock(rewriter, blockOf(fork)), InvalidArgument,
              "used outside");
  CHECK_ERROR(graftRewriterSetSuccessor(rewriter, fork, 0, blockOf(fork)),
              InvalidArgument, "not to the first");
  CHECK_OK(graftRewriterSetSuccessor(rewriter, fork, 0,
                                     blockOf(marked(module, "right"))));
  CHECK_OK(graftRewriterEraseBlock(rewriter, left));
  CHECK(mlirBlockIsNull(mlirRewriterBaseGetInsertionBlock(rewriter)));
  CHECK_OK(graftOperationVerify(module));
  CHECK_LACKS(print(module), "subi");
}

TEST(aBlockIsErasedWhateverItsOpsUse) {
  MlirOperation module =
      parse("module {\n"
            "  func.func @a(%x: i32) -> i32 { return {early} %x : i32 }\n"
            "  func.func @b(%x: i32) -> i32 { return {late} %x : i32 }\n"
            "}\n"
            "module {}");
  MlirRewriterBase rewriter = rewriterIn(module, marked(module, "early"));
  CHECK_OK(graftRewriterSetOperand(
      rewriter, marked(module, "early"), 0,
      mlirOperationGetOperand(marked(module, "late"), 0)));
  CHECK_OK(
      graftRewriterEraseBlock(rewriter, blockOf(find(module, "func.func"))));
  CHECK_LACKS(printGeneric(module), "func");
}

TEST(aBlockOfCyclesIsErased) {
  MlirOperation module = parse("module {\n"
                               "  %a = arith.addi %b, %a {a} : i32\n"
                               "  %b = arith.addi %a, %b : i32\n"
                               "}\n"
                               "module {}\n");
  CHECK_OK(graftRewriterEraseBlock(rewriterIn(module, (MlirOperation){NULL}),
                                   blockOf(marked(module, "a"))));
  CHECK_LACKS(printGeneric(module), "addi");
}

static GraftError reshapeAndFail(void *data, MlirOperation op,
                                 MlirRewriterBase rewriter) {
  MlirOperation function = mlirOperationGetParentOperation(op);
  MlirBlock left = blockOf(marked(function, "l"));
  MlirBlock tail;
  TRY(graftRewriterSetSuccessor(rewriter, marked(function, "fork"), 0,
                                blockOf(marked(function, "right"))));
  TRY(graftRewriterEraseBlock(rewriter, left));
  TRY(graftRewriterSplitBlock(rewriter, op, &tail));
  TRY(graftRewriterSetLocation(rewriter, op, nowhere()));
  return graftErrorCreate(STR("no"));
}

TEST(aFailedPatternPutsBlocksBack) {
  MlirOperation module = parse(diamond);
  const char *before = print(module);
  CHECK_ERROR(applyConversion(module, "arith.muli", reshapeAndFail),
              CallbackFailed, "no");
  CHECK_SAME(print(module), before);
  CHECK_OK(applyPattern(module, "", NULL));
  MlirOperation other = parse(diamond);
  CHECK_ERROR(applyPattern(other, "arith.muli", reshapeAndFail), CallbackFailed,
              "no");
  CHECK_SAME(print(other), print(module));
}

TEST(someUsesAreReplacedTogether) {
  MlirOperation module = parse(diamond);
  MlirRewriterBase rewriter = rewriterIn(module, (MlirOperation){NULL});
  MlirValue x = mlirOperationGetOperand(marked(module, "a"), 0);
  GraftOperationList users = NEW(OperationList);
  graftOperationListAppend(users, marked(module, "b"));
  graftOperationListAppend(users, marked(module, "l"));
  const char *before = print(module);
  CHECK_ERROR(graftRewriterReplaceSomeUses(rewriter, markedValue(module, "a"),
                                           x, users, COUNTS(0, 0)),
              InvalidArgument, "is not the value");
  CHECK_SAME(print(module), before);
  CHECK_OK(graftRewriterReplaceSomeUses(rewriter, markedValue(module, "a"), x,
                                        users, COUNTS(0, 1)));
  CHECK_HAS(print(module), "arith.muli %arg1, %arg1");
  CHECK_HAS(print(module), "arith.subi %1, %arg1");
}

TEST(aNewLocationKeepsAnOpInDoubt) {
  MlirOperation module = parse(diamond);
  MlirOperation sum = marked(module, "a");
  MlirRewriterBase rewriter = rewriterIn(module, sum);
  CHECK_OK(graftRewriterSetType(rewriter, resultOf(sum), parseType("f32")));
  MlirLocation place = mlirLocationFileLineColGet(context, STR("q.sql"), 3, 4);
  CHECK_OK(graftRewriterSetLocation(
      rewriter, sum,
      mlirLocationCallSiteGet(mlirLocationNameGet(context, STR("n"), place),
                              nowhere())));
  CHECK(mlirLocationEqual(
      graftLocationFindPosition(mlirOperationGetLocation(sum)), place));
  CHECK(mlirLocationIsNull(graftLocationFindPosition(nowhere())));
  GraftSpeculatability answer;
  CHECK_ERROR(graftOperationGetSpeculatability(sum, &answer), InvalidIR, "");
}
