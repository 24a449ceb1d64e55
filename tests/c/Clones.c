// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Copies, in one module and between two.

#include "Owned.h"

static const char *const source =
    "func.func @f(%n: index, %x: i32) -> i32 {\n"
    "  %k = arith.constant {k} 1 : index\n"
    "  %r = scf.for %i = %k to %n step %k iter_args(%a = %x) -> i32 {\n"
    "    %s = arith.addi %a, %x {s} : i32\n"
    "    scf.yield %s : i32\n"
    "  } {loop}\n"
    "  return {end} %r : i32\n"
    "}\n";

TEST(aMappingServesManyCopies) {
  MlirOperation module = parse(source);
  MlirOperation loop = marked(module, "loop");
  MlirRewriterBase rewriter = rewriterIn(module, marked(module, "end"));
  GraftMapping mapping = NEW(Mapping);
  MlirOperation copy = loop;
  for (int round = 0; round < 2; ++round) {
    CHECK_OK(graftMappingSetValue(mapping, mlirOperationGetOperand(loop, 3),
                                  resultOf(copy)));
    CHECK_OK(graftRewriterClone(rewriter, loop, mapping, &copy));
    CHECK(graftMappingGetOperation(mapping, loop).ptr == copy.ptr);
    CHECK(graftMappingGetBlock(mapping, bodyOf(loop)).ptr == bodyOf(copy).ptr);
    CHECK(graftMappingGetValue(mapping, markedValue(loop, "s")).ptr ==
          markedValue(copy, "s").ptr);
  }
  CHECK_OK(graftOperationVerify(module));
  CHECK_HAS(print(copy), "iter_args(%arg3 = %1)");
  GraftValueList captured = NEW(ValueList);
  CHECK_OK(graftOperationGetCapturedValues(loop, captured));
  CHECK_SAME(marksOfValues(captured), "k 0 1 ");
}

TEST(aCopyUsesNothingOfAnotherModule) {
  MlirOperation from = parse(source);
  MlirOperation to = parse(source);
  const char *before = print(to);
  MlirRewriterBase rewriter = rewriterIn(to, marked(to, "end"));
  GraftMapping mapping = NEW(Mapping);
  MlirOperation copy;
  CHECK_ERROR(
      graftRewriterClone(rewriter, marked(from, "loop"), mapping, &copy),
      InvalidArgument, "from another module");
  CHECK_SAME(print(to), before);
  for (int index = 0; index < 4; ++index)
    CHECK_OK(graftMappingSetValue(
        mapping, mlirOperationGetOperand(marked(from, "loop"), index),
        mlirOperationGetOperand(marked(to, "loop"), index)));
  CHECK_OK(graftRewriterClone(rewriter, marked(from, "loop"), mapping, &copy));
  CHECK_OK(graftOperationVerify(to));

  startOver();
  CHECK_ERROR(graftRewriterClone(rewriter, find(parse(source), "func.func"),
                                 mapping, &copy),
              InvalidArgument, "another context");
}

TEST(aRegionIsCopiedWithoutItsMappedArguments) {
  MlirOperation module = parse(source);
  MlirOperation loop = marked(module, "loop");
  MlirRegion body = mlirOperationGetRegion(loop, 0);
  MlirRewriterBase rewriter = rewriterIn(module, marked(module, "end"));
  GraftMapping mapping = NEW(Mapping);
  CHECK_OK(graftMappingSetValue(mapping, mlirBlockGetArgument(bodyOf(loop), 0),
                                markedValue(module, "k")));
  CHECK_OK(graftMappingSetValue(mapping, mlirBlockGetArgument(bodyOf(loop), 1),
                                resultOf(loop)));
  MlirOperation holder;
  CHECK_ERROR(graftRewriterClone(rewriter, loop, mapping, &holder),
              InvalidArgument, "an argument of a block");
  CHECK_ERROR(graftRewriterCloneRegion(rewriter, body, body, mapping),
              InvalidArgument, "into itself");
  CHECK_OK(
      build(rewriter, &holder,
            (Recipe){"scf.execute_region", .type = "i32", .numRegions = 1}));
  CHECK_OK(graftRewriterCloneRegion(
      rewriter, body, mlirOperationGetRegion(holder, 0), mapping));
  CHECK_OK(graftOperationVerify(module));
  CHECK_HAS(print(holder), "arith.addi %0, %arg1");
}

TEST(anOpMovesToAnotherModuleWholeOrNotAtAll) {
  MlirOperation from = parse(source);
  MlirOperation to = parse("");
  const char *before = print(from);
  MlirRewriterBase giver = rewriterIn(from, (MlirOperation){NULL});
  MlirRewriterBase taker = rewriterIn(to, (MlirOperation){NULL});
  mlirRewriterBaseSetInsertionPointToEnd(taker, bodyOf(to));
  GraftMapping none = {NULL};
  MlirOperation moved;
  CHECK_ERROR(
      graftRewriterTakeOp(taker, giver, marked(from, "k"), none, &moved),
      InvalidArgument, "still used");
  CHECK_ERROR(
      graftRewriterTakeOp(taker, giver, marked(from, "end"), none, &moved),
      InvalidArgument, "another module");
  CHECK_SAME(print(from), before);
  CHECK_OK(
      graftRewriterTakeOp(taker, giver, find(from, "func.func"), none, &moved));
  CHECK_SAME(print(to), before);
  CHECK_LACKS(print(from), "func");
}

TEST(aCopyOfAnInvalidModuleIsNotTrusted) {
  MlirOperation module = parse(source);
  CHECK_OK(graftRewriterSetType(rewriterIn(module, (MlirOperation){NULL}),
                                markedValue(module, "s"), parseType("f32")));
  MlirModule copy;
  CHECK_OK(graftModuleClone(mlirModuleFromOperation(module), &copy));
  CHECK_SAME(printGeneric(mlirModuleGetOperation(copy)), printGeneric(module));
  CHECK_ERROR(applyPattern(mlirModuleGetOperation(copy), "", NULL), InvalidIR,
              "");
  mlirModuleDestroy(copy);
}
