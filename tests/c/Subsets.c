// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Subset ops, and offsets, sizes and strides.

#include "Test.h"

/// With `isInsertion`, it has a second operand that is its destination.
static GraftOpDefinition addSliceOp(const char *name, bool isInsertion,
                                    const GraftSubsetModel *model) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddOperand(op, STR("source"), TYPE(Any));
  if (isInsertion) {
    graftOpDefinitionAddOperand(op, STR("into"), TYPE(Any));
    graftOpDefinitionSetDestination(op, STR("into"));
    graftOpDefinitionAddSubsetInsertion(op, model);
  } else {
    graftOpDefinitionAddSubsetExtraction(op, model);
  }
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  return op;
}

static GraftError firstTwo(void *rank, MlirOperation op, GraftIndexList offsets,
                           GraftIndexList sizes, GraftIndexList strides) {
  for (int count = rank ? 2 : 1; count > 0; --count) {
    graftIndexListAppendConstant(offsets, 0);
    graftIndexListAppendConstant(sizes, 2);
    graftIndexListAppendConstant(strides, 1);
  }
  return graftSuccess();
}

#define FIRST_TWO MODEL(GraftSubsetModel, .getSlice = firstTwo)

static const char *const loop =
    "func.func @f(%t: tensor<4xi8>, %n: index) -> tensor<4xi8> {\n"
    "  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<4xi8> "
    "{\n"
    "    %0 = \"t.take\"(%a) : (tensor<4xi8>) -> tensor<2xi8>\n"
    "    %1 = arith.addi %0, %0 : tensor<2xi8>\n"
    "    %2 = tensor.insert_slice %1 into %a[0] [2] [1]\n"
    "        : tensor<2xi8> into tensor<4xi8>\n"
    "    scf.yield %2 : tensor<4xi8>\n"
    "  }\n"
    "  return %r : tensor<4xi8>\n"
    "}";

static bool isHoisted(void) {
  load();
  return countOf(optimise(loop, "loop-invariant-subset-hoisting"),
                 "%0 = \"t.take\"(%arg0)");
}

static GraftSubsetRelation compareInLoop(void) {
  MlirOperation module = parse(loop);
  GraftSubsetRelation relation;
  CHECK_OK(graftOperationCompareSubsets(find(module, "tensor.insert_slice"),
                                        find(module, "t.take"), &relation));
  return relation;
}

TEST(aPureExtractionIsHoistedWithAStockInsertion) {
  graftOpDefinitionAddPure(addSliceOp("take", false, FIRST_TWO));
  CHECK(isHoisted());
}

TEST(anExtractionWithEffectsStaysInItsLoopAndStillAnswersQueries) {
  addSliceOp("take", false, FIRST_TWO);
  CHECK(!isHoisted());
  CHECK(compareInLoop() == GraftSubsetsEquivalent);
}

TEST(nothingIsKnownOfAnExtractionWithoutASlice) {
  graftOpDefinitionAddPure(addSliceOp("take", false, NULL));
  CHECK(!isHoisted());
  CHECK(compareInLoop() == GraftSubsetsUnknown);
}

static GraftError alwaysApart(void *data, MlirOperation op, MlirOperation other,
                              GraftSubsetRelation *relation) {
  *relation = GraftSubsetsDisjoint;
  return graftSuccess();
}

TEST(anOpComparesAPartThatIsNoSlice) {
  addSliceOp("take", false, MODEL(GraftSubsetModel, .compare = alwaysApart));
  load();
  CHECK(compareInLoop() == GraftSubsetsDisjoint);
}

TEST(aSliceOfAnotherRankFailsItsCallback) {
  addSliceOp("take", false,
             MODEL(GraftSubsetModel, .userData = "two", .getSlice = firstTwo));
  load();
  GraftIndexList list = graftIndexListCreate();
  CHECK_ERROR(graftOperationGetSubsetSlice(find(parse(loop), "t.take"), list,
                                           list, list),
              CallbackFailed, "each list needs 1 entries");
  graftIndexListDestroy(list);
  takeDiagnostics();
}

TEST(anInsertionWithoutAnExtractionKeepsItsEmptyTensor) {
  graftOpDefinitionAddPure(addSliceOp("put", true, FIRST_TWO));
  load();
  const char *text = "func.func @f(%t: tensor<4xi8>) -> tensor<4xi8> {\n"
                     "  %e = tensor.empty() : tensor<2xi8>\n"
                     "  %0 = \"t.put\"(%e, %t) : (tensor<2xi8>, tensor<4xi8>) "
                     "-> tensor<4xi8>\n"
                     "  return %0 : tensor<4xi8>\n"
                     "}";
  CHECK_HAS(optimise(text, "eliminate-empty-tensors"), "tensor.empty");
}

TEST(anOpIsNotBothKindsOfSubsetOp) {
  graftOpDefinitionAddSubsetExtraction(addSliceOp("put", true, NULL), NULL);
  CHECK_ERROR(graftDialectVerify(dialect), AlreadyExists, "SubsetOpInterface");
}

static void addSliceOperands(GraftOpDefinition op) {
  graftOpDefinitionAddVariadicOperand(op, STR("offsets"), TYPE(Any));
  graftOpDefinitionAddVariadicOperand(op, STR("sizes"), TYPE(Any));
  graftOpDefinitionAddVariadicOperand(op, STR("strides"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
}

static const char *takeAt(const char *type, const char *segments) {
  return format(
      "func.func @f(%%t: tensor<4xi8>, %%i: %s) {\n"
      "  %%0 = \"t.take\"(%%t, %%i) <{operandSegmentSizes = array<i32: %s>,\n"
      "      static_offsets = array<i64: -9223372036854775808>,\n"
      "      static_sizes = array<i64: 2>, static_strides = array<i64: 1>}>\n"
      "      : (tensor<4xi8>, %s) -> tensor<2xi8>\n"
      "  return\n"
      "}",
      type, segments, type);
}

TEST(offsetsSizesAndStridesAreTheDefaultSlice) {
  GraftOpDefinition op = addSliceOp("take", false, NULL);
  addSliceOperands(op);
  graftOpDefinitionAddOffsetSizeAndStride(op, 1, NULL);
  load();
  MlirOperation take = find(parse(takeAt("index", "1, 1, 0, 0")), "t.take");
  GraftIndexList lists[] = {graftIndexListCreate(), graftIndexListCreate(),
                            graftIndexListCreate()};
  CHECK_OK(graftOperationGetSubsetSlice(take, lists[0], lists[1], lists[2]));
  int64_t size = 0;
  CHECK(mlirValueEqual(graftIndexListGetValue(lists[0], 0),
                       mlirOperationGetOperand(take, 1)));
  CHECK(graftIndexListGetConstant(lists[1], 0, &size) && size == 2);
  for (int index = 0; index < 3; ++index)
    graftIndexListDestroy(lists[index]);
  CHECK_REJECTED(takeAt("index", "1, 0, 1, 0"), "number of dynamic entries");
  CHECK_REJECTED(takeAt("i32", "1, 1, 0, 0"), "of type 'index'");
}

TEST(offsetsSizesAndStridesNeedTheirOperands) {
  GraftOpDefinition op = addSliceOp("take", false, NULL);
  addSliceOperands(op);
  graftOpDefinitionAddOffsetSizeAndStride(op, 0, NULL);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "three variadic operands after 0");
}
