// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

GraftError twinRegister(MlirDialectRegistry registry) {
  GraftDialect twin = graftDialectCreate(STR("twin"));
  GraftExtension extension = graftExtensionCreate();
  graftDialectAddDependency(twin, STR("arith"));
  graftDialectAddDependency(twin, STR("cf"));
  graftDialectAddDependency(twin, STR("tensor"));
  twinAddArithmetic(twin);
  twinAddMemory(twin);
  twinAddConstants(twin);
  twinAddInference(twin);
  twinAddSyntax(twin);
  twinAddRegions(twin);
  twinAddShapes(twin);
  twinAddFunctions(twin);
  twinAddCall(twin);
  twinAddModels(twin, extension);

  GraftError error = graftDialectRegister(twin, registry);
  if (graftErrorIsNull(error))
    error = graftExtensionRegister(extension, registry);
  graftExtensionDestroy(extension);
  graftDialectDestroy(twin);
  return error;
}
