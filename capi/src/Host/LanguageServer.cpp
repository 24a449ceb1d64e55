// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/LanguageServer.h"
#include "Host/Tool.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"

using namespace graft;

int graftLanguageServerMain(int argc, const char *const *argv,
                            MlirDialectRegistry registry) {
  DialectRegistry all;
  if (Error error = prepareTool(argc, argv, unwrap(registry), all))
    return fail(error->message);
  return failed(MlirLspServerMain(argc, const_cast<char **>(argv), all))
             ? EXIT_FAILURE
             : EXIT_SUCCESS;
}
