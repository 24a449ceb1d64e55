// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calling the library from a diagnostic handler.

#include "Test.h"
#include "mlir-c/Diagnostics.h"

static MlirLogicalResult countDiagnostic(MlirDiagnostic diagnostic,
                                         void *count) {
  ++*(int *)count;
  return mlirLogicalResultFailure();
}

typedef struct Attempts {
  bool isBusy;
  int allowed;
  int refused;
} Attempts;

static MlirLogicalResult callLibrary(MlirDiagnostic diagnostic, void *data) {
  Attempts *attempts = data;
  if (attempts->isBusy)
    return mlirLogicalResultSuccess();
  attempts->isBusy = true;
  ++*(graftContextCanAttachDiagnosticHandler(context) ? &attempts->allowed
                                                      : &attempts->refused);
  MlirType type;
  CHECK_ERROR(graftTypeParse(context, STR("!"), &type), InvalidIR, "");
  attempts->isBusy = false;
  return mlirLogicalResultFailure();
}

TEST(handlersSurviveCallsFromOne) {
  Attempts attempts = {0};
  int heard = 0;
  for (int count = 1; count < 70; ++count) {
    mlirContextAttachDiagnosticHandler(context, countDiagnostic, &heard, NULL);
    MlirDiagnosticHandlerID last = mlirContextAttachDiagnosticHandler(
        context, callLibrary, &attempts, NULL);
    heard = 0;
    mlirEmitError(mlirLocationUnknownGet(context), "outer");
    CHECK(heard == count);
    mlirContextDetachDiagnosticHandler(context, last);
  }
  CHECK(attempts.allowed != 0 && attempts.refused != 0);
  CHECK(graftContextCanAttachDiagnosticHandler(context));
  CHECK_HAS(takeDiagnostics(), "outer");
}
