// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static GraftError getBranchOperands(void *data, MlirOperation op,
                                    intptr_t successor,
                                    GraftSelection forwarded,
                                    intptr_t *numProduced) {
  graftSelectionSetPart(forwarded, successor == 0 ? STR("trueOperands")
                                                  : STR("falseOperands"));
  return graftSuccess();
}

static GraftError getTakenBranch(void *data, MlirOperation op,
                                 GraftAttributeList constants,
                                 intptr_t *successor) {
  bool condition;
  if (getCondition(graftAttributeListGet(constants, 0), &condition))
    *successor = condition ? 0 : 1;
  return graftSuccess();
}

static void addConditionalBranch(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("cf.cond_br"));
  graftOpDefinitionAddOperand(op, STR("condition"), INTEGER(1));
  graftOpDefinitionAddVariadicOperand(op, STR("trueOperands"), TYPE(Any));
  graftOpDefinitionAddVariadicOperand(op, STR("falseOperands"), TYPE(Any));
  graftOpDefinitionAddOptionalAttribute(op, STR("branch_weights"),
                                        ATTRIBUTE(DenseI32Array));
  graftOpDefinitionAddSuccessor(op, STR("trueDest"));
  graftOpDefinitionAddSuccessor(op, STR("falseDest"));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddBranch(
      op, MODEL(GraftBranchModel, .getSuccessorOperands = getBranchOperands,
                .getTakenSuccessor = getTakenBranch));
}

static void addYield(GraftDialect twin, MlirStringRef name) {
  GraftOpDefinition op = graftDialectAddOp(twin, name);
  graftOpDefinitionAddVariadicOperand(op, STR("values"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddTrait(op, GraftTraitReturnLike);
  graftOpDefinitionAddPure(op);
}

static void addRegion(GraftOpDefinition op, MlirStringRef name,
                      intptr_t minimumBlocks) {
  graftOpDefinitionAddRegion(op, name);
  graftOpDefinitionSetRegionBlockCount(op, name, minimumBlocks, 1);
}

static GraftOpDefinition addStructured(GraftDialect twin, MlirStringRef name) {
  GraftOpDefinition op = graftDialectAddOp(twin, name);
  graftOpDefinitionAddVariadicResult(op, STR("outputs"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitSingleBlock);
  graftOpDefinitionAddRecursiveMemoryEffects(op);
  return op;
}

static void addArm(MlirOperation op, intptr_t region, GraftEdges edges) {
  bool isEmpty = mlirBlockIsNull(
      mlirRegionGetFirstBlock(mlirOperationGetRegion(op, region)));
  graftEdgesAdd(edges, isEmpty ? GRAFT_PARENT : region, 0, -1);
}

static GraftError getIfEntries(void *data, MlirOperation op,
                               GraftAttributeList constants, GraftEdges edges) {
  bool condition;
  bool isKnown = getCondition(graftAttributeListGet(constants, 0), &condition);
  if (!isKnown || condition)
    addArm(op, 0, edges);
  if (!isKnown || !condition)
    addArm(op, 1, edges);
  return graftSuccess();
}

static GraftError getIfSuccessors(void *data, MlirOperation op, intptr_t source,
                                  GraftEdges edges) {
  if (source == GRAFT_PARENT)
    return getIfEntries(data, op, (GraftAttributeList){NULL}, edges);
  graftEdgesAdd(edges, GRAFT_PARENT, 0, -1);
  return graftSuccess();
}

static GraftError getIfBounds(void *data, MlirOperation op,
                              GraftAttributeList constants, intptr_t region,
                              intptr_t *minimum, intptr_t *maximum) {
  bool condition;
  *maximum = !getCondition(graftAttributeListGet(constants, 0), &condition) ||
             condition == (region == 0);
  return graftSuccess();
}

static void addIf(GraftDialect twin) {
  GraftOpDefinition op = addStructured(twin, STR("scf.if"));
  graftOpDefinitionAddOperand(op, STR("condition"), INTEGER(1));
  addRegion(op, STR("thenRegion"), 1);
  addRegion(op, STR("elseRegion"), 0);
  graftOpDefinitionAddTrait(op, GraftTraitNoRegionArguments);
  graftOpDefinitionSetSpeculatability(op, GraftRecursivelySpeculatable);
  graftOpDefinitionAddRegionBranch(
      op, MODEL(GraftRegionBranchModel, .getSuccessors = getIfSuccessors,
                .getEntrySuccessors = getIfEntries,
                .getInvocationBounds = getIfBounds));
}

static GraftError getInits(void *data, MlirOperation op, intptr_t target,
                           GraftSelection operands) {
  graftSelectionSetPart(operands, STR("inits"));
  return graftSuccess();
}

static GraftError getForSuccessors(void *data, MlirOperation op,
                                   intptr_t source, GraftEdges edges) {
  graftEdgesAdd(edges, 0, 1, -1);
  graftEdgesAdd(edges, GRAFT_PARENT, 0, -1);
  return graftSuccess();
}

static GraftError describeFor(void *data, MlirOperation op, GraftLoop loop) {
  graftLoopAddInductionVariable(loop, getArgument(op, 0, 0));
  graftIndexListAppendValue(graftLoopGetLowerBounds(loop),
                            graftOperationGetOperand(op, STR("lower")));
  graftIndexListAppendValue(graftLoopGetUpperBounds(loop),
                            graftOperationGetOperand(op, STR("upper")));
  graftIndexListAppendValue(graftLoopGetSteps(loop),
                            graftOperationGetOperand(op, STR("step")));
  graftSelectionSetPart(graftLoopGetInits(loop), STR("inits"));
  graftLoopSetIterationArguments(loop, 0, 1, -1);
  graftLoopSetYieldedValues(loop, 0, 0, -1);
  graftLoopSetResults(loop, 0, -1);
  return graftSuccess();
}

static GraftError speculateFor(void *data, MlirOperation op,
                               GraftSpeculatability *answer) {
  int64_t step;
  if (graftAttributeGetInt(
          graftValueGetConstant(graftOperationGetOperand(op, STR("step"))),
          &step) &&
      step == 1)
    *answer = GraftRecursivelySpeculatable;
  return graftSuccess();
}

static void addBound(GraftBounds bounds, GraftComparison comparison,
                     MlirValue value) {
  graftBoundsAdd(bounds, comparison,
                 graftBoundsGetExpression(bounds, value, GRAFT_NO_DIMENSION));
}

static GraftError boundFor(void *data, MlirOperation op, MlirValue value,
                           GraftBounds bounds) {
  intptr_t index = mlirValueIsAOpResult(value)
                       ? mlirOpResultGetResultNumber(value)
                       : mlirBlockArgumentGetArgNumber(value) - 1;
  if (index < 0) {
    addBound(bounds, GraftGreaterOrEqual,
             graftOperationGetOperand(op, STR("lower")));
    addBound(bounds, GraftLess, graftOperationGetOperand(op, STR("upper")));
    return graftSuccess();
  }
  MlirOperation yield = mlirBlockGetTerminator(
      mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0)));
  if (graftBoundsProve(bounds, mlirOperationGetOperand(yield, index),
                       GraftEqual, getArgument(op, 0, index + 1),
                       GRAFT_NO_DIMENSION))
    addBound(bounds, GraftEqual, mlirOperationGetOperand(op, 3 + index));
  return graftSuccess();
}

static GraftError verifyFor(void *data, MlirOperation op,
                            GraftVerdict verdict) {
  MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
  if (mlirBlockGetNumArguments(body) == 0 ||
      !mlirTypeEqual(mlirValueGetType(getArgument(op, 0, 0)),
                     operandType(op, 0)))
    graftVerdictReject(verdict,
                       STR("needs an induction variable of its bounds' type"));
  return graftSuccess();
}

static void addFor(GraftDialect twin) {
  GraftOpDefinition op = addStructured(twin, STR("scf.for"));
  const MlirStringRef bounds[] = {STR("lower"), STR("upper"), STR("step")};
  for (int index = 0; index < 3; ++index)
    graftOpDefinitionAddOperand(op, bounds[index],
                                TYPE(SignlessIntegerOrIndex));
  graftOpDefinitionAddAllTypesMatch(op, 3, bounds);
  graftOpDefinitionAddVariadicOperand(op, STR("inits"), TYPE(Any));
  graftOpDefinitionAddOptionalAttribute(op, STR("unsignedCmp"),
                                        ATTRIBUTE(Unit));
  addRegion(op, STR("body"), 1);
  graftOpDefinitionAddTrait(op, GraftTraitAutomaticAllocationScope);
  graftOpDefinitionAddVerifier(op,
                               MODEL(GraftVerifierModel, .verify = verifyFor));
  graftOpDefinitionAddRegionBranch(op, MODEL(GraftRegionBranchModel,
                                             .getSuccessors = getForSuccessors,
                                             .getEntryOperands = getInits));
  graftOpDefinitionAddLoopLike(
      op, MODEL(GraftLoopLikeModel, .describe = describeFor));
  graftOpDefinitionAddSpeculation(
      op, MODEL(GraftSpeculationModel, .getSpeculatability = speculateFor));
  graftOpDefinitionAddValueBounds(
      op, MODEL(GraftValueBoundsModel, .boundIndex = boundFor));
}

static GraftError getWhileSuccessors(void *data, MlirOperation op,
                                     intptr_t source, GraftEdges edges) {
  if (source == 0)
    graftEdgesAdd(edges, GRAFT_PARENT, 0, -1);
  graftEdgesAdd(edges, source == 0 ? 1 : 0, 0, -1);
  return graftSuccess();
}

static GraftError describeWhile(void *data, MlirOperation op, GraftLoop loop) {
  graftSelectionSetPart(graftLoopGetInits(loop), STR("inits"));
  graftLoopSetIterationArguments(loop, 0, 0, -1);
  graftLoopSetYieldedValues(loop, 1, 0, -1);
  return graftSuccess();
}

static void addWhile(GraftDialect twin) {
  GraftOpDefinition op = addStructured(twin, STR("scf.while"));
  graftOpDefinitionAddVariadicOperand(op, STR("inits"), TYPE(Any));
  addRegion(op, STR("before"), 1);
  addRegion(op, STR("after"), 1);
  graftOpDefinitionAddRegionBranch(
      op, MODEL(GraftRegionBranchModel, .getSuccessors = getWhileSuccessors,
                .getEntryOperands = getInits));
  graftOpDefinitionAddLoopLike(
      op, MODEL(GraftLoopLikeModel, .describe = describeWhile));
}

static GraftError getConditionOperands(void *data, MlirOperation op,
                                       intptr_t target,
                                       GraftSelection operands) {
  graftSelectionSetPart(operands, STR("values"));
  return graftSuccess();
}

static GraftError getConditionSuccessors(void *data, MlirOperation op,
                                         GraftAttributeList constants,
                                         GraftEdges edges) {
  bool condition;
  bool isKnown = getCondition(graftAttributeListGet(constants, 0), &condition);
  if (!isKnown || condition)
    graftEdgesAdd(edges, 1, 0, -1);
  if (!isKnown || !condition)
    graftEdgesAdd(edges, GRAFT_PARENT, 0, -1);
  return graftSuccess();
}

static void addCondition(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("scf.condition"));
  graftOpDefinitionAddOperand(op, STR("condition"), INTEGER(1));
  graftOpDefinitionAddVariadicOperand(op, STR("values"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddRegionTerminator(
      op, MODEL(GraftRegionTerminatorModel,
                .getSuccessorOperands = getConditionOperands,
                .getSuccessors = getConditionSuccessors));
}

void twinAddControlFlow(GraftDialect twin) {
  addConditionalBranch(twin);
  addYield(twin, STR("scf.yield"));
  addYield(twin, STR("linalg.yield"));
  addIf(twin);
  addFor(twin);
  addWhile(twin);
  addCondition(twin);
}
