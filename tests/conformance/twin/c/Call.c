// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static GraftError getForwardedOperands(void *data, MlirOperation op,
                                       intptr_t *start, intptr_t *count) {
  int64_t extra = 0;
  graftAttributeGetInt(graftOperationGetAttribute(op, STR("extra")), &extra);
  *start = 1;
  *count -= 1 + extra;
  return graftSuccess();
}

static GraftError getForwardedResults(void *data, MlirOperation op,
                                      intptr_t *start, intptr_t *count) {
  *start = hasAttribute(op, STR("status_last")) ? 0 : 1;
  *count -= 1;
  return graftSuccess();
}

static GraftError areTypesCompatible(void *data, MlirOperation op,
                                     MlirType callType, MlirType calleeType,
                                     bool *compatible) {
  *compatible = hasAttribute(op, STR("loose")) &&
                mlirTypeIsAInteger(callType) && mlirTypeIsAInteger(calleeType);
  return graftSuccess();
}

static GraftError expand(void *data, MlirOperation op, MlirRewriterBase builder,
                         GraftValueList returned, GraftValueList produced) {
  MlirLocation location = mlirOperationGetLocation(op);
  MlirValue token = graftOperationGetOperand(op, STR("token"));
  MlirValue offset;
  TRY(graftBuildConstant(builder, location,
                         mlirIntegerAttrGet(mlirValueGetType(token), 1000),
                         &offset));
  GraftOpState sum = graftOpStateCreate(STR("arith.addi"), location);
  graftOpStateAddOperand(sum, token);
  graftOpStateAddOperand(sum, offset);
  MlirValue status;
  TRY(buildValue(sum, builder, &status));
  graftValueListAppend(produced, status);
  return graftSuccess();
}

static GraftError verifyStatus(void *data, MlirOperation op,
                               GraftVerdict verdict) {
  intptr_t index = hasAttribute(op, STR("status_last"))
                       ? mlirOperationGetNumResults(op) - 1
                       : 0;
  if (!mlirTypeEqual(resultType(op, index), operandType(op, 0)))
    graftVerdictReject(verdict, STR("needs an i32 status"));
  return graftSuccess();
}

void twinAddCall(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("call"));
  graftOpDefinitionAddOperand(op, STR("token"), INTEGER(32));
  graftOpDefinitionAddVariadicOperand(op, STR("arguments"), TYPE(Any));
  graftOpDefinitionAddAttribute(op, STR("callee"), ATTRIBUTE(FlatSymbolRef));
  graftOpDefinitionAddOptionalAttribute(
      op, STR("extra"), graftAttributeConstraintCreateSignlessInteger(32));
  graftOpDefinitionAddOptionalAttribute(op, STR("status_last"),
                                        ATTRIBUTE(Unit));
  graftOpDefinitionAddOptionalAttribute(op, STR("loose"), ATTRIBUTE(Unit));
  graftOpDefinitionAddVariadicResult(op, STR("outputs"), TYPE(Any));
  graftOpDefinitionAddCall(
      op, MODEL(GraftCallModel, .getForwardedOperands = getForwardedOperands,
                .getForwardedResults = getForwardedResults,
                .areTypesCompatible = areTypesCompatible, .expand = expand));
  graftOpDefinitionAddVerifier(
      op, MODEL(GraftVerifierModel, .verify = verifyStatus));
}
