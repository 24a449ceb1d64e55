// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Your own `mlir-lsp-server`.

#ifndef MLIR_GRAFT_LANGUAGESERVER_H
#define MLIR_GRAFT_LANGUAGESERVER_H

#include "mlir-graft/Support.h"

GRAFT_BEGIN_DECLS

/// Runs MLIR's language server on standard input and output, with all stock
/// dialects and with what `registry` holds; that may be null. Returns the exit
/// code. Call it once in a process, and not beside `graftOptMain`.
GRAFT_API int graftLanguageServerMain(int argc, const char *const *argv,
                                      MlirDialectRegistry registry);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_LANGUAGESERVER_H
