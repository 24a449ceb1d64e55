// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Your own `mlir-opt`.

#ifndef MLIR_GRAFT_OPT_H
#define MLIR_GRAFT_OPT_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// Runs MLIR's opt driver on a command line, with all stock dialects,
/// extensions and passes, and with what `registry` holds; that may be null.
/// Returns the exit code, which is 1 if a callback failed, except under
/// `--verify-diagnostics`. It installs no signal handler.
///
/// Call it once in a process. Like `mlir-opt`, it exits the process itself
/// after `--help` and after a malformed command line.
GRAFT_API int graftOptMain(int argc, const char *const *argv,
                           MlirDialectRegistry registry);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_OPT_H
