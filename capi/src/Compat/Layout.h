// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_LAYOUT_H
#define GRAFT_COMPAT_LAYOUT_H

#include "Support/Handles.h"
#include "mlir/IR/OpImplementation.h"

namespace graft {

// Before MLIR 22 only the printer of an op, which `isForOp` says that this is,
// keeps an indentation.

void printNewline(AsmPrinter &printer, bool isForOp);
void changeIndent(AsmPrinter &printer, bool isForOp, bool increases);

/// Whether the type's text is that of a function's.
bool isWrittenAsFunction(Type type);

} // namespace graft

#endif // GRAFT_COMPAT_LAYOUT_H
