// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_OPLOOKUP_H
#define GRAFT_RUNTIME_OPLOOKUP_H

#include "Support/Error.h"

namespace graft {

/// Finds a registered op, loading its dialect if need be. Unlike constructing
/// an `OperationName`, this leaves no unregistered name behind.
Error lookupOp(MLIRContext *context, StringRef name,
               std::optional<RegisteredOperationName> &result);

/// `suggestNearest`, among the registered ops of the dialect that `name` names.
std::string suggestOp(MLIRContext *context, StringRef name);

} // namespace graft

#endif // GRAFT_RUNTIME_OPLOOKUP_H
