// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Loops, conditionals and scopes.

#include "Dialect.h"

static MlirBlock getEntryBlock(MlirOperation op) {
  return mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
}

/// Inlining can add blocks to a region of an op that is not SingleBlock.
static bool hasOneBlock(MlirOperation op, intptr_t region) {
  return mlirBlockIsNull(mlirBlockGetNextInRegion(
      mlirRegionGetFirstBlock(mlirOperationGetRegion(op, region))));
}

static GraftError selectInits(void *data, MlirOperation op, intptr_t target,
                              GraftSelection operands) {
  graftSelectionSetPart(operands, STR("inits"));
  return graftSuccess();
}

static void addRegion(GraftOpDefinition op, MlirStringRef name,
                      GraftRegionExecution execution) {
  graftOpDefinitionAddRegion(op, name);
  if (holds("RegionExecution"))
    graftOpDefinitionSetRegionExecution(op, name, execution);
}

static void offerRegionFacts(GraftOpDefinition op,
                             const GraftRegionBranchModel *edges) {
  if (holds("RegionBranch"))
    graftOpDefinitionAddRegionBranch(op, edges);
  offerBufferizableRegions(op);
  if (holds("RecursiveMemoryEffects"))
    graftOpDefinitionAddRecursiveMemoryEffects(op);
  // The trip count of each loop in a program is small wherever it is run.
  if (holds("RecursivelySpeculatable"))
    graftOpDefinitionSetSpeculatability(op, GraftRecursivelySpeculatable);
}

typedef GraftError (*Describe)(void *, MlirOperation, GraftLoop);

static void offerLoopLike(GraftOpDefinition op, Describe describe) {
  if (holds("LoopLike"))
    graftOpDefinitionAddLoopLike(
        op, describe ? MODEL(GraftLoopLikeModel, .describe = describe) : NULL);
}

static GraftError getForEdges(void *data, MlirOperation op, intptr_t source,
                              GraftEdges edges) {
  graftEdgesAdd(edges, 0, 1, -1);
  graftEdgesAdd(edges, GRAFT_PARENT, 0, -1);
  return graftSuccess();
}

static GraftError describeBounds(void *data, MlirOperation op, GraftLoop loop) {
  graftLoopAddInductionVariable(loop,
                                mlirBlockGetArgument(getEntryBlock(op), 0));
  GraftIndexList lists[] = {graftLoopGetLowerBounds(loop),
                            graftLoopGetUpperBounds(loop),
                            graftLoopGetSteps(loop)};
  for (intptr_t index = 0; index < 3; ++index)
    graftIndexListAppendValue(lists[index], mlirOperationGetOperand(op, index));
  return graftSuccess();
}

static GraftError describeCarried(void *data, MlirOperation op,
                                  GraftLoop loop) {
  if (hasOneBlock(op, 0)) {
    graftSelectionSetPart(graftLoopGetInits(loop), STR("inits"));
    graftLoopSetIterationArguments(loop, 0, 1, -1);
    graftLoopSetYieldedValues(loop, 0, 0, -1);
    graftLoopSetResults(loop, 0, -1);
  }
  return graftSuccess();
}

static GraftError describeFor(void *data, MlirOperation op, GraftLoop loop) {
  TRY(describeBounds(data, op, loop));
  return describeCarried(data, op, loop);
}

static GraftError inferCounter(void *data, MlirOperation op,
                               GraftRanges ranges) {
  graftRangesSet(ranges, mlirBlockGetArgument(getEntryBlock(op), 0),
                 graftRangesCombine(
                     ranges, GraftRangeUnion, getOperandRange(ranges, op, 0),
                     getOperandRange(ranges, op, 1), GraftMayWrap));
  return graftSuccess();
}

static GraftOpDefinition addFor(GraftDialect dialect, const char *name,
                                bool isVariadic) {
  GraftOpDefinition op = startOp(dialect, name);
  graftOpDefinitionAddOperand(op, STR("lower"), ANY);
  graftOpDefinitionAddOperand(op, STR("upper"), ANY);
  graftOpDefinitionAddOperand(op, STR("step"), ANY);
  addValues(op, STR("inits"), isVariadic);
  addRegion(op, STR("body"), GraftRegionRunsInSequence);
  offerRegionFacts(op,
                   MODEL(GraftRegionBranchModel, .getSuccessors = getForEdges,
                         .getEntryOperands = selectInits));
  offerRanges(op, inferCounter);
  offerTrait(op, "SingleBlock", GraftTraitSingleBlock);
  offerTrait(op, "AllocationScope", GraftTraitAutomaticAllocationScope);
  Describe withBounds =
      holds("LoopLike.carried") ? describeFor : describeBounds;
  Describe withoutBounds = holds("LoopLike.carried") ? describeCarried : NULL;
  offerLoopLike(op, holds("LoopLike.bounds") ? withBounds : withoutBounds);
  return op;
}

static GraftError getWhileEdges(void *data, MlirOperation op, intptr_t source,
                                GraftEdges edges) {
  graftEdgesAdd(edges, source == 0 ? 1 : 0, 0, -1);
  if (source == 0)
    graftEdgesAdd(edges, GRAFT_PARENT, 0, -1);
  return graftSuccess();
}

static GraftError describeWhile(void *data, MlirOperation op, GraftLoop loop) {
  if (hasOneBlock(op, 1)) {
    graftSelectionSetPart(graftLoopGetInits(loop), STR("inits"));
    graftLoopSetIterationArguments(loop, 0, 0, -1);
    graftLoopSetYieldedValues(loop, 1, 0, -1);
  }
  return graftSuccess();
}

static void addWhile(GraftDialect dialect) {
  GraftOpDefinition op = startOp(dialect, "while");
  addValues(op, STR("inits"), true);
  addRegion(op, STR("before"), GraftRegionRunsInSequence);
  addRegion(op, STR("after"), GraftRegionRunsInSequence);
  offerRegionFacts(op,
                   MODEL(GraftRegionBranchModel, .getSuccessors = getWhileEdges,
                         .getEntryOperands = selectInits));
  offerLoopLike(op, holds("LoopLike.carried") ? describeWhile : NULL);
  offerTrait(op, "SingleBlock", GraftTraitSingleBlock);
}

static GraftError getIfEdges(void *data, MlirOperation op, intptr_t source,
                             GraftEdges edges) {
  if (source == GRAFT_PARENT) {
    graftEdgesAdd(edges, 0, 0, 0);
    graftEdgesAdd(edges, 1, 0, 0);
  } else {
    graftEdgesAdd(edges, GRAFT_PARENT, 0, -1);
  }
  return graftSuccess();
}

static GraftError getTakenArm(void *data, MlirOperation op,
                              GraftAttributeList constants, GraftEdges edges) {
  bool condition;
  if (!readCondition(graftAttributeListGet(constants, 0), &condition))
    return getIfEdges(data, op, GRAFT_PARENT, edges);
  graftEdgesAdd(edges, condition ? 0 : 1, 0, 0);
  return graftSuccess();
}

static GraftError runsAtMostOnce(void *data, MlirOperation op,
                                 GraftAttributeList constants, intptr_t region,
                                 intptr_t *minimum, intptr_t *maximum) {
  *maximum = 1;
  return graftSuccess();
}

static void addIf(GraftDialect dialect) {
  GraftOpDefinition op = startOp(dialect, "if");
  graftOpDefinitionAddOperand(op, STR("condition"), ANY);
  graftOpDefinitionAddVariadicResult(op, STR("outputs"), ANY);
  addRegion(op, STR("thenRegion"), GraftRegionRunsOnce);
  addRegion(op, STR("elseRegion"), GraftRegionRunsOnce);
  offerRegionFacts(
      op, MODEL(GraftRegionBranchModel, .getSuccessors = getIfEdges,
                .getEntrySuccessors =
                    holds("RegionBranch.entry") ? getTakenArm : NULL,
                .getInvocationBounds =
                    holds("RegionBranch.bounds") ? runsAtMostOnce : NULL));
  offerTrait(op, "SingleBlock", GraftTraitSingleBlock);
  offerTrait(op, "NoRegionArguments", GraftTraitNoRegionArguments);
}

GraftError getScopeEdges(void *data, MlirOperation op, intptr_t source,
                         GraftEdges edges) {
  graftEdgesAdd(edges, source == GRAFT_PARENT ? 0 : GRAFT_PARENT, 0, -1);
  return graftSuccess();
}

/// The op itself makes its first result and its region's first argument.
static GraftError getTaggedEdges(void *data, MlirOperation op, intptr_t source,
                                 GraftEdges edges) {
  graftEdgesAdd(edges, source == GRAFT_PARENT ? 0 : GRAFT_PARENT, 1, -1);
  return graftSuccess();
}

static GraftError inferTags(void *data, MlirOperation op, GraftRanges ranges) {
  graftRangesSet(ranges, mlirOperationGetResult(op, 0),
                 makeRange(ranges, 1, 9));
  graftRangesSet(ranges, mlirBlockGetArgument(getEntryBlock(op), 0),
                 makeRange(ranges, 1, 9));
  return graftSuccess();
}

static GraftOpDefinition
addScope(GraftDialect dialect, const char *name,
         GraftError (*getEdges)(void *, MlirOperation, intptr_t, GraftEdges)) {
  GraftOpDefinition op = startOp(dialect, name);
  addValues(op, STR("inits"), true);
  addRegion(op, STR("body"), GraftRegionRunsOnce);
  offerRegionFacts(op, MODEL(GraftRegionBranchModel, .getSuccessors = getEdges,
                             .getEntryOperands = selectInits,
                             .getInvocationBounds = holds("RegionBranch.bounds")
                                                        ? runsAtMostOnce
                                                        : NULL));
  offerTrait(op, "AllocationScope", GraftTraitAutomaticAllocationScope);
  return op;
}

void addRegionOps(GraftDialect dialect) {
  addFor(dialect, "for", true);
  addFor(dialect, "fixed_for", false);
  offerTrait(addFor(dialect, "isolated_for", true), "IsolatedFromAbove",
             GraftTraitIsolatedFromAbove);
  addWhile(dialect);
  addIf(dialect);
  addScope(dialect, "scope", getScopeEdges);
  offerTrait(addScope(dialect, "isolated_scope", getScopeEdges),
             "IsolatedFromAbove", GraftTraitIsolatedFromAbove);
  offerRanges(addScope(dialect, "tagged_scope", getTaggedEdges), inferTags);
}
