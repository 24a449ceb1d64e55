// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

TEST(stockOpsAnswerQueries) {
  MlirOperation module =
      parse("func.func private @g(i32) -> i32\n"
            "func.func @f(%x: i32, %m: memref<i32>, %c: i1) {\n"
            "  %0 = arith.divsi %x, %x : i32\n"
            "  scf.if %c { memref.store %x, %m[] : memref<i32> }\n"
            "  %1 = call @g(%x) : (i32) -> i32\n  return\n}");
  GraftSpeculatability answer;
  bool flag = true;
  CHECK_OK(graftOperationGetSpeculatability(find(module, "scf.if"), &answer));
  CHECK_OK(graftOperationIsSpeculatable(find(module, "scf.if"), &flag));
  CHECK(answer == GraftRecursivelySpeculatable && !flag);
  CHECK_ERROR(
      graftOperationGetSpeculatability(find(module, "func.call"), &answer),
      Unsupported, "'func.call' does not implement");

  GraftEffectList effects = graftEffectListCreate();
  CHECK_OK(graftOperationGetEffectsRecursively(find(module, "scf.if"), effects,
                                               &flag));
  GraftEffect write = graftEffectListGet(effects, 0);
  CHECK(flag && graftEffectListGetSize(effects) == 1 &&
        graftEffectGetKind(write) == GraftEffectWrite);
  CHECK(graftEffectGetResource(write).ptr == graftResourceGetDefault().ptr);
  CHECK_OK(graftOperationGetEffectsRecursively(find(module, "func.call"),
                                               effects, &flag));
  CHECK(!flag);
  graftEffectListDestroy(effects);

  MlirOperation callee;
  CHECK_OK(graftOperationResolveCallee(find(module, "func.call"), &callee));
  CHECK(mlirOperationEqual(callee, find(module, "func.func")));
  CHECK_OK(graftOpNameHasTrait(context, STR("math.absf"), GraftTraitElementwise,
                               &flag));
  CHECK(flag && !graftOperationHasTrait(callee, GraftTraitTerminator));
}

TEST(variadicArgumentsOfLlvmCallsAreConsumed) {
  MlirOperation call =
      find(parse("llvm.func @g(i32, ...)\nllvm.func @f(%x: i32) {\n"
                 "llvm.call @g(%x, %x, %x) vararg(!llvm.func<void (i32, ...)>) "
                 ": (i32, i32, i32) -> ()\nllvm.return\n}"),
           "llvm.call");
  intptr_t start;
  intptr_t count;
  CHECK_OK(graftOperationGetForwardedOperands(call, &start, &count));
  CHECK(start == 0 && count == 1);
  CHECK_OK(graftOperationVerifyCall(call));
}

TEST(effectsKeepTheirResourceAndTwoAllocationsStayTwo) {
  GraftOpDefinition op = addOp("new");
  graftOpDefinitionAddResult(op, STR("cell"), INTEGER(32));
  graftOpDefinitionSetFormat(op, STR("attr-dict"));
  graftOpDefinitionAddEffect(op, GraftEffectAllocate, STR("cell"),
                             graftResourceGet(STR("heap")));
  load();
  const char *text = "func.func @f() -> (i32, i32) {\n%0 = t.new\n%1 = "
                     "t.new\n%dead = t.new\nreturn %0, %1 : i32, i32\n}";
  CHECK(countOf(optimise(text, "cse"), "t.new") == 2);
  GraftEffectList effects = graftEffectListCreate();
  CHECK_OK(graftOperationGetEffects(find(parse(text), "t.new"), effects));
  CHECK(graftEffectGetResource(graftEffectListGet(effects, 0)).ptr ==
        graftResourceGet(STR("heap")).ptr);
  graftEffectListDestroy(effects);
}

static GraftError reifyFirst(void *data, MlirOperation op,
                             MlirRewriterBase builder, GraftShapes shapes) {
  MlirValue size;
  TRY(graftBuildDim(builder, mlirOperationGetLocation(op),
                    mlirOperationGetOperand(op, 0), 0, &size));
  graftShapesSetValue(shapes, 0, 0, size);
  return graftSuccess();
}

TEST(oneUnknownDimensionSpoilsNoOther) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddOperand(op, STR("x"), CONTAINER(RankedTensor));
  graftOpDefinitionAddResult(op, STR("y"), CONTAINER(RankedTensor));
  graftOpDefinitionAddReifyShapes(
      op, MODEL(GraftReifyShapesModel, .reifyShapes = reifyFirst));
  load();
  MlirOperation module = parse(
      "func.func @f(%x: tensor<?xi8>) {\n%c = arith.constant 1 : i8\n%e = "
      "tensor.empty() : tensor<1xi8>\n"
      "%0 = \"t.op\"(%x) : (tensor<?xi8>) -> tensor<?x?x3xi8>\nreturn\n}");
  MlirOperation asked = find(module, "t.op");
  MlirRewriterBase none = {NULL};
  GraftShapes shapes = graftShapesCreate();
  CHECK_ERROR(graftOperationReifyDimension(asked, none, 1, 0, shapes),
              InvalidArgument, "invalid result index");
  CHECK_ERROR(graftOperationReifyDimension(asked, none, 0, 3, shapes),
              InvalidArgument, "invalid dimension");
  CHECK_OK(graftOperationReifyDimension(asked, none, 0, 1, shapes));
  CHECK(graftShapesGetKind(shapes, 0, 1) == GraftSizeUnknown);
  CHECK_LACKS(print(module), "tensor.dim");
  CHECK_OK(graftOperationReifyShape(asked, none, 0, shapes));
  CHECK(graftShapesGetKind(shapes, 0, 0) == GraftSizeValue &&
        graftShapesGetKind(shapes, 0, 1) == GraftSizeUnknown);
  CHECK(graftShapesGetConstant(shapes, 0, 2) == 3);
  CHECK_OK(
      graftOperationReifyShapes(find(module, "tensor.empty"), none, shapes));
  CHECK(graftShapesGetConstant(shapes, 0, 0) == 1);
  graftShapesDestroy(shapes);
}

TEST(rangesAreExactAbove64Bits) {
  MlirOperation sum = find(
      parse(
          "func.func @f(%x: i128) {\n%0 = arith.addi %x, %x : i128\nreturn\n}"),
      "arith.addi");
  GraftRanges ranges = graftRangesCreate();
  uint64_t words[2] = {0};
  graftRangesSet(ranges, mlirOperationGetOperand(sum, 0),
                 graftRangesMake(ranges, 128, false, 2, words,
                                 (uint64_t[]){UINT64_MAX, 1}));
  CHECK_OK(graftOperationInferIntRanges(sum, ranges));
  GraftIntRange range = graftRangesGet(ranges, mlirOperationGetResult(sum, 0));
  CHECK(!graftIntRangeGetBound(range, GraftUnsignedMaximum, 1, words));
  CHECK(graftIntRangeGetBound(range, GraftUnsignedMaximum, 2, words) &&
        words[0] == UINT64_MAX - 1 && words[1] == 3);
  graftRangesDestroy(ranges);
}

TEST(stockControlFlowAnswersQueries) {
  MlirOperation module =
      parse("func.func @f() {\n%c0 = arith.constant 0 : index\n%c8 = "
            "arith.constant 8 : index\n"
            "%r = scf.for %i = %c0 to %c8 step %c8 iter_args(%a = %c0) -> "
            "index { scf.yield %i : index }\nreturn\n}");
  MlirOperation loop = find(module, "scf.for");
  GraftEdges edges = graftEdgesCreate();
  intptr_t target;
  intptr_t start;
  intptr_t count;
  CHECK_OK(graftOperationGetRegionSuccessors(loop, GRAFT_PARENT, edges));
  CHECK(graftEdgesGet(edges, 0, &target, &start, &count) && target == 0 &&
        start == 1 && count == 1);
  graftEdgesDestroy(edges);
  int64_t bound = 0;
  bool found = false;
  CHECK_OK(graftValueComputeBound(
      mlirOperationGetOperand(find(loop, "scf.yield"), 0), GRAFT_NO_DIMENSION,
      GraftLess, &bound, &found));
  CHECK(found && bound > 0 && bound <= 8);
}
