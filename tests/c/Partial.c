// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Partial.h"

#include <string.h>

GraftOpDefinition addVariadic(const char *name) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddVariadicOperand(op, STR("operands"), TYPE(Any));
  graftOpDefinitionAddVariadicResult(op, STR("results"), TYPE(Any));
  return op;
}

GraftOpDefinition addWithRegion(const char *name) {
  GraftOpDefinition op = addVariadic(name);
  graftOpDefinitionAddRegion(op, STR("body"));
  return op;
}

GraftOpDefinition addTerminator(const char *name) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddVariadicOperand(op, STR("operands"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  return op;
}

GraftOpDefinition addYield(void) {
  GraftOpDefinition op = addTerminator("yield");
  graftOpDefinitionAddTrait(op, GraftTraitReturnLike);
  return op;
}

GraftOpDefinition addSymbolUser(const char *name) {
  GraftOpDefinition op = addVariadic(name);
  graftOpDefinitionAddAttribute(op, STR("callee"), ATTRIBUTE(SymbolRef));
  return op;
}

static GraftError passAll(void *data, MlirOperation op, intptr_t target,
                          GraftSelection operands) {
  graftSelectionSetRange(operands, 0, -1);
  return graftSuccess();
}

static GraftError runOnce(void *data, MlirOperation op, intptr_t source,
                          GraftEdges edges) {
  graftEdgesAdd(edges, source == GRAFT_PARENT ? 0 : GRAFT_PARENT, 0, -1);
  return graftSuccess();
}

static GraftError repeat(void *data, MlirOperation op, intptr_t source,
                         GraftEdges edges) {
  graftEdgesAdd(edges, 0, 0, -1);
  graftEdgesAdd(edges, GRAFT_PARENT, 0, -1);
  return graftSuccess();
}

static GraftError runBare(void *data, MlirOperation op, intptr_t source,
                          GraftEdges edges) {
  graftEdgesAdd(edges, source == GRAFT_PARENT ? 0 : GRAFT_PARENT, 0, 0);
  return graftSuccess();
}

void addScopeEdges(GraftOpDefinition op) {
  graftOpDefinitionAddRegionBranch(op, MODEL(GraftRegionBranchModel,
                                             .getSuccessors = runOnce,
                                             .getEntryOperands = passAll));
}

void addLoopEdges(GraftOpDefinition op) {
  graftOpDefinitionAddRegionBranch(op, MODEL(GraftRegionBranchModel,
                                             .getSuccessors = repeat,
                                             .getEntryOperands = passAll));
}

void addBareEdges(GraftOpDefinition op) {
  graftOpDefinitionAddRegionBranch(
      op, MODEL(GraftRegionBranchModel, .getSuccessors = runBare));
}

GraftError afterFirst(void *data, MlirOperation op, intptr_t *start,
                      intptr_t *count) {
  ++*start;
  --*count;
  return graftSuccess();
}

bool comesBefore(const char *text, const char *first, const char *second) {
  const char *one = strstr(text, first);
  const char *other = strstr(text, second);
  return one && other && one < other;
}
