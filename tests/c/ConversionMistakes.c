// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Mistakes of a conversion's pattern that MLIR's driver would not survive.

#include "Editing.h"

static MlirOperation parseSum(void) {
  return parse("func.func @f(%x: i32, %y: i32) -> i32 {\n"
               "  %a = arith.andi %x, %y : i32\n"
               "  %b = arith.addi %a, %a : i32\n"
               "  return %b : i32\n"
               "}");
}

static GraftError useOwnResult(void *data, MlirOperation op,
                               MlirRewriterBase rewriter) {
  return graftRewriterSetOperand(rewriter, op, 1, resultOf(op));
}

TEST(aConversionRefusesAnOpThatUsesItself) {
  CHECK_ERROR(applyConversion(parseSum(), "arith.andi", useOwnResult),
              CallbackFailed, "its own result");
}

static GraftError swapArguments(void *data, MlirOperation op,
                                MlirRewriterBase rewriter) {
  MlirValue x = mlirOperationGetOperand(op, 0);
  MlirValue y = mlirOperationGetOperand(op, 1);
  TRY(graftRewriterReplaceAllUses(rewriter, x, y));
  TRY(graftRewriterReplaceAllUses(rewriter, y, x));
  return replaceOp(rewriter, op, x);
}

TEST(aConversionRefusesACycleOfReplacements) {
  MlirOperation module = parseSum();
  const char *before = print(module);
  CHECK_ERROR(applyConversion(module, "arith.andi", swapArguments),
              CallbackFailed, "replaced a value by one");
  CHECK_SAME(print(module), before);
}

static GraftError useWhatGoes(void *data, MlirOperation op,
                              MlirRewriterBase rewriter) {
  TRY(build(rewriter, NULL,
            (Recipe){"builtin.unrealized_conversion_cast",
                     {mlirBlockGetArgument(bodyOf(op), 0)},
                     "i8"}));
  return graftRewriterEraseOp(rewriter, op);
}

TEST(aConversionLeavesNoNullOperand) {
  MlirOperation module = parseSum();
  CHECK_ERROR(applyConversion(module, "func.func", useWhatGoes), InvalidIR, "");
  CHECK_HAS(takeDiagnostics(), "a value that the conversion has erased");
  CHECK_LACKS(printGeneric(module), "NULL");
}
