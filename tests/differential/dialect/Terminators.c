// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Yields, returns, branches, and ops that end the program.

#include "Dialect.h"

static GraftOpDefinition startTerminator(GraftDialect dialect,
                                         const char *name) {
  GraftOpDefinition op = startOp(dialect, name);
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  return op;
}

static GraftError selectValues(void *data, MlirOperation op, intptr_t target,
                               GraftSelection operands) {
  graftSelectionSetPart(operands, STR("values"));
  return graftSuccess();
}

static GraftError getConditionEdges(void *data, MlirOperation op,
                                    GraftAttributeList constants,
                                    GraftEdges edges) {
  bool goesOn;
  bool isKnown = readCondition(graftAttributeListGet(constants, 0), &goesOn);
  if (!isKnown || goesOn)
    graftEdgesAdd(edges, 1, 0, -1);
  if (!isKnown || !goesOn)
    graftEdgesAdd(edges, GRAFT_PARENT, 0, -1);
  return graftSuccess();
}

static void addRegionExits(GraftDialect dialect) {
  GraftOpDefinition op = startTerminator(dialect, "yield");
  graftOpDefinitionAddVariadicOperand(op, STR("values"), ANY);
  offerPurity(op);
  if (holds("ReturnLike"))
    graftOpDefinitionAddTrait(op, GraftTraitReturnLike);
  else if (holds("RegionTerminator"))
    graftOpDefinitionAddRegionTerminator(op, NULL);

  op = startTerminator(dialect, "return");
  graftOpDefinitionAddVariadicOperand(op, STR("values"), ANY);
  offerPurity(op);
  offerTrait(op, "ReturnLike", GraftTraitReturnLike);

  op = startTerminator(dialect, "condition");
  graftOpDefinitionAddOperand(op, STR("condition"), ANY);
  graftOpDefinitionAddVariadicOperand(op, STR("values"), ANY);
  offerPurity(op);
  if (holds("RegionTerminator"))
    graftOpDefinitionAddRegionTerminator(
        op,
        MODEL(GraftRegionTerminatorModel, .getSuccessorOperands = selectValues,
              .getSuccessors =
                  holds("RegionTerminator.edges") ? getConditionEdges : NULL));
}

static GraftError selectArm(void *data, MlirOperation op, intptr_t successor,
                            GraftSelection forwarded, intptr_t *numProduced) {
  graftSelectionSetPart(forwarded,
                        successor == 0 ? STR("ifTrue") : STR("ifFalse"));
  return graftSuccess();
}

static GraftError produceTag(void *data, MlirOperation op, intptr_t successor,
                             GraftSelection forwarded, intptr_t *numProduced) {
  *numProduced = 1;
  return graftSuccess();
}

static GraftError getTakenSuccessor(void *data, MlirOperation op,
                                    GraftAttributeList constants,
                                    intptr_t *successor) {
  bool condition;
  if (readCondition(graftAttributeListGet(constants, 0), &condition))
    *successor = condition ? 0 : 1;
  return graftSuccess();
}

static GraftOpDefinition startBranch(GraftDialect dialect, const char *name,
                                     int numSuccessors) {
  GraftOpDefinition op = startTerminator(dialect, name);
  graftOpDefinitionAddSuccessor(op, STR("first"));
  if (numSuccessors == 2) {
    graftOpDefinitionAddSuccessor(op, STR("second"));
    graftOpDefinitionAddOperand(op, STR("condition"), ANY);
  }
  offerPurity(op);
  return op;
}

static void offerBranch(GraftOpDefinition op, const GraftBranchModel *model) {
  if (holds("Branch"))
    graftOpDefinitionAddBranch(op, model);
}

static void addBranches(GraftDialect dialect) {
  GraftOpDefinition op = startBranch(dialect, "br", 1);
  graftOpDefinitionAddVariadicOperand(op, STR("values"), ANY);
  offerBranch(op, NULL);

  op = startBranch(dialect, "fixed_br", 1);
  graftOpDefinitionAddOperand(op, STR("value"), ANY);
  offerBranch(op, NULL);

  op = startBranch(dialect, "tagged_br", 1);
  graftOpDefinitionAddVariadicOperand(op, STR("values"), ANY);
  offerBranch(op, MODEL(GraftBranchModel, .getSuccessorOperands = produceTag));

  offerBranch(startBranch(dialect, "br_if", 2), NULL);

  op = startBranch(dialect, "cond_br", 2);
  graftOpDefinitionAddVariadicOperand(op, STR("ifTrue"), ANY);
  graftOpDefinitionAddVariadicOperand(op, STR("ifFalse"), ANY);
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  offerBranch(op, MODEL(GraftBranchModel, .getSuccessorOperands = selectArm,
                        .getTakenSuccessor =
                            holds("Branch.taken") ? getTakenSuccessor : NULL));
}

static GraftOpDefinition addProgramExit(GraftDialect dialect,
                                        const char *name) {
  GraftOpDefinition op = startTerminator(dialect, name);
  offerNoise(op);
  return op;
}

void addTerminators(GraftDialect dialect) {
  addRegionExits(dialect);
  addBranches(dialect);
  addProgramExit(dialect, "trap");
  graftOpDefinitionAddOperand(addProgramExit(dialect, "exit"), STR("code"),
                              ANY);
}
