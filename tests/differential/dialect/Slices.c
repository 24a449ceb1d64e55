// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Ops that take one element of a tensor as a tensor, or put one back.

#include "Dialect.h"

static const char *const staticLists[] = {"static_offsets", "static_sizes",
                                          "static_strides"};

/// Starts an op that takes the same part as `op` from `whole`.
static GraftOpState startSlice(MlirStringRef name, MlirOperation op,
                               MlirValue whole, MlirType type) {
  GraftOpState state = graftOpStateCreate(name, mlirOperationGetLocation(op));
  MlirValue offset = graftOperationGetOperand(op, STR("offsets"));
  graftOpStateAddOperand(state, whole);
  if (!mlirValueIsNull(offset))
    graftOpStateAddOperand(state, offset);
  const int32_t counts[] = {1, !mlirValueIsNull(offset), 0, 0};
  graftOpStateSetAttribute(
      state, STR("operandSegmentSizes"),
      mlirDenseI32ArrayGet(mlirOperationGetContext(op), 4, counts));
  for (int list = 0; list < 3; ++list) {
    MlirStringRef key = mlirStringRefCreateFromCString(staticLists[list]);
    graftOpStateSetAttribute(state, key, graftOperationGetAttribute(op, key));
  }
  graftOpStateAddResult(state, type);
  return state;
}

static GraftError getViewType(void *data, MlirOperation op, MlirValue value,
                              GraftBufferizer bufferizer, MlirType *type) {
  return graftTypeParse(mlirOperationGetContext(op),
                        STR("memref<1xi32, strided<[?], offset: ?>>"), type);
}

/// Gives the buffer of the operand `whole`, and the op's part of it.
static GraftError buildView(MlirOperation op, GraftBufferizer bufferizer,
                            MlirRewriterBase rewriter, MlirValue *buffer,
                            MlirValue *view) {
  MlirType type;
  MlirValue strided;
  TRY(getViewType(NULL, op, (MlirValue){NULL}, bufferizer, &type));
  TRY(graftBufferizerGetBuffer(
      bufferizer, graftOperationGetOperand(op, STR("whole")), buffer));
  TRY(buildUnary(rewriter, STR("memref.cast"), mlirOperationGetLocation(op),
                 *buffer,
                 graftMemRefTypeGetWithDynamicLayout(mlirValueGetType(*buffer)),
                 &strided));
  return buildValue(startSlice(STR("memref.subview"), op, strided, type),
                    rewriter, view);
}

static GraftError bufferizeSlice(void *data, MlirOperation op,
                                 GraftBufferizer bufferizer,
                                 MlirRewriterBase rewriter,
                                 GraftValueList results, GraftVerdict verdict) {
  MlirValue buffer, view;
  TRY(buildView(op, bufferizer, rewriter, &buffer, &view));
  graftValueListAppend(results, view);
  return graftSuccess();
}

static GraftError bufferizeNoisySlice(void *data, MlirOperation op,
                                      GraftBufferizer bufferizer,
                                      MlirRewriterBase rewriter,
                                      GraftValueList results,
                                      GraftVerdict verdict) {
  TRY(graftOpStateBuild(
      graftOpStateCreate(STR("u.noise"), mlirOperationGetLocation(op)),
      rewriter, NULL));
  return bufferizeSlice(data, op, bufferizer, rewriter, results, verdict);
}

static GraftError bufferizeInsertion(void *data, MlirOperation op,
                                     GraftBufferizer bufferizer,
                                     MlirRewriterBase rewriter,
                                     GraftValueList results,
                                     GraftVerdict verdict) {
  MlirValue part, buffer, view;
  TRY(graftBufferizerGetBuffer(
      bufferizer, graftOperationGetOperand(op, STR("part")), &part));
  TRY(buildView(op, bufferizer, rewriter, &buffer, &view));
  graftValueListAppend(results, buffer);
  GraftOpState copy =
      graftOpStateCreate(STR("memref.copy"), mlirOperationGetLocation(op));
  graftOpStateAddOperand(copy, part);
  graftOpStateAddOperand(copy, view);
  return graftOpStateBuild(copy, rewriter, NULL);
}

static GraftError describeSliced(void *data, MlirOperation op, intptr_t operand,
                                 GraftBufferUse use) {
  graftBufferUseSetReads(use, false);
  graftBufferUseAddAlias(use, mlirOperationGetResult(op, 0), false, true);
  return graftSuccess();
}

static GraftError describeInsertion(void *data, MlirOperation op,
                                    intptr_t operand, GraftBufferUse use) {
  if (operand == 1) {
    graftBufferUseSetWrites(use, true);
    graftBufferUseAddAlias(use, mlirOperationGetResult(op, 0), true, true);
  }
  return graftSuccess();
}

static bool getStaticOffset(MlirOperation op, int64_t *offset) {
  MlirAttribute offsets = graftOperationGetAttribute(op, STR("static_offsets"));
  if (mlirAttributeIsNull(offsets))
    return false;
  *offset = mlirDenseI64ArrayGetElement(offsets, 0);
  return *offset != mlirShapedTypeGetDynamicSize();
}

static GraftError getSlice(void *data, MlirOperation op, GraftIndexList offsets,
                           GraftIndexList sizes, GraftIndexList strides) {
  int64_t offset;
  if (getStaticOffset(op, &offset))
    graftIndexListAppendConstant(offsets, offset);
  else
    graftIndexListAppendValue(offsets,
                              graftOperationGetOperand(op, STR("offsets")));
  graftIndexListAppendConstant(sizes, 1);
  graftIndexListAppendConstant(strides, 1);
  return graftSuccess();
}

/// Every slice in a program has one element.
static GraftError compare(void *data, MlirOperation op, MlirOperation other,
                          GraftSubsetRelation *relation) {
  int64_t offset, otherOffset;
  if (getStaticOffset(op, &offset) && getStaticOffset(other, &otherOffset))
    *relation =
        offset == otherOffset ? GraftSubsetsEquivalent : GraftSubsetsDisjoint;
  return graftSuccess();
}

static GraftError buildExtraction(void *data, MlirOperation op,
                                  MlirRewriterBase builder,
                                  MlirValue *extracted) {
  MlirValue whole = graftOperationGetOperand(op, STR("whole"));
  MlirType type = mlirValueGetType(graftOperationGetOperand(op, STR("part")));
  return buildValue(startSlice(STR("u.slice"), op, whole, type), builder,
                    extracted);
}

/// `start` operands come before the offsets, of which the last is added here.
static void addSlice(GraftOpDefinition op, intptr_t start) {
  graftOpDefinitionAddOperand(op, STR("whole"), ANY);
  const MlirStringRef lists[] = {STR("offsets"), STR("sizes"), STR("strides")};
  for (int list = 0; list < 3; ++list) {
    graftOpDefinitionAddVariadicOperand(
        op, lists[list], graftTypeConstraintCreate(GraftTypeIndex));
    graftOpDefinitionAddAttribute(
        op, mlirStringRefCreateFromCString(staticLists[list]),
        ATTRIBUTE(DenseI64Array));
  }
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  if (holds("OffsetSizeAndStride"))
    graftOpDefinitionAddOffsetSizeAndStride(op, start, NULL);
}

static GraftSubsetModel chooseSubsetModel(void) {
  return *MODEL(GraftSubsetModel,
                .getSlice = holds("Subset.getSlice") ? getSlice : NULL,
                .compare = holds("Subset.compare") ? compare : NULL);
}

static void addExtraction(GraftOpDefinition op, GraftBufferizableModel *model) {
  addSlice(op, 1);
  GraftSubsetModel subset = chooseSubsetModel();
  if (holds("Subset"))
    graftOpDefinitionAddSubsetExtraction(op, &subset);
  model->describeOperand = describeSliced;
  model->describeValue = describeSharedResult;
  model->getBufferType = getViewType;
  if (holds("Bufferizable"))
    addBufferizable(op, model);
}

static GraftError getInsertionType(void *data, MlirOperation op,
                                   MlirValue value, GraftBufferizer bufferizer,
                                   MlirType *type) {
  return graftBufferizerGetBufferType(
      bufferizer, graftOperationGetOperand(op, STR("whole")), type);
}

static void addInsertion(GraftDialect dialect) {
  GraftOpDefinition op = startOp(dialect, "insert_slice");
  graftOpDefinitionAddOperand(op, STR("part"), ANY);
  addSlice(op, 2);
  offerPurity(op);
  if (holds("Destination"))
    graftOpDefinitionSetDestination(op, STR("whole"));
  GraftSubsetModel subset = chooseSubsetModel();
  if (holds("Subset.buildExtraction"))
    subset.buildExtraction = buildExtraction;
  if (holds("Subset"))
    graftOpDefinitionAddSubsetInsertion(op, &subset);
  if (holds("Bufferizable"))
    addBufferizable(op, MODEL(GraftBufferizableModel,
                              .bufferize = bufferizeInsertion,
                              .describeOperand = describeInsertion,
                              .describeValue = describeSharedResult,
                              .getBufferType = getInsertionType));
}

void addSliceOps(GraftDialect dialect) {
  GraftOpDefinition op = startOp(dialect, "slice");
  offerPurity(op);
  addExtraction(op, MODEL(GraftBufferizableModel, .bufferize = bufferizeSlice));

  op = startOp(dialect, "noisy_slice");
  offerNoise(op);
  addExtraction(
      op, MODEL(GraftBufferizableModel, .bufferize = bufferizeNoisySlice));

  offerNoise(startOp(dialect, "noise"));
  addInsertion(dialect);
}
