// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Changes that leave each op sound by itself, and break the flow between them.

#include "Editing.h"

static const char program[] =
    "func.func @f(%c: i1, %x: i32) -> i32 {\n"
    "  %early = arith.muli %x, %x : i32\n"
    "  %late = arith.xori %early, %x : i32\n"
    "  cf.cond_br %c, ^left(%x : i32), ^exit(%late : i32)\n"
    "^left(%y: i32):\n"
    "  %sum = arith.addi %y, %x : i32\n"
    "  cf.br ^onward\n"
    "^onward:\n"
    "  %product = arith.divsi %sum, %sum : i32\n"
    "  cf.cond_br %c, ^exit(%product : i32), ^left(%product : i32)\n"
    "^exit(%result: i32):\n"
    "  return %result : i32\n"
    "}";

static MlirOperation function;

static GraftError useLaterBlock(void *data, MlirOperation op,
                                MlirRewriterBase rewriter) {
  return graftRewriterSetOperand(rewriter, op, 0,
                                 resultOf(find(function, "arith.addi")));
}

static GraftError moveAfterUser(void *data, MlirOperation op,
                                MlirRewriterBase rewriter) {
  mlirRewriterBaseSetInsertionPointAfter(rewriter,
                                         find(function, "arith.xori"));
  return graftRewriterMoveOp(rewriter, op);
}

static GraftError bypassDefinition(void *data, MlirOperation op,
                                   MlirRewriterBase rewriter) {
  MlirOperation branch = mlirBlockGetTerminator(bodyOf(function));
  GraftOpState state = graftOpStateCreate(STR("cf.br"), nowhere());
  graftOpStateAddSuccessor(
      state, mlirOperationGetBlock(find(function, "arith.divsi")));
  mlirRewriterBaseSetInsertionPointBefore(rewriter, branch);
  TRY(graftOpStateBuild(state, rewriter, NULL));
  return graftRewriterEraseOp(rewriter, branch);
}

/// A verifier that fails in between must not make the library forget.
static GraftError spoilAndVerify(void *data, MlirOperation op,
                                 MlirRewriterBase rewriter) {
  TRY(moveAfterUser(data, op, rewriter));
  graftErrorDestroy(graftOperationVerify(function));
  return graftSuccess();
}

TEST(aPatternThatBreaksDominanceIsUndone) {
  const Rewrite patterns[] = {useLaterBlock, moveAfterUser, bypassDefinition,
                              spoilAndVerify};
  for (size_t index = 0; index < COUNT_OF(patterns); ++index) {
    MlirOperation module = parse(program);
    function = find(module, "func.func");
    CHECK_ERROR(applyPattern(module, "arith.muli", patterns[index]),
                CallbackFailed, "does not dominate");
    CHECK_OK(graftOperationVerify(module));
  }
}

static GraftError disorderAndErase(void *data, MlirOperation op,
                                   MlirRewriterBase rewriter) {
  TRY(moveAfterUser(data, op, rewriter));
  return graftRewriterEraseOp(rewriter, function);
}

TEST(aPatternMayEraseWhatItHasDisordered) {
  MlirOperation module = parse(program);
  function = find(module, "func.func");
  CHECK_OK(applyPattern(module, "arith.muli", disorderAndErase));
  CHECK_LACKS(print(module), "func.func");
}

TEST(anOpIsErasedWhateverItsRegionsUse) {
  MlirOperation module = parse("func.func @f(%x: i1) {\n"
                               "  scf.while (%a = %x) : (i1) -> () {\n"
                               "    %b = arith.xori %a, %a : i1\n"
                               "    scf.condition(%a)\n"
                               "  } do { scf.yield %x : i1 }\n"
                               "  return\n}");
  MlirRewriterBase rewriter = rewriterAt(find(module, "scf.yield"));
  CHECK_OK(graftRewriterMoveOp(rewriter, find(module, "arith.xori")));
  CHECK_OK(graftRewriterEraseOp(rewriter, find(module, "scf.while")));
  CHECK_OK(graftOperationVerify(module));
}
