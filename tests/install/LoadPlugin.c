// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Prints why a plugin cannot be loaded, or nothing.

#include "mlir-graft/Graft.h"

#include <stdio.h>

int main(int argc, char **argv) {
  if (argc != 2)
    return 1;
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  GraftError error =
      graftPluginLoad(mlirStringRefCreateFromCString(argv[1]), registry);
  puts(graftErrorGetMessage(error).data);
  graftErrorDestroy(error);
  mlirDialectRegistryDestroy(registry);
  return 0;
}
