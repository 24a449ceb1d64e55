// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Prints a program, asks about its `calc` ops, optimises it and prints it
// again.

#include "Calc.h"
#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PIPELINE                                                               \
  "sccp,resolve-ranked-shaped-type-result-dims,loop-invariant-code-motion,cse"

static void check(GraftError error) {
  if (graftErrorIsNull(error))
    return;
  fprintf(stderr, "error: %s\n", graftErrorGetMessage(error).data);
  graftErrorDestroy(error);
  exit(EXIT_FAILURE);
}

static void writeTo(MlirStringRef text, void *file) {
  fwrite(text.data, 1, text.length, file);
}

static void printSizes(MlirOperation op) {
  GraftShapes shapes = graftShapesCreate();
  check(graftOperationReifyShapes(op, (MlirRewriterBase){NULL}, shapes));
  for (intptr_t dimension = 0; dimension < graftShapesGetRank(shapes, 0);
       ++dimension) {
    printf("  dimension %" PRIdPTR ": ", dimension);
    GraftSizeKind kind = graftShapesGetKind(shapes, 0, dimension);
    if (kind == GraftSizeConstant)
      printf("%" PRId64 "\n", graftShapesGetConstant(shapes, 0, dimension));
    else
      puts(kind == GraftSizeValue ? "computed from the operands" : "unknown");
  }
  graftShapesDestroy(shapes);
}

static MlirWalkResult describe(MlirOperation op, void *data) {
  MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(op));
  if (strncmp(name.data, "calc.", strlen("calc.")) != 0)
    return MlirWalkResultAdvance;
  bool speculatable;
  check(graftOperationIsSpeculatable(op, &speculatable));
  printf("%s: %s\n", name.data,
         speculatable ? "speculatable" : "not speculatable");
  if (graftOperationHasInterface(op, graftInterfaceGetCall())) {
    intptr_t start;
    intptr_t count;
    check(graftOperationGetForwardedResults(op, &start, &count));
    printf("  forwarded results: [%" PRIdPTR ", %" PRIdPTR ")\n", start,
           start + count);
  }
  if (graftOperationHasInterface(op, graftInterfaceGetReifyShapes()))
    printSizes(op);
  return MlirWalkResultAdvance;
}

static bool optimise(MlirContext context, MlirOperation module) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  bool succeeded =
      mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(manager), GRAFT_STR(PIPELINE),
          writeTo, stderr)) &&
      mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, module));
  mlirPassManagerDestroy(manager);
  check(graftContextTakeFailure(context));
  return succeeded;
}

static bool run(MlirContext context, MlirOperation module) {
  puts("// Before");
  mlirOperationPrint(module, writeTo, stdout);

  // Reifying a size adds ops, so the questions go to a copy.
  puts("\n// Queries");
  MlirOperation copy = mlirOperationClone(module);
  mlirOperationWalk(copy, describe, NULL, MlirWalkPreOrder);
  mlirOperationDestroy(copy);

  if (!optimise(context, module))
    return false;
  puts("\n// After " PIPELINE);
  mlirOperationPrint(module, writeTo, stdout);
  return true;
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: example-c FILE\n", stderr);
    return EXIT_FAILURE;
  }
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirRegisterAllPasses();
  GraftDialect calc = createCalc();
  check(graftDialectRegister(calc, registry));
  graftDialectDestroy(calc);
  MlirContext context =
      mlirContextCreateWithRegistry(registry, /*threadingEnabled=*/true);
  mlirDialectRegistryDestroy(registry);

  MlirModule module = mlirModuleCreateParseFromFile(
      context, mlirStringRefCreateFromCString(argv[1]));
  bool succeeded =
      !mlirModuleIsNull(module) && run(context, mlirModuleGetOperation(module));
  if (!mlirModuleIsNull(module))
    mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
