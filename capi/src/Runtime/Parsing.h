// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_PARSING_H
#define GRAFT_RUNTIME_PARSING_H

#include "Support/Error.h"
#include "mlir/IR/BuiltinOps.h"

namespace graft {

/// Parses and verifies text or bytecode, whose locations are in a file called
/// `name`. `parsed` is null after an error.
Error parseModule(MLIRContext *context, StringRef source, StringRef name,
                  OwningOpRef<ModuleOp> &parsed);

} // namespace graft

#endif // GRAFT_RUNTIME_PARSING_H
