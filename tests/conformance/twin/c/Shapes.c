// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

/// The operand whose shape a result has: the last for the first, and so on.
static MlirValue getSource(MlirOperation op, intptr_t result) {
  return mlirOperationGetOperand(op,
                                 mlirOperationGetNumOperands(op) - 1 - result);
}

static GraftError reifySize(void *data, MlirOperation op,
                            MlirRewriterBase builder, intptr_t result,
                            intptr_t dimension, GraftShapes shapes) {
  MlirValue source = getSource(op, result);
  MlirType type = mlirValueGetType(source);
  if (dimension >= mlirShapedTypeGetRank(type))
    return graftSuccess();
  if (!mlirShapedTypeIsDynamicDim(type, dimension)) {
    graftShapesSetConstant(shapes, result, dimension,
                           mlirShapedTypeGetDimSize(type, dimension));
    return graftSuccess();
  }
  MlirValue size;
  TRY(graftBuildDim(builder, mlirOperationGetLocation(op), source, dimension,
                    &size));
  graftShapesSetValue(shapes, result, dimension, size);
  return graftSuccess();
}

static GraftError reifySizes(void *data, MlirOperation op,
                             MlirRewriterBase builder, intptr_t result,
                             GraftShapes shapes) {
  for (intptr_t dimension = 0; dimension < graftShapesGetRank(shapes, result);
       ++dimension)
    TRY(reifySize(data, op, builder, result, dimension, shapes));
  return graftSuccess();
}

static GraftError reifyBoth(void *data, MlirOperation op,
                            MlirRewriterBase builder, GraftShapes shapes) {
  TRY(reifySizes(data, op, builder, 0, shapes));
  return reifySizes(data, op, builder, 1, shapes);
}

static GraftError firstOfAll(void *data, MlirOperation op,
                             MlirRewriterBase builder, GraftShapes shapes) {
  return reifySize(data, op, builder, 0, 0, shapes);
}

static GraftError firstOfOne(void *data, MlirOperation op,
                             MlirRewriterBase builder, intptr_t result,
                             GraftShapes shapes) {
  return reifySize(data, op, builder, 0, 0, shapes);
}

static GraftError firstOnly(void *data, MlirOperation op,
                            MlirRewriterBase builder, intptr_t result,
                            intptr_t dimension, GraftShapes shapes) {
  return dimension == 0 ? reifySize(data, op, builder, 0, 0, shapes)
                        : graftSuccess();
}

static GraftError declineAll(void *data, MlirOperation op,
                             MlirRewriterBase builder, GraftShapes shapes) {
  return graftSuccess();
}

static GraftError declineOne(void *data, MlirOperation op,
                             MlirRewriterBase builder, intptr_t result,
                             GraftShapes shapes) {
  return graftSuccess();
}

static GraftError buildShapeTensor(MlirRewriterBase builder,
                                   MlirLocation location, MlirValue source,
                                   MlirValue *shape) {
  int64_t rank = mlirShapedTypeGetRank(mlirValueGetType(source));
  GraftOpState state =
      graftOpStateCreate(STR("tensor.from_elements"), location);
  for (intptr_t dimension = 0; dimension < rank; ++dimension) {
    MlirValue size;
    GraftError error =
        graftBuildDim(builder, location, source, dimension, &size);
    if (!graftErrorIsNull(error)) {
      graftOpStateDestroy(state);
      return error;
    }
    graftOpStateAddOperand(state, size);
  }
  MlirType index = mlirIndexTypeGet(mlirLocationGetContext(location));
  graftOpStateAddResult(
      state, mlirRankedTensorTypeGet(1, &rank, index, mlirAttributeGetNull()));
  return buildValue(state, builder, shape);
}

static GraftError reifyTensors(void *data, MlirOperation op,
                               MlirRewriterBase builder,
                               GraftValueList operands, GraftValueList shapes) {
  for (intptr_t operand = graftValueListGetSize(operands) - 1; operand >= 0;
       --operand) {
    MlirValue shape = {NULL};
    TRY(buildShapeTensor(builder, mlirOperationGetLocation(op),
                         graftValueListGet(operands, operand), &shape));
    graftValueListAppend(shapes, shape);
  }
  return graftSuccess();
}

static GraftOpDefinition addSwap(GraftDialect twin, MlirStringRef name) {
  GraftOpDefinition op = graftDialectAddOp(twin, name);
  graftOpDefinitionAddOperand(op, STR("operand1"), CONTAINER(RankedTensor));
  graftOpDefinitionAddOperand(op, STR("operand2"), CONTAINER(RankedTensor));
  graftOpDefinitionAddResult(op, STR("result1"), CONTAINER(RankedTensor));
  graftOpDefinitionAddResult(op, STR("result2"), CONTAINER(RankedTensor));
  return op;
}

static GraftOpDefinition addMatrix(GraftDialect twin, MlirStringRef name) {
  GraftOpDefinition op = graftDialectAddOp(twin, name);
  graftOpDefinitionAddOperand(
      op, STR("x"),
      graftTypeConstraintCreateRanked(CONTAINER(RankedTensor), 2, 2));
  graftOpDefinitionAddResult(
      op, STR("result"),
      graftTypeConstraintCreateRanked(CONTAINER(RankedTensor), 2, 2));
  return op;
}

void twinAddShapes(GraftDialect twin) {
  graftOpDefinitionAddReifyShapes(
      addSwap(twin, STR("test.reify_shaped_type_using_reify_result_shapes")),
      MODEL(GraftReifyShapesModel, .reifyShapes = reifyBoth));
  graftOpDefinitionAddReifyShapes(
      addSwap(twin, STR("test.reify_shaped_type_using_reify_shape_of_result")),
      MODEL(GraftReifyShapesModel, .reifyShapes = declineAll,
            .reifyShape = reifySizes));
  graftOpDefinitionAddReifyShapes(
      addSwap(twin, STR("test.reify_shaped_type_using_reify_dim_of_result")),
      MODEL(GraftReifyShapesModel, .reifyShapes = declineAll,
            .reifyShape = declineOne, .reifyDimension = reifySize));
  graftOpDefinitionAddInferShapedType(
      addSwap(twin, STR("test.op_with_result_shape_interface")),
      MODEL(GraftInferShapedTypeModel, .reifyShapeTensors = reifyTensors));
  graftOpDefinitionAddReifyShapes(
      addMatrix(twin, STR("test.unreifiable_result_shapes")),
      MODEL(GraftReifyShapesModel, .reifyShapes = firstOfAll));
  graftOpDefinitionAddReifyShapes(
      addMatrix(twin, STR("test.unreifiable_result_shape")),
      MODEL(GraftReifyShapesModel, .reifyShapes = declineAll,
            .reifyShape = firstOfOne));
  graftOpDefinitionAddReifyShapes(
      addMatrix(twin, STR("test.unreifiable_dim_of_result_shape")),
      MODEL(GraftReifyShapesModel, .reifyShapes = declineAll,
            .reifyShape = declineOne, .reifyDimension = firstOnly));
}
