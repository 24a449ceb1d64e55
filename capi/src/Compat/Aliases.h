// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_ALIASES_H
#define GRAFT_COMPAT_ALIASES_H

#include "Support/Handles.h"
#include "mlir/IR/OpImplementation.h"

/// What a dialect's print hook can find out from the stream that it is given.
namespace graft {

/// False in the dry run in which MLIR collects aliases.
bool isWritingText(AsmPrinter &printer);

/// Whether the definition of an alias for `type` has been printed. MLIR tells
/// that only by printing the alias, which this takes back.
bool hasDefinedAlias(AsmPrinter &printer, Type type);

} // namespace graft

#endif // GRAFT_COMPAT_ALIASES_H
