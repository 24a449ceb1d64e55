// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A cast between memory spaces, and the ops that can do without it.

#include "Twin.h"

static GraftError differOnlyInSpace(MlirType source, MlirType target,
                                    bool *answer) {
  MlirAttribute space;
  MlirType element;
  bool hasMetadata;
  MlirType moved;
  TRY(graftTypeDescribePointer(target, &space, &element, &hasMetadata));
  TRY(graftTypeGetWithMemorySpace(source, space, &moved));
  *answer = mlirTypeEqual(moved, target);
  return graftSuccess();
}

static GraftError areCompatible(void *data, GraftTypeList inputs,
                                GraftTypeList outputs, bool *compatible) {
  return differOnlyInSpace(graftTypeListGet(inputs, 0),
                           graftTypeListGet(outputs, 0), compatible);
}

static GraftError isValidCast(void *data, MlirOperation op, MlirType source,
                              MlirType target, bool *valid) {
  return differOnlyInSpace(source, target, valid);
}

static GraftError isPromotable(void *data, MlirOperation op, bool *promotable) {
  MlirAttribute space;
  MlirType element;
  bool hasMetadata;
  TRY(graftTypeDescribePointer(resultType(op, 0), &space, &element,
                               &hasMetadata));
  *promotable = mlirAttributeIsNull(space);
  return graftSuccess();
}

static void addCast(GraftDialect twin) {
  GraftOpDefinition op =
      graftDialectAddOp(twin, STR("memref.memory_space_cast"));
  graftOpDefinitionAddOperand(op, STR("source"),
                              CONTAINER(RankedOrUnrankedMemRef));
  graftOpDefinitionAddResult(op, STR("dest"),
                             CONTAINER(RankedOrUnrankedMemRef));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddCast(
      op, MODEL(GraftCastModel, .areCompatible = areCompatible));
  graftOpDefinitionAddMemorySpaceCast(
      op, MODEL(GraftMemorySpaceCastModel, .isSourcePromotable = isPromotable,
                .isValidCast = isValidCast));
}

static GraftError acceptsSource(void *data, MlirOperation op, intptr_t operand,
                                MlirValue source, bool *accepts) {
  intptr_t memref;
  intptr_t count;
  TRY(graftOperationGetRange(op, GraftPartOperand, STR("memref"), &memref,
                             &count));
  *accepts = operand == memref;
  return graftSuccess();
}

static GraftError rebuildAssumption(void *data, MlirOperation op,
                                    intptr_t operand, MlirValue source,
                                    MlirRewriterBase builder,
                                    GraftValueList results) {
  GraftOpState state = graftOpStateCreate(STR("twin.memref.assume_alignment"),
                                          mlirOperationGetLocation(op));
  graftOpStateAddOperand(state, source);
  graftOpStateAddResult(state, mlirValueGetType(source));
  graftOpStateSetAttribute(state, STR("alignment"),
                           graftOperationGetAttribute(op, STR("alignment")));
  MlirValue assumed;
  TRY(buildValue(state, builder, &assumed));
  graftValueListAppend(results, assumed);
  return graftSuccess();
}

static void addAssumption(GraftDialect twin) {
  GraftOpDefinition op =
      graftDialectAddOp(twin, STR("memref.assume_alignment"));
  graftOpDefinitionAddOperand(op, STR("memref"), CONTAINER(MemRef));
  graftOpDefinitionAddAttribute(
      op, STR("alignment"), graftAttributeConstraintCreateSignlessInteger(32));
  graftOpDefinitionAddResult(op, STR("result"), CONTAINER(MemRef));
  graftOpDefinitionAddTrait(op, GraftTraitSameOperandsAndResultType);
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddMemorySpaceCastConsumer(
      op,
      MODEL(GraftMemorySpaceCastConsumerModel, .rebuild = rebuildAssumption));
}

static void acceptInPlace(GraftOpDefinition op) {
  graftOpDefinitionAddMemorySpaceCastConsumer(
      op,
      MODEL(GraftMemorySpaceCastConsumerModel, .acceptsSource = acceptsSource));
}

void twinAddMemorySpaces(GraftDialect twin) {
  addCast(twin);
  addAssumption(twin);
  acceptInPlace(graftDialectGetOp(twin, STR("memref.load")));
  acceptInPlace(graftDialectGetOp(twin, STR("memref.store")));
}
