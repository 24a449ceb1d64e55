// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Functions, lambdas and calls.

#include "Dialect.h"

static GraftError splitType(MlirType type, GraftTypeList inputs,
                            GraftTypeList results) {
  for (intptr_t index = 0; index < mlirFunctionTypeGetNumInputs(type); ++index)
    graftTypeListAppend(inputs, mlirFunctionTypeGetInput(type, index));
  for (intptr_t index = 0; index < mlirFunctionTypeGetNumResults(type); ++index)
    graftTypeListAppend(results, mlirFunctionTypeGetResult(type, index));
  return graftSuccess();
}

static GraftError getFunctionSignature(void *data, MlirOperation op,
                                       GraftTypeList inputs,
                                       GraftTypeList results) {
  MlirAttribute type = graftOperationGetAttribute(op, STR("function_type"));
  return splitType(mlirTypeAttrGetValue(type), inputs, results);
}

static GraftError getLambdaSignature(void *data, MlirOperation op,
                                     GraftTypeList inputs,
                                     GraftTypeList results) {
  return splitType(mlirValueGetType(mlirOperationGetResult(op, 0)), inputs,
                   results);
}

/// Isolation is no optional fact here: a body that captures cannot be lowered.
static GraftOpDefinition startCallable(GraftDialect dialect, const char *name) {
  GraftOpDefinition op = startOp(dialect, name);
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddTrait(op, GraftTraitIsolatedFromAbove);
  offerTrait(op, "AllocationScope", GraftTraitAutomaticAllocationScope);
  return op;
}

static GraftError getPublic(void *data, MlirOperation op,
                            GraftVisibility *visibility) {
  *visibility = GraftVisibilityPublic;
  return graftSuccess();
}

static GraftError getPrivate(void *data, MlirOperation op,
                             GraftVisibility *visibility) {
  *visibility = GraftVisibilityPrivate;
  return graftSuccess();
}

static void finishFunction(GraftOpDefinition op,
                           const GraftSymbolModel *symbol) {
  graftOpDefinitionAddSymbol(op, symbol);
  if (holds("Function")) {
    graftOpDefinitionAddFunction(op, NULL);
  } else {
    graftOpDefinitionAddAttribute(op, STR("function_type"), ATTRIBUTE(Any));
    if (holds("Callable"))
      graftOpDefinitionAddCallable(
          op, MODEL(GraftCallableModel, .getSignature = getFunctionSignature));
  }
}

static void addCallables(GraftDialect dialect) {
  finishFunction(startCallable(dialect, "func"), NULL);
  // No optional fact, since pipelines rely on it to keep the program.
  finishFunction(startCallable(dialect, "entry"),
                 MODEL(GraftSymbolModel, .getVisibility = getPublic));
  GraftOpDefinition op = startCallable(dialect, "local_func");
  finishFunction(
      op, MODEL(GraftSymbolModel,
                .getVisibility = holds("Visibility") ? getPrivate : NULL));

  op = startCallable(dialect, "lambda");
  graftOpDefinitionAddResult(op, STR("function"), ANY);
  offerPurity(op);
  if (holds("Callable"))
    graftOpDefinitionAddCallable(
        op, MODEL(GraftCallableModel, .getSignature = getLambdaSignature));
}

static GraftError verifyCallee(void *data, MlirOperation op,
                               GraftSymbolTables tables, GraftVerdict verdict) {
  if (mlirOperationIsNull(graftSymbolTablesLookup(
          tables, op, graftOperationGetAttribute(op, STR("callee")))))
    graftVerdictReject(verdict, STR("has lost its callee"));
  return graftSuccess();
}

static GraftError skipFirst(void *data, MlirOperation op, intptr_t *start,
                            intptr_t *count) {
  *start = 1;
  *count -= 1;
  return graftSuccess();
}

static GraftError buildStatus(void *data, MlirOperation op,
                              MlirRewriterBase builder, GraftValueList returned,
                              GraftValueList produced) {
  GraftOpState state =
      graftOpStateCreate(STR("arith.addi"), mlirOperationGetLocation(op));
  graftOpStateAddOperand(state, mlirOperationGetOperand(op, 0));
  graftOpStateAddOperand(state, mlirOperationGetOperand(op, 0));
  MlirValue status;
  TRY(buildValue(state, builder, &status));
  graftValueListAppend(produced, status);
  return graftSuccess();
}

static GraftError areIntegers(void *data, MlirOperation op, MlirType callType,
                              MlirType calleeType, bool *compatible) {
  *compatible = mlirTypeIsAInteger(callType) && mlirTypeIsAInteger(calleeType);
  return graftSuccess();
}

static GraftError locateLambda(void *data, MlirOperation op,
                               GraftCallee callee) {
  graftCalleeSetOperand(callee, 0);
  return graftSuccess();
}

static GraftOpDefinition startDirectCall(GraftDialect dialect,
                                         const char *name) {
  GraftOpDefinition op = startOp(dialect, name);
  graftOpDefinitionAddAttribute(op, STR("callee"), ATTRIBUTE(FlatSymbolRef));
  if (holds("SymbolUser"))
    graftOpDefinitionAddSymbolUser(
        op, MODEL(GraftSymbolUserModel, .verifySymbolUses = verifyCallee));
  return op;
}

static void finishCall(GraftOpDefinition op, bool isVariadic,
                       const GraftCallModel *model) {
  addValues(op, STR("arguments"), isVariadic);
  if (holds("Call"))
    graftOpDefinitionAddCall(op, model);
}

void addCalls(GraftDialect dialect) {
  addCallables(dialect);
  finishCall(startDirectCall(dialect, "call"), true, NULL);
  finishCall(startDirectCall(dialect, "fixed_call"), false, NULL);
  finishCall(startDirectCall(dialect, "casting_call"), true,
             MODEL(GraftCallModel, .areTypesCompatible = areIntegers));

  GraftOpDefinition op = startDirectCall(dialect, "status_call");
  graftOpDefinitionAddOperand(op, STR("token"), ANY);
  graftOpDefinitionAddResult(op, STR("status"), ANY);
  finishCall(op, true,
             MODEL(GraftCallModel, .getForwardedOperands = skipFirst,
                   .getForwardedResults = skipFirst,
                   .expand = holds("Call.expand") ? buildStatus : NULL));

  op = startDirectCall(dialect, "invoke");
  graftOpDefinitionAddOptionalAttribute(op, STR("fails"), ATTRIBUTE(Unit));
  graftOpDefinitionAddSuccessor(op, STR("normal"));
  graftOpDefinitionAddSuccessor(op, STR("error"));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  finishCall(op, true, NULL);
  if (holds("Branch"))
    graftOpDefinitionAddBranch(op, NULL);

  op = startOp(dialect, "apply");
  graftOpDefinitionAddOperand(op, STR("function"), ANY);
  finishCall(op, true, MODEL(GraftCallModel, .locateCallee = locateLambda));
}
