// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Inserting ops that were made with MLIR's own C API.

#include "Editing.h"

static const char program[] = "func.func @f(%x: i32) -> i32 {\n"
                              "  %0 = arith.addi %x, %x : i32\n"
                              "  return %0 : i32\n"
                              "}";

/// An op of this name on `operand` twice, or once, in no block.
static MlirOperation makeOutside(const char *name, MlirValue operand,
                                 intptr_t count) {
  MlirOperationState state = mlirOperationStateGet(ref(name), nowhere());
  MlirType type = mlirValueGetType(operand);
  mlirOperationStateAddOperands(&state, count, (MlirValue[]){operand, operand});
  mlirOperationStateAddResults(&state, 1, &type);
  return mlirOperationCreate(&state);
}

/// Replaces `op` with a copy of an `arith.muli` that has `count` operands.
static GraftError multiply(MlirOperation op, MlirRewriterBase rewriter,
                           intptr_t count) {
  MlirValue real = mlirOperationGetOperand(op, 0);
  MlirType type = mlirValueGetType(real);
  MlirLocation location = nowhere();
  MlirBlock holder = mlirBlockCreate(1, &type, &location);
  MlirValue standIn = mlirBlockGetArgument(holder, 0);
  MlirOperation outside = makeOutside("arith.muli", standIn, count);
  GraftValueList standIns = graftValueListCreate();
  GraftValueList values = graftValueListCreate();
  graftValueListAppend(standIns, standIn);
  graftValueListAppend(values, real);
  MlirOperation copy = {NULL};
  GraftError error = graftBuildCopy(rewriter, outside, standIns, values, &copy);
  if (!error.ptr)
    error = graftRewriterReplaceAllUses(rewriter, resultOf(op), resultOf(copy));
  if (!error.ptr)
    error = graftRewriterEraseOp(rewriter, op);
  graftValueListDestroy(standIns);
  graftValueListDestroy(values);
  mlirOperationDestroy(outside);
  mlirBlockDestroy(holder);
  return error;
}

static GraftError square(void *data, MlirOperation op,
                         MlirRewriterBase rewriter) {
  return multiply(op, rewriter, 2);
}

static GraftError multiplyOne(void *data, MlirOperation op,
                              MlirRewriterBase rewriter) {
  return multiply(op, rewriter, 1);
}

TEST(aCopyUsesTheValuesOfItsStandIns) {
  MlirOperation module = parse(program);
  CHECK_OK(applyPattern(module, "arith.addi", square));
  CHECK_SAME(print(module), "module {\n"
                            "  func.func @f(%arg0: i32) -> i32 {\n"
                            "    %0 = arith.muli %arg0, %arg0 : i32\n"
                            "    return %0 : i32\n"
                            "  }\n"
                            "}\n");
}

TEST(aMalformedCopyFailsItsPatternAndIsUndone) {
  MlirOperation module = parse(program);
  const char *before = print(module);
  CHECK(codeOf(applyPattern(module, "arith.addi", multiplyOne)));
  CHECK_SAME(print(module), before);
  takeDiagnostics();
}

TEST(aCopyMayUseNothingFromOutside) {
  MlirOperation sum = find(parse(program), "arith.addi");
  MlirOperation outside = makeOutside("arith.muli", resultOf(sum), 2);
  GraftValueList none = graftValueListCreate();
  MlirOperation copy;
  CHECK_ERROR(graftBuildCopy(rewriterAt(sum), outside, none, none, &copy),
              InvalidArgument,
              "operand #0 of 'arith.muli' is neither defined in it nor one of "
              "the stand-ins");
  CHECK_ERROR(graftBuildCopy(rewriterAt(sum), sum, none, none, &copy),
              InvalidArgument, "it is in a block already");
  graftValueListDestroy(none);
  mlirOperationDestroy(outside);
}
