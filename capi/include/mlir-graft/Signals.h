// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// For a host that handles signals itself, as a JVM does.

#ifndef MLIR_GRAFT_SIGNALS_H
#define MLIR_GRAFT_SIGNALS_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// From now on, LLVM installs no signal handler in this process. It otherwise
/// does when a pass writes a file, or a flag asks for a crash reproducer. In
/// return, a crash leaves no reproducer of MLIR's, and removes no partial file.
///
/// Any thread may call it, any number of times. It is a `GraftErrorUnsupported`
/// if LLVM is not a shared library of its own.
GRAFT_API GraftError graftKeepSignalHandlers(void);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_SIGNALS_H
