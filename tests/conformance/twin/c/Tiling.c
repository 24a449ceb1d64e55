// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static MlirValue getOut(MlirOperation op) {
  return graftOperationGetOperand(op, STR("out"));
}

static GraftError getEffects(void *data, MlirOperation op,
                             GraftEffectList effects) {
  bool isSoftmax = isNamed(op, STR("twin.linalg.softmax"));
  for (intptr_t index = 0; index < mlirOperationGetNumOperands(op); ++index) {
    if (!mlirTypeIsAMemRef(operandType(op, index)))
      continue;
    if (isSoftmax)
      graftEffectSetOperand(graftEffectListAdd(effects, GraftEffectRead),
                            index);
    if (index == 1)
      graftEffectSetOperand(graftEffectListAdd(effects, GraftEffectWrite),
                            index);
  }
  return graftSuccess();
}

static GraftError countLoops(void *data, MlirOperation op, intptr_t *count) {
  *count = mlirShapedTypeGetRank(mlirValueGetType(getOut(op)));
  return graftSuccess();
}

static GraftError appendSizes(MlirOperation op, MlirRewriterBase builder,
                              MlirValue shaped, GraftIndexList sizes) {
  MlirType type = mlirValueGetType(shaped);
  for (intptr_t dimension = 0; dimension < mlirShapedTypeGetRank(type);
       ++dimension) {
    if (!mlirShapedTypeIsDynamicDim(type, dimension)) {
      graftIndexListAppendConstant(sizes,
                                   mlirShapedTypeGetDimSize(type, dimension));
      continue;
    }
    MlirValue size;
    TRY(graftBuildDim(builder, mlirOperationGetLocation(op), shaped, dimension,
                      &size));
    graftIndexListAppendValue(sizes, size);
  }
  return graftSuccess();
}

/// Clones an op of two operands, with the type of the second as its result's.
static GraftError cloneOn(MlirOperation op, MlirRewriterBase builder,
                          MlirValue first, MlirValue out,
                          MlirOperation *tiled) {
  GraftValueList operands = graftValueListCreate();
  GraftTypeList types = graftTypeListCreate();
  graftValueListAppend(operands, first);
  graftValueListAppend(operands, out);
  if (mlirOperationGetNumResults(op) != 0)
    graftTypeListAppend(types, mlirValueGetType(out));
  GraftError error = graftBuildClone(builder, op, operands, types, tiled);
  graftTypeListDestroy(types);
  graftValueListDestroy(operands);
  return error;
}

static GraftOpDefinition addTiled(GraftDialect twin, MlirStringRef name) {
  GraftOpDefinition op = graftDialectAddOp(twin, name);
  graftOpDefinitionAddVariadicResult(op, STR("outputs"),
                                     CONTAINER(RankedTensor));
  graftOpDefinitionSetDestination(op, STR("out"));
  graftOpDefinitionAddMemoryEffects(
      op, MODEL(GraftMemoryEffectsModel, .getEffects = getEffects));
  return op;
}

static GraftTypeConstraint ranked(void) {
  return graftTypeConstraintCreateAnyOf(CONTAINER(RankedTensor),
                                        CONTAINER(MemRef));
}

static GraftError isSoftmaxLoop(void *data, MlirOperation op, intptr_t loop,
                                bool *isReduction) {
  *isReduction = loop == mlirIntegerAttrGetValueInt(
                             graftOperationGetAttribute(op, STR("dimension")));
  return graftSuccess();
}

static GraftError getSoftmaxDomain(void *data, MlirOperation op,
                                   MlirRewriterBase builder, GraftTile domain) {
  MlirValue zero;
  MlirValue one;
  TRY(buildIndex(builder, op, 0, &zero));
  TRY(buildIndex(builder, op, 1, &one));
  TRY(appendSizes(op, builder, graftOperationGetOperand(op, STR("in")),
                  graftTileGetSizes(domain)));
  for (intptr_t loop = 0;
       loop < graftIndexListGetSize(graftTileGetSizes(domain)); ++loop) {
    graftIndexListAppendValue(graftTileGetOffsets(domain), zero);
    graftIndexListAppendValue(graftTileGetStrides(domain), one);
  }
  return graftSuccess();
}

static GraftError buildSoftmaxTile(void *data, MlirOperation op,
                                   MlirRewriterBase builder, GraftTile tile,
                                   MlirOperation *tiled,
                                   GraftValueList values) {
  MlirValue in;
  MlirValue out;
  TRY(graftBuildSlice(builder, mlirOperationGetLocation(op),
                      graftOperationGetOperand(op, STR("in")), tile, &in));
  TRY(graftBuildSlice(builder, mlirOperationGetLocation(op), getOut(op), tile,
                      &out));
  return cloneOn(op, builder, in, out, tiled);
}

static void addSoftmax(GraftDialect twin) {
  GraftOpDefinition op = addTiled(twin, STR("linalg.softmax"));
  graftOpDefinitionAddOperand(op, STR("in"), ranked());
  graftOpDefinitionAddOperand(op, STR("out"), ranked());
  graftOpDefinitionAddAttribute(
      op, STR("dimension"), graftAttributeConstraintCreateSignlessInteger(64));
  graftOpDefinitionAddTiling(op,
                             MODEL(GraftTilingModel, .countLoops = countLoops,
                                   .isReduction = isSoftmaxLoop,
                                   .getIterationDomain = getSoftmaxDomain,
                                   .buildTile = buildSoftmaxTile));
}

static GraftError getFillDomain(void *data, MlirOperation op,
                                MlirRewriterBase builder, GraftTile domain) {
  mlirRewriterBaseSetInsertionPointBefore(builder, op);
  return appendSizes(op, builder, getOut(op), graftTileGetSizes(domain));
}

/// Copies a list, with each constant value as a constant.
static void copyFolded(GraftIndexList from, GraftIndexList to) {
  for (intptr_t index = 0; index < graftIndexListGetSize(from); ++index) {
    MlirValue value = graftIndexListGetValue(from, index);
    int64_t constant;
    if (graftIndexListGetConstant(from, index, &constant) ||
        graftAttributeGetInt(graftValueGetConstant(value), &constant))
      graftIndexListAppendConstant(to, constant);
    else
      graftIndexListAppendValue(to, value);
  }
}

static GraftError getSameTile(void *data, MlirOperation op,
                              MlirRewriterBase builder, intptr_t result,
                              GraftTile given, GraftTile tile) {
  copyFolded(graftTileGetOffsets(given), graftTileGetOffsets(tile));
  copyFolded(graftTileGetSizes(given), graftTileGetSizes(tile));
  return graftSuccess();
}

static GraftError buildFillTile(void *data, MlirOperation op,
                                MlirRewriterBase builder, GraftTile tile,
                                MlirOperation *tiled, GraftValueList values) {
  GraftTile folded = graftTileCreate();
  getSameTile(data, op, builder, 0, tile, folded);
  MlirValue out;
  GraftError error = graftBuildSlice(builder, mlirOperationGetLocation(op),
                                     getOut(op), folded, &out);
  graftTileDestroy(folded);
  return graftErrorIsNull(error)
             ? cloneOn(op, builder, mlirOperationGetOperand(op, 0), out, tiled)
             : error;
}

static GraftError buildFillScalar(void *data, MlirOperation op,
                                  MlirRewriterBase builder,
                                  GraftValueList indices, bool *built) {
  *built = mlirTypeIsAMemRef(mlirValueGetType(getOut(op)));
  if (!*built)
    return graftSuccess();
  GraftOpState store = startAccess(STR("memref.store"), op);
  graftOpStateAddOperand(store, mlirOperationGetOperand(op, 0));
  graftOpStateAddOperand(store, getOut(op));
  for (intptr_t index = 0; index < graftValueListGetSize(indices); ++index)
    graftOpStateAddOperand(store, graftValueListGet(indices, index));
  return graftOpStateBuild(store, builder, NULL);
}

static void addFill(GraftDialect twin) {
  GraftOpDefinition op = addTiled(twin, STR("linalg.fill"));
  graftOpDefinitionAddOperand(op, STR("value"), TYPE(Any));
  graftOpDefinitionAddOperand(op, STR("out"), ranked());
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddTiling(
      op,
      MODEL(GraftTilingModel, .countLoops = countLoops,
            .getIterationDomain = getFillDomain, .buildTile = buildFillTile,
            .getIterationTile = getSameTile, .buildScalar = buildFillScalar));
}

void twinAddTiling(GraftDialect twin) {
  addSoftmax(twin);
  addFill(twin);
}
