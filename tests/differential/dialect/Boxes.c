// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// `!u.box`, a tensor of two numbers that is no builtin type, and the ops that
// make one. Those of Tensors.c take it too.

#include "Dialect.h"

static GraftError getMemRef(void *data, MlirType type, MlirType *buffer) {
  return graftTypeParse(mlirTypeGetContext(type), STR("memref<2xi32>"), buffer);
}

static GraftError getCrate(void *data, MlirType type, MlirType *buffer) {
  return graftTypeGet(mlirTypeGetContext(type), STR("u.crate"), 0, NULL,
                      buffer);
}

static GraftError buildBuffer(MlirOperation op, MlirRewriterBase rewriter,
                              const MlirValue numbers[2],
                              GraftValueList results) {
  MlirLocation location = mlirOperationGetLocation(op);
  MlirType type;
  MlirValue buffer;
  TRY(graftTypeGetBufferType(mlirValueGetType(mlirOperationGetResult(op, 0)),
                             &type));
  GraftOpState state = graftOpStateCreate(STR("u.alloc"), location);
  graftOpStateAddResult(state, type);
  TRY(buildValue(state, rewriter, &buffer));
  for (int position = 0; position < 2; ++position) {
    MlirValue index;
    TRY(buildIndex(rewriter, op, position, &index));
    state = graftOpStateCreate(STR("u.store"), location);
    graftOpStateAddOperand(state, numbers[position]);
    graftOpStateAddOperand(state, buffer);
    graftOpStateAddOperand(state, index);
    TRY(graftOpStateBuild(state, rewriter, NULL));
  }
  graftValueListAppend(results, buffer);
  return graftSuccess();
}

static GraftError bufferizeBox(void *data, MlirOperation op,
                               GraftBufferizer bufferizer,
                               MlirRewriterBase rewriter,
                               GraftValueList results, GraftVerdict verdict) {
  const MlirValue numbers[] = {mlirOperationGetOperand(op, 0),
                               mlirOperationGetOperand(op, 1)};
  return buildBuffer(op, rewriter, numbers, results);
}

static GraftError bufferizeSwap(void *data, MlirOperation op,
                                GraftBufferizer bufferizer,
                                MlirRewriterBase rewriter,
                                GraftValueList results, GraftVerdict verdict) {
  MlirValue buffer, numbers[2];
  TRY(graftBufferizerGetBuffer(bufferizer, mlirOperationGetOperand(op, 0),
                               &buffer));
  for (int position = 0; position < 2; ++position) {
    MlirValue index;
    TRY(buildIndex(rewriter, op, position, &index));
    GraftOpState load =
        graftOpStateCreate(STR("u.load"), mlirOperationGetLocation(op));
    graftOpStateAddOperand(load, buffer);
    graftOpStateAddOperand(load, index);
    graftOpStateAddResult(load,
                          mlirIntegerTypeGet(mlirOperationGetContext(op), 32));
    TRY(buildValue(load, rewriter, &numbers[1 - position]));
  }
  return buildBuffer(op, rewriter, numbers, results);
}

static GraftError describeNewResult(void *data, MlirOperation op,
                                    MlirValue value, bool *allocates,
                                    bool *isWritable) {
  *allocates = true;
  return graftSuccess();
}

static GraftOpDefinition startMaker(GraftDialect dialect, const char *name) {
  GraftOpDefinition op = startOp(dialect, name);
  graftOpDefinitionAddOperand(op, STR("first"), ANY);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  offerPurity(op);
  return op;
}

static GraftError describePair(void *data, MlirType type, MlirType *element,
                               GraftIndexList shape, bool *isRanked) {
  *element = mlirIntegerTypeGet(mlirTypeGetContext(type), 32);
  graftIndexListAppendConstant(shape, 2);
  return graftSuccess();
}

static GraftKindDefinition addPair(GraftDialect dialect, MlirStringRef name,
                                   bool isShaped) {
  GraftKindDefinition kind = graftDialectAddType(dialect, name);
  if (isShaped)
    graftKindDefinitionAddShapedType(
        kind, MODEL(GraftShapedTypeModel, .describe = describePair));
  return kind;
}

void addBoxes(GraftDialect dialect) {
  GraftOpDefinition op = startMaker(dialect, "swap");
  addBufferizable(op, MODEL(GraftBufferizableModel, .bufferize = bufferizeSwap,
                            .describeOperand = describeReadOperand,
                            .describeValue = describeNewResult));

  op = startMaker(dialect, "box");
  graftOpDefinitionAddOperand(op, STR("second"), ANY);
  addBufferizable(op, MODEL(GraftBufferizableModel, .bufferize = bufferizeBox,
                            .describeValue = describeNewResult));

  graftKindDefinitionAddBufferLike(
      addPair(dialect, STR("crate"), holds("ShapedBuffer")));
  GraftKindDefinition box = addPair(dialect, STR("box"), holds("ShapedTensor"));
  bool isInMemRef = holds("TensorLike.memref");
  if (holds("TensorLike"))
    graftKindDefinitionAddTensorLike(
        box, MODEL(GraftTensorLikeModel,
                   .getBufferType = isInMemRef ? getMemRef : getCrate));
}
