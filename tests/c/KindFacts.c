// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The stock interfaces of types and attributes.

#include "Test.h"

static GraftKindDefinition addGrid(void) {
  GraftKindDefinition grid = graftDialectAddType(dialect, STR("grid"));
  graftKindDefinitionAddTypeParameter(grid, STR("element"), TYPE(Integer));
  graftKindDefinitionAddOptionalParameter(grid, STR("shape"),
                                          ATTRIBUTE(DenseI64Array));
  return grid;
}

TEST(aTypeIsShapedByItsParameters) {
  graftKindDefinitionSetShape(addGrid(), STR("shape"), STR("element"));
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddOperand(op, STR("x"), CONTAINER(Shaped));
  graftOpDefinitionAddResult(op, STR("r"), CONTAINER(Shaped));
  graftOpDefinitionAddTrait(op, GraftTraitSameOperandsAndResultShape);
  load();
  MlirType grid = parseType("!t.grid<i8, [2, 3]>");
  CHECK(mlirShapedTypeGetRank(grid) == 2 &&
        mlirShapedTypeGetDimSize(grid, 1) == 3);
  CHECK(!mlirShapedTypeHasRank(parseType("!t.grid<i8>")));
  CHECK_REJECTED("%0 = ub.poison : !t.grid<i8, [2]>\n"
                 "%1 = \"t.op\"(%0) : (!t.grid<i8, [2]>) -> tensor<3xi8>",
                 "requires the same shape");
  CHECK_REJECTED("%0 = ub.poison : !t.grid<i8, [-2]>", "has a negative size");

  MlirType changed;
  CHECK_OK(graftShapedTypeGetWithElementType(grid, parseType("i1"), &changed));
  CHECK(mlirTypeEqual(changed, parseType("!t.grid<i1, [2, 3]>")));
  CHECK_ERROR(
      graftShapedTypeGetWithElementType(grid, parseType("f32"), &changed),
      InvalidArgument, "there is no type like");
}

static GraftError describeLanes(void *data, MlirType type, MlirType *element,
                                GraftIndexList shape, bool *isRanked) {
  *element = mlirF32TypeGet(mlirTypeGetContext(type));
  graftIndexListAppendConstant(shape, 4);
  return graftSuccess();
}

TEST(aShapedTypeWithoutACloneCallbackHasNoOthers) {
  graftKindDefinitionAddShapedType(
      graftDialectAddType(dialect, STR("lanes")),
      MODEL(GraftShapedTypeModel, .describe = describeLanes));
  load();
  MlirType lanes = parseType("!t.lanes");
  MlirType changed;
  CHECK(mlirShapedTypeGetDimSize(lanes, 0) == 4);
  CHECK_OK(
      graftShapedTypeGetWithElementType(lanes, parseType("f32"), &changed));
  CHECK(mlirTypeEqual(changed, lanes));
  CHECK_ERROR(
      graftShapedTypeGetWithElementType(lanes, parseType("i1"), &changed),
      InvalidArgument, "there is no type like '!t.lanes' that holds 'i1'");
}

static GraftError describePointer(void *data, MlirType type,
                                  MlirAttribute *memorySpace, MlirType *element,
                                  bool *hasMetadata) {
  *memorySpace = parseAttribute("#ptr.generic_space");
  if (data)
    *hasMetadata = false;
  return graftSuccess();
}

static bool foldsRoundTrip(const char *type) {
  return !countOf(optimise(format("!p = %s\n"
                                  "!bare = !ptr.ptr<#ptr.generic_space>\n"
                                  "func.func @f(%%p: !p) -> !p {\n"
                                  "  %%0 = ptr.to_ptr %%p : !p -> !bare\n"
                                  "  %%1 = ptr.from_ptr %%0 : !bare -> !p\n"
                                  "  return %%1 : !p\n"
                                  "}",
                                  type),
                           "canonicalize"),
                  "ptr.from_ptr");
}

TEST(aPointerHasMetadataUnlessItSaysOtherwise) {
  graftKindDefinitionAddPtrLike(graftDialectAddType(dialect, STR("thin")),
                                MODEL(GraftPtrLikeModel, .userData = "thin",
                                      .describe = describePointer));
  graftKindDefinitionAddPtrLike(
      graftDialectAddType(dialect, STR("silent")),
      MODEL(GraftPtrLikeModel, .describe = describePointer));
  load();
  CHECK(foldsRoundTrip("!t.thin") && !foldsRoundTrip("!t.silent"));
  MlirType moved;
  CHECK_OK(graftTypeGetWithMemorySpace(parseType("!t.thin"),
                                       parseAttribute("1"), &moved));
  CHECK(mlirTypeIsNull(moved));
  CHECK_OK(graftTypeGetWithMemorySpace(parseType("memref<i8>"),
                                       parseAttribute("[]"), &moved));
  CHECK(mlirTypeIsNull(moved));
}

static GraftError fromParameter(void *data, MlirAttribute layout,
                                MlirAttribute *map) {
  *map = graftParametersGetAt(graftAttributeGetParameters(layout), 0);
  return graftSuccess();
}

TEST(aLayoutGivesStridesAndMustFitItsMemRef) {
  GraftKindDefinition layout = graftDialectAddAttribute(dialect, STR("layout"));
  graftKindDefinitionAddParameter(layout, STR("map"), ATTRIBUTE(Any));
  graftKindDefinitionAddMemRefLayout(
      layout, MODEL(GraftMemRefLayoutModel, .getAffineMap = fromParameter));
  load();
  int64_t stride = 0;
  int64_t offset = 0;
  CHECK(mlirLogicalResultIsSuccess(mlirMemRefTypeGetStridesAndOffset(
      parseType("memref<4xi8, #t.layout<affine_map<(i) -> (2 * i + 1)>>>"),
      &stride, &offset)));
  CHECK(stride == 2 && offset == 1);
  CHECK_REJECTED(
      "func.func private @f(memref<4x4xi8, #t.layout<affine_map<(i) -> (i)>>>)",
      "memref layout mismatch between rank and affine map");
  CHECK_REJECTED("func.func private @f(memref<4xi8, #t.layout<1>>)",
                 "is no affine map");
  graftErrorDestroy(graftContextTakeFailure(context));
}

TEST(anInterfaceOfAttributesIsRefusedOnAType) {
  graftKindDefinitionAddMemRefLayout(
      addGrid(), MODEL(GraftMemRefLayoutModel, .getAffineMap = fromParameter));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "only attributes have MemRefLayoutAttrInterface");
}
