// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static GraftError reifyFromOperand(void *data, MlirOperation op,
                                   MlirRewriterBase builder, intptr_t result,
                                   intptr_t dimension, GraftShapes shapes) {
  MlirValue size;
  TRY(graftBuildDim(builder, mlirOperationGetLocation(op),
                    mlirOperationGetOperand(op, 0), dimension, &size));
  graftShapesSetValue(shapes, result, dimension, size);
  return graftSuccess();
}

static GraftError reifyPartly(void *data, MlirOperation op,
                              MlirRewriterBase builder, GraftShapes shapes) {
  MlirValue size;
  TRY(graftBuildDim(builder, mlirOperationGetLocation(op),
                    mlirOperationGetOperand(op, 0), 0, &size));
  if (!hasAttribute(op, STR("give_up")))
    graftShapesSetValue(shapes, 0, 0, size);
  return graftSuccess();
}

static void addPartialShape(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("partial_shape"));
  GraftTypeConstraint tensor =
      graftTypeConstraintCreateRanked(CONTAINER(RankedTensor), 1, INTPTR_MAX);
  graftOpDefinitionAddOperand(op, STR("input"),
                              graftTypeConstraintClone(tensor));
  graftOpDefinitionAddOptionalAttribute(op, STR("give_up"), ATTRIBUTE(Unit));
  graftOpDefinitionAddResult(op, STR("result"), tensor);
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddReifyShapes(
      op, MODEL(GraftReifyShapesModel, .reifyShapes = reifyPartly));
}

static GraftError failIf(MlirOperation op, MlirStringRef callback) {
  if (mlirStringRefEqual(
          mlirStringAttrGetValue(graftOperationGetAttribute(op, STR("fails"))),
          callback))
    return graftErrorCreate(STR("broken on purpose"));
  return graftSuccess();
}

static GraftError faultyVerify(void *data, MlirOperation op,
                               GraftVerdict verdict) {
  return failIf(op, STR("verify"));
}

static GraftError faultySpeculation(void *data, MlirOperation op,
                                    GraftSpeculatability *answer) {
  *answer = GraftSpeculatable;
  return failIf(op, STR("speculation"));
}

static GraftError faultyEffects(void *data, MlirOperation op,
                                GraftEffectList effects) {
  return failIf(op, STR("effects"));
}

static GraftError faultyReify(void *data, MlirOperation op,
                              MlirRewriterBase builder, intptr_t result,
                              intptr_t dimension, GraftShapes shapes) {
  TRY(failIf(op, STR("reify")));
  return reifyFromOperand(data, op, builder, result, dimension, shapes);
}

static void addFaulty(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("faulty"));
  graftOpDefinitionAddOperand(op, STR("input"), CONTAINER(RankedTensor));
  graftOpDefinitionAddAttribute(op, STR("fails"), ATTRIBUTE(String));
  graftOpDefinitionAddResult(op, STR("result"), CONTAINER(RankedTensor));
  graftOpDefinitionAddTrait(op, GraftTraitSameOperandsAndResultType);
  graftOpDefinitionAddVerifier(
      op, MODEL(GraftVerifierModel, .verify = faultyVerify));
  graftOpDefinitionAddSpeculation(
      op,
      MODEL(GraftSpeculationModel, .getSpeculatability = faultySpeculation));
  graftOpDefinitionAddMemoryEffects(
      op, MODEL(GraftMemoryEffectsModel, .getEffects = faultyEffects));
  graftOpDefinitionAddReifyShapes(
      op, MODEL(GraftReifyShapesModel, .reifyDimension = faultyReify));
}

void twinAddModels(GraftDialect twin, GraftExtension extension) {
  addPartialShape(twin);
  addFaulty(twin);
  graftOpDefinitionAddReifyShapes(
      graftExtensionAddOp(extension, STR("tensor.bitcast")),
      MODEL(GraftReifyShapesModel, .reifyDimension = reifyFromOperand));
}
