// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static bool isFunction(MlirOperation op) {
  return isNamed(op, STR("func.func")) || isNamed(op, STR("twin.func.func"));
}

static void addFunction(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("func.func"));
  graftOpDefinitionAddOptionalAttribute(op, STR("no_inline"), ATTRIBUTE(Unit));
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddTrait(op, GraftTraitIsolatedFromAbove);
  graftOpDefinitionAddTrait(op, GraftTraitAutomaticAllocationScope);
  graftOpDefinitionAddTrait(op, GraftTraitAffineScope);
  graftOpDefinitionAddFunction(op, NULL);
}

static GraftError verifyCallee(void *data, MlirOperation op,
                               GraftSymbolTables tables, GraftVerdict verdict) {
  if (!isFunction(graftSymbolTablesLookup(
          tables, op, graftOperationGetAttribute(op, STR("callee")))))
    graftVerdictReject(verdict, STR("does not reference a valid function"));
  return graftSuccess();
}

static void addCall(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("func.call"));
  graftOpDefinitionAddVariadicOperand(op, STR("operands"), TYPE(Any));
  graftOpDefinitionAddAttribute(op, STR("callee"), ATTRIBUTE(FlatSymbolRef));
  graftOpDefinitionAddOptionalAttribute(
      op, STR("arg_attrs"),
      graftAttributeConstraintCreateArrayOf(ATTRIBUTE(Dictionary)));
  graftOpDefinitionAddOptionalAttribute(
      op, STR("res_attrs"),
      graftAttributeConstraintCreateArrayOf(ATTRIBUTE(Dictionary)));
  graftOpDefinitionAddOptionalAttribute(op, STR("no_inline"), ATTRIBUTE(Unit));
  graftOpDefinitionAddVariadicResult(op, STR("outputs"), TYPE(Any));
  graftOpDefinitionSetFormat(op, STR("$callee `(` $operands `)` attr-dict `:` "
                                     "functional-type($operands, results)"));
  graftOpDefinitionAddCall(op, NULL);
  graftOpDefinitionAddSymbolUser(
      op, MODEL(GraftSymbolUserModel, .verifySymbolUses = verifyCallee));
}

static GraftError verifyReturn(void *data, MlirOperation op,
                               GraftVerdict verdict) {
  MlirType type = mlirTypeAttrGetValue(graftOperationGetAttribute(
      mlirOperationGetParentOperation(op), STR("function_type")));
  bool matches =
      mlirOperationGetNumOperands(op) == mlirFunctionTypeGetNumResults(type);
  for (intptr_t index = 0; matches && index < mlirOperationGetNumOperands(op);
       ++index)
    matches = mlirTypeEqual(operandType(op, index),
                            mlirFunctionTypeGetResult(type, index));
  if (!matches)
    graftVerdictReject(verdict,
                       STR("does not return the function's result types"));
  return graftSuccess();
}

static void addReturn(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("func.return"));
  graftOpDefinitionAddVariadicOperand(op, STR("operands"), TYPE(Any));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddTrait(op, GraftTraitReturnLike);
  graftOpDefinitionAddParent(op, STR("func.func"));
  graftOpDefinitionAddParent(op, STR("twin.func.func"));
  graftOpDefinitionAddVerifier(
      op, MODEL(GraftVerifierModel, .verify = verifyReturn));
}

static GraftError isCallLegal(void *data, MlirOperation call,
                              MlirOperation callable, intptr_t wouldBeCloned,
                              bool *legal) {
  *legal = !hasAttribute(call, STR("no_inline")) &&
           !hasAttribute(callable, STR("no_inline"));
  return graftSuccess();
}

static bool isConvertible(MlirType type) {
  MlirContext context = mlirTypeGetContext(type);
  return mlirTypeEqual(type, mlirIntegerTypeGet(context, 16)) ||
         mlirTypeEqual(type, mlirIntegerTypeGet(context, 32));
}

static GraftError convertAtCall(void *data, MlirRewriterBase builder,
                                MlirLocation location, MlirValue value,
                                MlirType type, MlirValue *converted) {
  if (!isConvertible(mlirValueGetType(value)) || !isConvertible(type))
    return graftSuccess();
  GraftOpState cast = graftOpStateCreate(STR("twin.test.cast"), location);
  graftOpStateAddOperand(cast, value);
  graftOpStateAddResult(cast, type);
  return buildValue(cast, builder, converted);
}

static GraftError acceptAnyTypes(void *data, MlirOperation op,
                                 MlirType callType, MlirType calleeType,
                                 bool *compatible) {
  *compatible = true;
  return graftSuccess();
}

static void addConvertingCall(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("test.cast"));
  graftOpDefinitionAddVariadicOperand(op, STR("inputs"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("result"), TYPE(Any));

  op = graftDialectAddOp(twin, STR("test.conversion_call_op"));
  graftOpDefinitionAddVariadicOperand(op, STR("operands"), TYPE(Any));
  graftOpDefinitionAddAttribute(op, STR("callee"), ATTRIBUTE(SymbolRef));
  graftOpDefinitionAddVariadicResult(op, STR("outputs"), TYPE(Any));
  graftOpDefinitionAddCall(
      op, MODEL(GraftCallModel, .areTypesCompatible = acceptAnyTypes));
}

static GraftError getPrivate(void *data, MlirOperation op,
                             GraftVisibility *visibility) {
  *visibility = GraftVisibilityPrivate;
  return graftSuccess();
}

void twinAddFunctions(GraftDialect twin) {
  addFunction(twin);
  addCall(twin);
  addReturn(twin);
  addConvertingCall(twin);
  graftOpDefinitionAddSymbol(
      graftDialectAddOp(twin, STR("test.overridden_symbol_visibility")),
      MODEL(GraftSymbolModel, .getVisibility = getPrivate));
  graftDialectAddInliner(twin,
                         MODEL(GraftInlinerModel, .isCallLegal = isCallLegal,
                               .materializeCallConversion = convertAtCall));
}
