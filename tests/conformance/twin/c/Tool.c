// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The build defines TWIN_MAIN as `graftOptMain` or `graftLanguageServerMain`.

#include "Twin.h"

#include <stdio.h>

int main(int argc, const char **argv) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  GraftError error = twinRegister(registry);
  int code = 1;
  if (graftErrorIsNull(error))
    code = TWIN_MAIN(argc, argv, registry);
  else
    fprintf(stderr, "error: %s\n", graftErrorGetMessage(error).data);
  graftErrorDestroy(error);
  mlirDialectRegistryDestroy(registry);
  return code;
}
