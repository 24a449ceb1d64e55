// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Ops that give a new buffer, a global one or their operand. The effects of
// those that may allocate are unknown.

#include "Dialect.h"

static GraftError ownIfNew(void *data, MlirOperation op,
                           GraftDeallocator deallocator,
                           MlirRewriterBase builder, GraftVerdict verdict) {
  graftDeallocatorSetOwnership(deallocator, mlirOperationGetResult(op, 0),
                               graftOperationGetOperand(op, STR("isNew")));
  return graftSuccess();
}

static GraftError getIsNew(void *data, MlirOperation op, MlirValue result,
                           GraftDeallocator deallocator,
                           MlirRewriterBase builder, MlirValue *ownership) {
  *ownership = graftOperationGetOperand(op, STR("isNew"));
  return graftSuccess();
}

static GraftError forwardNothing(void *data, MlirOperation op,
                                 intptr_t successor, GraftSelection forwarded,
                                 intptr_t *numProduced) {
  graftSelectionSetRange(forwarded, 0, 0);
  return graftSuccess();
}

static GraftOpDefinition addObtain(GraftDialect dialect, const char *name) {
  GraftOpDefinition op = startBareOp(dialect, name);
  graftOpDefinitionAddOperand(op, STR("isNew"), ANY);
  graftOpDefinitionAddOperand(op, STR("isGlobal"), ANY);
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  if (holds("Ownership"))
    graftOpDefinitionAddBufferDeallocation(
        op, MODEL(GraftBufferDeallocationModel,
                  .process = holds("Ownership.process") ? ownIfNew : NULL,
                  .materializeOwnership =
                      holds("Ownership.materialize") ? getIsNew : NULL));
  return op;
}

void addOwners(GraftDialect dialect) {
  addObtain(dialect, "obtain");

  GraftOpDefinition op = startOp(dialect, "or_global");
  graftOpDefinitionAddOperand(op, STR("isGlobal"), ANY);
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  offerPurity(op);

  op = addObtain(dialect, "obtain_br");
  graftOpDefinitionAddSuccessor(op, STR("next"));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  if (holds("Branch"))
    graftOpDefinitionAddBranch(
        op, MODEL(GraftBranchModel, .getSuccessorOperands = forwardNothing));
}
