// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The ops that bufferize.

#include "Twin.h"

static GraftOpDefinition addPure(GraftDialect twin, MlirStringRef name) {
  GraftOpDefinition op = graftDialectAddOp(twin, name);
  graftOpDefinitionAddPure(op);
  return op;
}

/// Adds the op's operands from `first` on.
static void addOperandsFrom(GraftOpState state, MlirOperation op,
                            intptr_t first) {
  for (intptr_t index = first; index < mlirOperationGetNumOperands(op); ++index)
    graftOpStateAddOperand(state, mlirOperationGetOperand(op, index));
}

static GraftError bufferizeExtract(void *data, MlirOperation op,
                                   GraftBufferizer bufferizer,
                                   MlirRewriterBase rewriter,
                                   GraftValueList results,
                                   GraftVerdict verdict) {
  MlirValue value;
  TRY(graftBufferizerGetBuffer(
      bufferizer, graftOperationGetOperand(op, STR("tensor")), &value));
  GraftOpState load = startAccess(STR("memref.load"), op);
  graftOpStateAddOperand(load, value);
  addOperandsFrom(load, op, 1);
  TRY(buildValue(load, rewriter, &value));
  graftValueListAppend(results, value);
  return graftSuccess();
}

static void addExtract(GraftDialect twin) {
  GraftOpDefinition op = addPure(twin, STR("tensor.extract"));
  graftOpDefinitionAddOperand(op, STR("tensor"), CONTAINER(RankedTensor));
  graftOpDefinitionAddVariadicOperand(op, STR("indices"), TYPE(Index));
  graftOpDefinitionAddResult(op, STR("result"), TYPE(Any));
  graftOpDefinitionAddBufferizable(
      op, MODEL(GraftBufferizableModel, .bufferize = bufferizeExtract));
}

static GraftError bufferizeInsert(void *data, MlirOperation op,
                                  GraftBufferizer bufferizer,
                                  MlirRewriterBase rewriter,
                                  GraftValueList results,
                                  GraftVerdict verdict) {
  MlirValue buffer;
  TRY(graftBufferizerGetBuffer(
      bufferizer, graftOperationGetOperand(op, STR("dest")), &buffer));
  GraftOpState store = startAccess(STR("memref.store"), op);
  graftOpStateAddOperand(store, graftOperationGetOperand(op, STR("scalar")));
  graftOpStateAddOperand(store, buffer);
  addOperandsFrom(store, op, 2);
  graftValueListAppend(results, buffer);
  return graftOpStateBuild(store, rewriter, NULL);
}

static void addInsert(GraftDialect twin) {
  GraftOpDefinition op = addPure(twin, STR("tensor.insert"));
  graftOpDefinitionAddOperand(op, STR("scalar"), TYPE(Any));
  graftOpDefinitionAddOperand(op, STR("dest"), CONTAINER(RankedTensor));
  graftOpDefinitionAddVariadicOperand(op, STR("indices"), TYPE(Index));
  graftOpDefinitionAddResult(op, STR("result"), CONTAINER(RankedTensor));
  graftOpDefinitionSetDestination(op, STR("dest"));
  graftOpDefinitionAddBufferizable(
      op, MODEL(GraftBufferizableModel, .bufferize = bufferizeInsert));
}

static GraftError describeArm(void *data, MlirOperation op, intptr_t operand,
                              GraftBufferUse use) {
  graftBufferUseSetReads(use, false);
  graftBufferUseAddAlias(use, mlirOperationGetResult(op, 0),
                         /*isEquivalent=*/true, /*isDefinite=*/false);
  return graftSuccess();
}

static GraftError getSelectType(void *data, MlirOperation op, MlirValue value,
                                GraftBufferizer bufferizer, MlirType *type) {
  MlirType other;
  TRY(graftBufferizerGetBufferType(
      bufferizer, graftOperationGetOperand(op, STR("a")), type));
  TRY(graftBufferizerGetBufferType(
      bufferizer, graftOperationGetOperand(op, STR("b")), &other));
  if (!mlirTypeEqual(*type, other))
    *type = graftMemRefTypeGetWithDynamicLayout(*type);
  return graftSuccess();
}

static GraftError castTo(MlirRewriterBase rewriter, MlirOperation at,
                         MlirType type, MlirValue *buffer) {
  if (mlirTypeEqual(mlirValueGetType(*buffer), type))
    return graftSuccess();
  GraftOpState cast =
      graftOpStateCreate(STR("memref.cast"), mlirOperationGetLocation(at));
  graftOpStateAddOperand(cast, *buffer);
  graftOpStateAddResult(cast, type);
  return buildValue(cast, rewriter, buffer);
}

static GraftError bufferizeSelect(void *data, MlirOperation op,
                                  GraftBufferizer bufferizer,
                                  MlirRewriterBase rewriter,
                                  GraftValueList results,
                                  GraftVerdict verdict) {
  MlirValue a;
  MlirValue b;
  TRY(graftBufferizerGetBuffer(bufferizer,
                               graftOperationGetOperand(op, STR("a")), &a));
  TRY(graftBufferizerGetBuffer(bufferizer,
                               graftOperationGetOperand(op, STR("b")), &b));
  if (!mlirTypeEqual(mlirValueGetType(a), mlirValueGetType(b))) {
    MlirType type;
    TRY(graftBufferizerGetBufferType(bufferizer, mlirOperationGetResult(op, 0),
                                     &type));
    TRY(castTo(rewriter, op, type, &a));
    TRY(castTo(rewriter, op, type, &b));
  }
  GraftOpState select = graftOpStateCreate(STR("twin.arith.select"),
                                           mlirOperationGetLocation(op));
  graftOpStateAddNamedOperand(select, STR("condition"),
                              graftOperationGetOperand(op, STR("condition")));
  graftOpStateAddNamedOperand(select, STR("a"), a);
  graftOpStateAddNamedOperand(select, STR("b"), b);
  TRY(buildValue(select, rewriter, &a));
  graftValueListAppend(results, a);
  return graftSuccess();
}

static void addSelect(GraftDialect twin) {
  GraftOpDefinition op = addPure(twin, STR("arith.select"));
  graftOpDefinitionAddOperand(op, STR("condition"), INTEGER(1));
  graftOpDefinitionAddOperand(op, STR("a"), TYPE(Any));
  graftOpDefinitionAddOperand(op, STR("b"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("result"), TYPE(Any));
  graftOpDefinitionAddAllTypesMatch(
      op, 3, (MlirStringRef[]){STR("a"), STR("b"), STR("result")});
  graftOpDefinitionAddBufferizable(op, MODEL(GraftBufferizableModel,
                                             .bufferize = bufferizeSelect,
                                             .describeOperand = describeArm,
                                             .getBufferType = getSelectType));
}

static GraftError describeNewTensor(void *data, MlirOperation op,
                                    MlirValue value, bool *allocates,
                                    bool *isWritable) {
  *allocates = true;
  return graftSuccess();
}

static GraftError storeElements(MlirOperation op, MlirRewriterBase rewriter,
                                MlirValue buffer, GraftValueList constants) {
  MlirType type = resultType(op, 0);
  intptr_t rank = mlirShapedTypeGetRank(type);
  intptr_t count = mlirOperationGetNumOperands(op);
  for (intptr_t dimension = 0; dimension < rank && count != 0; ++dimension) {
    while (graftValueListGetSize(constants) <
           mlirShapedTypeGetDimSize(type, dimension)) {
      MlirValue constant;
      TRY(buildIndex(rewriter, op, graftValueListGetSize(constants),
                     &constant));
      graftValueListAppend(constants, constant);
    }
  }
  for (intptr_t position = 0; position < count; ++position) {
    GraftOpState store = rank == 0
                             ? graftOpStateCreate(STR("memref.store"),
                                                  mlirOperationGetLocation(op))
                             : startAccess(STR("memref.store"), op);
    graftOpStateAddOperand(store, mlirOperationGetOperand(op, position));
    graftOpStateAddOperand(store, buffer);
    int64_t stride = count;
    for (intptr_t dimension = 0; dimension < rank && stride != 0; ++dimension) {
      int64_t size = mlirShapedTypeGetDimSize(type, dimension);
      stride = size == 0 ? 0 : stride / size;
      if (stride != 0)
        graftOpStateAddOperand(
            store, graftValueListGet(constants, position / stride % size));
    }
    TRY(graftOpStateBuild(store, rewriter, NULL));
  }
  return graftSuccess();
}

static GraftError bufferizeElements(void *data, MlirOperation op,
                                    GraftBufferizer bufferizer,
                                    MlirRewriterBase rewriter,
                                    GraftValueList results,
                                    GraftVerdict verdict) {
  MlirValue buffer;
  TRY(graftBufferizerAllocate(bufferizer, mlirOperationGetResult(op, 0),
                              /*copy=*/false, &buffer));
  graftValueListAppend(results, buffer);
  GraftValueList constants = graftValueListCreate();
  GraftError error = storeElements(op, rewriter, buffer, constants);
  graftValueListDestroy(constants);
  return error;
}

static void addFromElements(GraftDialect twin) {
  GraftOpDefinition op = addPure(twin, STR("tensor.from_elements"));
  graftOpDefinitionAddVariadicOperand(op, STR("elements"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("result"), CONTAINER(StaticShapeTensor));
  graftOpDefinitionAddBufferizable(
      op, MODEL(GraftBufferizableModel, .bufferize = bufferizeElements,
                .describeValue = describeNewTensor));
}

void twinAddTensors(GraftDialect twin) {
  addExtract(twin);
  addInsert(twin);
  addSelect(twin);
  addFromElements(twin);
}
