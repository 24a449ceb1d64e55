// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static GraftError getSlicedRank(void *data, MlirOperation op, intptr_t *rank) {
  MlirValue whole = graftOperationGetOperand(op, STR("dest"));
  if (mlirValueIsNull(whole))
    whole = graftOperationGetOperand(op, STR("source"));
  *rank = mlirShapedTypeGetRank(mlirValueGetType(whole));
  return graftSuccess();
}

/// Declares what follows the `start` tensor operands.
static void addSlice(GraftOpDefinition op, intptr_t start) {
  graftOpDefinitionAddVariadicOperand(op, STR("offsets"), TYPE(Index));
  graftOpDefinitionAddVariadicOperand(op, STR("sizes"), TYPE(Index));
  graftOpDefinitionAddVariadicOperand(op, STR("strides"), TYPE(Index));
  graftOpDefinitionAddResult(op, STR("result"), CONTAINER(RankedTensor));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddOffsetSizeAndStride(
      op, start,
      MODEL(GraftOffsetSizeAndStrideModel, .getRank = getSlicedRank));
}

static GraftError copyOperands(GraftOpState state, MlirOperation op,
                               MlirStringRef name) {
  intptr_t start;
  intptr_t count;
  TRY(graftOperationGetRange(op, GraftPartOperand, name, &start, &count));
  for (intptr_t index = start; index < start + count; ++index)
    graftOpStateAddNamedOperand(state, name,
                                mlirOperationGetOperand(op, index));
  return graftSuccess();
}

static GraftError buildExtraction(void *data, MlirOperation op,
                                  MlirRewriterBase builder,
                                  MlirValue *extracted) {
  const MlirStringRef values[] = {STR("offsets"), STR("sizes"), STR("strides")};
  const MlirStringRef constants[] = {STR("static_offsets"), STR("static_sizes"),
                                     STR("static_strides")};
  GraftOpState slice = graftOpStateCreate(STR("twin.tensor.extract_slice"),
                                          mlirOperationGetLocation(op));
  graftOpStateAddNamedOperand(slice, STR("source"),
                              graftOperationGetOperand(op, STR("dest")));
  for (int list = 0; list < 3; ++list) {
    GraftError error = copyOperands(slice, op, values[list]);
    if (!graftErrorIsNull(error)) {
      graftOpStateDestroy(slice);
      return error;
    }
    graftOpStateSetAttribute(slice, constants[list],
                             graftOperationGetAttribute(op, constants[list]));
  }
  graftOpStateAddResult(slice, operandType(op, 0));
  return buildValue(slice, builder, extracted);
}

void twinAddSlices(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("tensor.extract_slice"));
  graftOpDefinitionAddOperand(op, STR("source"), CONTAINER(RankedTensor));
  addSlice(op, 1);
  graftOpDefinitionAddSubsetExtraction(op, NULL);

  op = graftDialectAddOp(twin, STR("tensor.insert_slice"));
  graftOpDefinitionAddOperand(op, STR("source"), CONTAINER(RankedTensor));
  graftOpDefinitionAddOperand(op, STR("dest"), CONTAINER(RankedTensor));
  addSlice(op, 2);
  graftOpDefinitionSetDestination(op, STR("dest"));
  graftOpDefinitionAddSubsetInsertion(
      op, MODEL(GraftSubsetModel, .buildExtraction = buildExtraction));
}
