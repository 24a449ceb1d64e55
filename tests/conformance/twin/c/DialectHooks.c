// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The dialect's attribute verifier, and canonicalizations with names.

#include "Twin.h"

static GraftError verifyOnOp(void *data, MlirOperation op, MlirIdentifier name,
                             MlirAttribute value, GraftVerdict verdict) {
  if (mlirStringRefEqual(mlirIdentifierStr(name),
                         STR("twin.test.invalid_attr")))
    graftVerdictReject(verdict, STR("has an attribute that is never valid"));
  return graftSuccess();
}

static GraftError verifyInSignature(void *data, MlirOperation op,
                                    intptr_t position, MlirIdentifier name,
                                    MlirAttribute value, GraftVerdict verdict) {
  return verifyOnOp(data, op, name, value, verdict);
}

static GraftError replaceByConstant(void *data, MlirOperation op,
                                    MlirRewriterBase rewriter) {
  MlirValue constant;
  TRY(graftBuildConstant(rewriter, mlirOperationGetLocation(op),
                         mlirIntegerAttrGet(resultType(op, 0), 42), &constant));
  return replaceOp(rewriter, op, constant);
}

static GraftError erase(void *data, MlirOperation op,
                        MlirRewriterBase rewriter) {
  return graftRewriterEraseOp(rewriter, op);
}

void twinAddDialectHooks(GraftDialect twin) {
  graftDialectAddAttributeVerifier(
      twin, MODEL(GraftAttributeVerifierModel, .verifyOnOp = verifyOnOp,
                  .verifyOnArgument = verifyInSignature,
                  .verifyOnResult = verifyInSignature));

  graftOpDefinitionAddResult(
      graftDialectAddOp(twin, STR("test.dialect_canonicalizable")),
      STR("result"), INTEGER(32));
  graftDialectAddCanonicalization(
      twin, STR("to-constant"), STR("twin.test.dialect_canonicalizable"), 1,
      MODEL(GraftPatternModel, .rewrite = replaceByConstant));

  GraftOpDefinition op =
      graftDialectAddOp(twin, STR("test.op_with_region_pattern"));
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddNamedCanonicalization(
      op, STR("TestRemoveOpWithInnerOps"), 1,
      MODEL(GraftPatternModel, .rewrite = erase));
}
