// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A plugin that declares an interface, for plugins and hosts in any language to
// implement and to ask for.

#include "mlir-graft/Graft.h"

#include <inttypes.h>
#include <stdio.h>

#define STR GRAFT_STR

typedef struct CostedModel {
  GRAFT_MODEL_HEADER;
  GraftError (*getCycles)(void *userData, MlirOperation op, intptr_t *cycles);
  GraftError (*isPipelined)(void *userData, MlirOperation op, bool *pipelined);
} CostedModel;

#define COSTED(...)                                                            \
  ((const GraftImplementationModel *)&(CostedModel){                           \
      .structSize = sizeof(CostedModel), __VA_ARGS__})

static GraftInterface costed(void) {
  return graftInterfaceGet(STR("cost.Costed"));
}

static GraftError neverPipelined(void *data, MlirOperation op,
                                 bool *pipelined) {
  *pipelined = false;
  return graftSuccess();
}

static GraftError threeCycles(void *data, MlirOperation op, intptr_t *cycles) {
  *cycles = 3;
  return graftSuccess();
}

static GraftError verifyCost(void *data, MlirOperation op,
                             GraftVerdict verdict) {
  const CostedModel *model =
      (const CostedModel *)graftOperationGetImplementation(op, costed());
  intptr_t cycles = 0;
  GraftError error = model->getCycles(model->userData, op, &cycles);
  if (graftErrorIsNull(error) && cycles < 0) {
    char message[64];
    snprintf(message, sizeof message,
             "has a negative cost of %" PRIdPTR " cycles", cycles);
    graftVerdictReject(verdict, mlirStringRefCreateFromCString(message));
  }
  return error;
}

static GraftError define(GraftPlugin plugin) {
  GraftDialect cost = graftDialectCreate(STR("cost"));
  graftDialectAddTrait(cost, GraftSubjectOp, STR("Scheduled"));
  GraftInterfaceDefinition iface =
      graftDialectAddInterface(cost, GraftSubjectOp, STR("Costed"));
  graftInterfaceDefinitionAddBase(iface,
                                  graftInterfaceGet(STR("cost.Scheduled")));
  graftInterfaceDefinitionAddMethod(iface, STR("getCycles"));
  graftInterfaceDefinitionAddMethod(iface, STR("isPipelined"));
  graftInterfaceDefinitionSetDefaults(iface,
                                      COSTED(.isPipelined = neverPipelined));
  GraftInterfaceVerifierModel verifier = {.structSize = sizeof verifier,
                                          .verifyOp = verifyCost};
  graftInterfaceDefinitionAddVerifier(iface, &verifier);

  GraftExtension extension = graftExtensionCreate();
  graftExtensionImplement(extension, GraftSubjectOp, STR("arith.muli"),
                          costed(), COSTED(.getCycles = threeCycles));

  GraftError error = graftPluginAddDialect(plugin, cost);
  if (graftErrorIsNull(error))
    error = graftPluginAddExtension(plugin, extension);
  graftExtensionDestroy(extension);
  graftDialectDestroy(cost);
  return error;
}

GRAFT_PLUGIN("cost", define)
