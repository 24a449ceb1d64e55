// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

static GraftError judge(const char *place, MlirIdentifier name,
                        MlirAttribute value, GraftVerdict verdict) {
  MlirStringRef text = mlirIdentifierStr(name);
  if (!mlirAttributeIsAUnit(value))
    graftVerdictReject(verdict,
                       ref(format("has a bad '%.*s' on %s", (int)text.length,
                                  text.data, place)));
  return graftSuccess();
}

static GraftError onOp(void *data, MlirOperation op, MlirIdentifier name,
                       MlirAttribute value, GraftVerdict verdict) {
  if (graftOperationHasInterface(op, graftInterfaceGetSelectLike())) {
    MlirValue operands[3];
    TRY(graftOperationGetSelectOperands(op, &operands[0], &operands[1],
                                        &operands[2]));
  }
  return judge("itself", name, value, verdict);
}

static GraftError onValue(void *data, MlirOperation op, intptr_t index,
                          MlirIdentifier name, MlirAttribute value,
                          GraftVerdict verdict) {
  return judge(format("#%d", (int)index), name, value, verdict);
}

TEST(aDialectVerifiesItsAttributesWhereverTheyStand) {
  graftDialectAddAttributeVerifier(
      dialect, MODEL(GraftAttributeVerifierModel, .verifyOnOp = onOp,
                     .verifyOnArgument = onValue, .verifyOnResult = onValue));
  load();
  parse(
      "func.func private @f(i1 {t.x}) -> (i1 {t.x}) attributes {t.x, u.x = 1}");
  CHECK_REJECTED("%0 = arith.constant {t.x = 1} 1",
                 "'arith.constant' op has a bad 't.x' on itself");
  CHECK_REJECTED("func.func private @f(i1, i1 {t.y = 1})",
                 "has a bad 't.y' on #1");
  CHECK_REJECTED("func.func private @f() -> (i1 {t.z = 1})",
                 "has a bad 't.z' on #0");
}

TEST(anAttributeVerifierSeesNoMalformedOp) {
  graftDialectAddAttributeVerifier(
      dialect, MODEL(GraftAttributeVerifierModel, .verifyOnOp = onOp));
  load();
  CHECK(mlirOperationIsNull(
      tryParse("%0 = \"arith.select\"() {t.x} : () -> i1")));
  CHECK(countOf(takeDiagnostics(), "expected 3 operands") == 1);
}
