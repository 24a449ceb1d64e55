// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

GraftDialect twinCreate(GraftExtension extension) {
  GraftDialect twin = graftDialectCreate(STR("twin"));
  graftDialectAddDependency(twin, STR("arith"));
  graftDialectAddDependency(twin, STR("bufferization"));
  graftDialectAddDependency(twin, STR("cf"));
  graftDialectAddDependency(twin, STR("memref"));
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
  twinAddTransform(twin);
  twinAddControlFlow(twin);
  twinAddTensors(twin);
  twinAddTiling(twin);
  twinAddRanges(twin);
  twinAddMemorySlots(twin);
  twinAddModels(twin, extension);
  twinAddNumerics(twin);
  twinAddChoices(twin);
  twinAddSlices(twin);
  twinAddMemorySpaces(twin);
  twinAddDimension(twin);
  twinAddKinds(twin);
  twinAddDialectHooks(twin);
  return twin;
}

GraftError twinRegister(MlirDialectRegistry registry) {
  GraftExtension extension = graftExtensionCreate();
  GraftDialect twin = twinCreate(extension);
  GraftPass pass = twinCreateAnswersPass();
  GraftPass propagation = twinCreatePropagationPass();

  GraftError error = graftDialectRegister(twin, registry);
  if (graftErrorIsNull(error))
    error = graftExtensionRegister(extension, registry);
  if (graftErrorIsNull(error))
    error = graftPassRegister(pass);
  if (graftErrorIsNull(error))
    error = graftPassRegister(propagation);
  graftPassDestroy(propagation);
  graftPassDestroy(pass);
  graftExtensionDestroy(extension);
  graftDialectDestroy(twin);
  return error;
}
