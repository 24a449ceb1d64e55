// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Types and attributes with stock interfaces, and an op that bufferizes them.

#include "Twin.h"
#include "mlir-c/AffineMap.h"

static GraftKindDefinition addShaped(GraftDialect twin, MlirStringRef name) {
  GraftKindDefinition kind = graftDialectAddType(twin, name);
  graftKindDefinitionAddParameter(kind, STR("shape"), ATTRIBUTE(DenseI64Array));
  graftKindDefinitionAddTypeParameter(kind, STR("element"), TYPE(Any));
  return kind;
}

static GraftError getBufferType(void *data, MlirType type, MlirType *buffer) {
  GraftParameters own = graftTypeGetParameters(type);
  const MlirAttribute parameters[] = {graftParametersGetAt(own, 0),
                                      graftParametersGetAt(own, 1)};
  return graftTypeGet(mlirTypeGetContext(type), STR("twin.test.test_memref"), 2,
                      parameters, buffer);
}

static GraftError describeBuffer(void *data, MlirType type, MlirType *element,
                                 GraftIndexList shape, bool *isRanked) {
  GraftParameters own = graftTypeGetParameters(type);
  MlirAttribute sizes = graftParametersGet(own, STR("shape"));
  for (intptr_t index = 0; index < mlirDenseArrayGetNumElements(sizes); ++index)
    graftIndexListAppendConstant(shape,
                                 mlirDenseI64ArrayGetElement(sizes, index));
  return graftParametersGetType(own, STR("element"), 0, element);
}

static GraftOpDefinition addUnary(GraftDialect twin, MlirStringRef name,
                                  MlirStringRef kind) {
  GraftOpDefinition op = graftDialectAddOp(twin, name);
  graftOpDefinitionAddOperand(op, STR("input"),
                              graftTypeConstraintCreateKind(kind));
  graftOpDefinitionAddResult(op, STR("output"),
                             graftTypeConstraintCreateKind(kind));
  return op;
}

static GraftError onlyRead(void *data, MlirOperation op, intptr_t operand,
                           GraftBufferUse use) {
  return graftSuccess();
}

static GraftError bufferizeUnary(void *data, MlirOperation op,
                                 GraftBufferizer bufferizer,
                                 MlirRewriterBase rewriter,
                                 GraftValueList results, GraftVerdict verdict) {
  MlirValue buffer;
  MlirType type;
  TRY(graftBufferizerGetBuffer(
      bufferizer, graftOperationGetOperand(op, STR("input")), &buffer));
  TRY(graftTypeGetBufferType(resultType(op, 0), &type));
  GraftOpState state = graftOpStateCreate(STR("twin.test.dummy_memref_op"),
                                          mlirOperationGetLocation(op));
  graftOpStateAddOperand(state, buffer);
  graftOpStateAddResult(state, type);
  TRY(buildValue(state, rewriter, &buffer));
  graftValueListAppend(results, buffer);
  return graftSuccess();
}

static void addTensorAndBuffer(GraftDialect twin) {
  GraftKindDefinition tensor = addShaped(twin, STR("test.test_tensor"));
  graftKindDefinitionSetShape(tensor, STR("shape"), STR("element"));
  graftKindDefinitionAddTensorLike(
      tensor, MODEL(GraftTensorLikeModel, .getBufferType = getBufferType));

  GraftKindDefinition buffer = addShaped(twin, STR("test.test_memref"));
  graftKindDefinitionAddShapedType(
      buffer, MODEL(GraftShapedTypeModel, .describe = describeBuffer));
  graftKindDefinitionAddBufferLike(buffer);

  addUnary(twin, STR("test.dummy_memref_op"), STR("twin.test.test_memref"));
  graftOpDefinitionAddBufferizable(
      addUnary(twin, STR("test.dummy_tensor_op"), STR("twin.test.test_tensor")),
      MODEL(GraftBufferizableModel, .bufferize = bufferizeUnary,
            .describeOperand = onlyRead));
}

static GraftError describePointer(void *data, MlirType type,
                                  MlirAttribute *memorySpace, MlirType *element,
                                  bool *hasMetadata) {
  *memorySpace = graftParametersGet(graftTypeGetParameters(type), STR("space"));
  *hasMetadata = false;
  return graftSuccess();
}

static GraftError clonePointer(void *data, MlirType type,
                               MlirAttribute memorySpace, MlirType element,
                               MlirType *clone) {
  if (mlirAttributeIsNull(memorySpace) || !mlirTypeIsNull(element))
    return graftSuccess();
  return graftTypeGet(mlirTypeGetContext(type), STR("twin.ptr.ptr"), 1,
                      &memorySpace, clone);
}

static void addPointer(GraftDialect twin) {
  GraftKindDefinition kind = graftDialectAddType(twin, STR("ptr.ptr"));
  graftKindDefinitionAddParameter(kind, STR("space"), ATTRIBUTE(Any));
  graftKindDefinitionAddPtrLike(kind, MODEL(GraftPtrLikeModel,
                                            .describe = describePointer,
                                            .clone = clonePointer));
}

static GraftError getLayoutMap(void *data, MlirAttribute layout,
                               MlirAttribute *map) {
  *map = mlirAffineMapAttrGet(
      mlirAffineMapMultiDimIdentityGet(mlirAttributeGetContext(layout), 1));
  return graftSuccess();
}

static void addLayout(GraftDialect twin) {
  GraftKindDefinition kind =
      graftDialectAddAttribute(twin, STR("test.memref_layout"));
  graftKindDefinitionAddParameter(kind, STR("label"), ATTRIBUTE(String));
  graftKindDefinitionAddMemRefLayout(
      kind, MODEL(GraftMemRefLayoutModel, .getAffineMap = getLayoutMap));
}

static GraftError verifyEncoding(void *data, MlirAttribute encoding,
                                 GraftIndexList shape, MlirType element,
                                 GraftVerdict verdict) {
  if (graftIndexListGetSize(shape) != 1)
    graftVerdictReject(verdict, STR("the encoding is for tensors of rank 1"));
  return graftSuccess();
}

static void addEncoding(GraftDialect twin) {
  GraftKindDefinition kind =
      graftDialectAddAttribute(twin, STR("sparse_tensor.encoding"));
  graftKindDefinitionSetFormat(kind,
                               STR("`<` `{` `map` `=` `(` `d0` `)` `->` `(` "
                                   "`d0` `:` `compressed` `)` `}` `>`"));
  graftKindDefinitionAddTensorEncoding(
      kind, MODEL(GraftTensorEncodingModel, .verify = verifyEncoding));
}

void twinAddKinds(GraftDialect twin) {
  addTensorAndBuffer(twin);
  addPointer(twin);
  addLayout(twin);
  addEncoding(twin);
}
