// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static bool hasOneBlock(MlirRegion region) {
  MlirBlock first = mlirRegionGetFirstBlock(region);
  return !mlirBlockIsNull(first) &&
         mlirBlockIsNull(mlirBlockGetNextInRegion(first));
}

static void rejectAt(GraftVerdict verdict, MlirOperation op,
                     MlirStringRef message) {
  graftVerdictRejectAt(verdict, mlirOperationGetLocation(op), message);
}

static MlirWalkResult findSeveralBlocks(MlirOperation op, void *verdict) {
  for (intptr_t index = 0; index < mlirOperationGetNumRegions(op); ++index) {
    MlirRegion region = mlirOperationGetRegion(op, index);
    if (!mlirBlockIsNull(mlirRegionGetFirstBlock(region)) &&
        !hasOneBlock(region)) {
      rejectAt(*(GraftVerdict *)verdict, op, STR("expected a single block"));
      return MlirWalkResultInterrupt;
    }
  }
  return MlirWalkResultAdvance;
}

static MlirAttribute getParameter(MlirAttribute form) {
  return graftParametersGetAt(graftAttributeGetParameters(form), 0);
}

static GraftError checkSingleBlock(void *data, MlirAttribute form,
                                   MlirOperation op, GraftVerdict verdict) {
  graftVerdictMakeSilenceable(verdict);
  if (mlirOperationGetNumRegions(op) != 1 ||
      !hasOneBlock(mlirOperationGetRegion(op, 0)))
    rejectAt(verdict, op, STR("expected a single block"));
  else if (mlirBoolAttrGetValue(getParameter(form)))
    mlirOperationWalk(op, findSeveralBlocks, &verdict, MlirWalkPreOrder);
  return graftSuccess();
}

typedef struct Ban {
  MlirStringRef name;
  GraftVerdict verdict;
} Ban;

static MlirWalkResult findBanned(MlirOperation op, void *data) {
  const Ban *ban = data;
  if (!isNamed(op, ban->name))
    return MlirWalkResultAdvance;
  rejectAt(ban->verdict, op, STR("banned op"));
  return MlirWalkResultInterrupt;
}

static GraftError checkBanned(void *data, MlirAttribute form, MlirOperation op,
                              GraftVerdict verdict) {
  Ban ban = {mlirStringAttrGetValue(getParameter(form)), verdict};
  mlirOperationWalk(op, findBanned, &ban, MlirWalkPreOrder);
  return graftSuccess();
}

static GraftError countCheck(void *data, MlirAttribute form, MlirOperation op,
                             GraftVerdict verdict) {
  int64_t count = 0;
  graftAttributeGetInt(graftOperationGetAttribute(op, STR("twin.checks")),
                       &count);
  mlirOperationSetDiscardableAttributeByName(
      op, STR("twin.checks"),
      mlirIntegerAttrGet(mlirIntegerTypeGet(mlirOperationGetContext(op), 64),
                         (int64_t)((uint64_t)count + 1)));
  return graftSuccess();
}

static void addForms(GraftDialect twin) {
  GraftKindDefinition single =
      graftDialectAddAttribute(twin, STR("single_block"));
  graftKindDefinitionAddParameter(single, STR("nested"), ATTRIBUTE(Bool));
  graftKindDefinitionAddNormalForm(
      single, MODEL(GraftNormalFormModel, .check = checkSingleBlock));

  GraftKindDefinition banned = graftDialectAddAttribute(twin, STR("banned"));
  graftKindDefinitionAddParameter(banned, STR("name"), ATTRIBUTE(String));
  graftKindDefinitionAddNormalForm(
      banned, MODEL(GraftNormalFormModel, .check = checkBanned));

  graftKindDefinitionAddNormalForm(
      graftDialectAddAttribute(twin, STR("counted")),
      MODEL(GraftNormalFormModel, .check = countCheck));
}

static GraftError getSealedForms(void *data, MlirOperation op,
                                 GraftAttributeList forms) {
  MlirContext context = mlirOperationGetContext(op);
  MlirAttribute nested = mlirBoolAttrGet(context, true);
  MlirAttribute form;
  TRY(graftAttributeGet(context, STR("twin.single_block"), 1, &nested, &form));
  graftAttributeListAppend(forms, form);
  return graftSuccess();
}

static void addSealed(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("sealed"));
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddTrait(op, GraftTraitNoTerminator);
  graftOpDefinitionAddFormGuarantee(
      op, MODEL(GraftFormGuaranteeModel, .getNormalForms = getSealedForms));
}

static GraftError markAll(MlirOperation op, GraftTransformState state,
                          MlirRewriterBase rewriter, GraftVerdict verdict,
                          GraftOperationList targets) {
  MlirStringRef label =
      mlirStringAttrGetValue(graftOperationGetAttribute(op, STR("label")));
  TRY(graftTransformStateGetOps(
      state, graftOperationGetOperand(op, STR("target")), targets));
  for (intptr_t index = 0; index < graftOperationListGetSize(targets);
       ++index) {
    if (hasAttribute(graftOperationListGet(targets, index), label)) {
      rejectAt(verdict, op, STR("already marked"));
      graftVerdictMakeSilenceable(verdict);
      return graftSuccess();
    }
  }
  for (intptr_t index = 0; index < graftOperationListGetSize(targets); ++index)
    TRY(graftRewriterSetAttribute(
        rewriter, graftOperationListGet(targets, index), label,
        mlirUnitAttrGet(mlirOperationGetContext(op))));
  return graftTransformStateSetOps(
      state, graftOperationGetResult(op, STR("marked")), targets);
}

static GraftError mark(void *data, MlirOperation op, GraftTransformState state,
                       MlirRewriterBase rewriter, GraftVerdict verdict) {
  GraftOperationList targets = graftOperationListCreate();
  GraftError error = markAll(op, state, rewriter, verdict, targets);
  graftOperationListDestroy(targets);
  return error;
}

static void addMark(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("mark"));
  graftOpDefinitionAddOperand(op, STR("target"),
                              graftTypeConstraintCreateHandle(GraftHandleOps));
  graftOpDefinitionAddAttribute(op, STR("label"), ATTRIBUTE(String));
  graftOpDefinitionAddResult(op, STR("marked"),
                             graftTypeConstraintCreateHandle(GraftHandleOps));
  graftOpDefinitionAddTransform(op, MODEL(GraftTransformModel, .apply = mark));
  graftOpDefinitionModifyPayload(op);
}

void twinAddTransform(GraftDialect twin) {
  addForms(twin);
  addSealed(twin);
  addMark(twin);
}
