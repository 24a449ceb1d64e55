// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// `mlir-lsp-server` with dialects from TableGen.

#include "mlir-graft/LanguageServer.h"

int main(int argc, const char *const *argv) {
  return graftLanguageServerMain(argc, argv, (MlirDialectRegistry){NULL});
}
