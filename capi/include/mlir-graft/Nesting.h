// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// How deeply IR is nested.
///
/// MLIR recurses once or more for each level. So this library's functions that
/// parse, verify, or run patterns, conversions or passes return a
/// `GraftErrorInvalidArgument` for IR that is too deep for what is left of the
/// calling thread's stack. A host that wants more measures first, and moves to
/// a larger stack. These functions take IR of any depth.

#ifndef MLIR_GRAFT_NESTING_H
#define MLIR_GRAFT_NESTING_H

#include "mlir-graft/Support.h"

GRAFT_BEGIN_DECLS

/// The levels of brackets in MLIR's text, outside strings and comments. The `<`
/// of a comparison is none. It is -1 for bytecode.
GRAFT_API intptr_t graftTextGetNesting(MlirStringRef text);

/// The levels of blocks in `op`: 0 if it has none, and 1 for a flat module.
GRAFT_API intptr_t graftOperationGetNesting(MlirOperation op);

/// The levels of the deepest type, attribute or location in `op`: 1 if none has
/// parts, as `i32` has none.
GRAFT_API intptr_t graftOperationGetAttributeNesting(MlirOperation op);

/// The bytes that are left of this thread's stack, or -1 if the system does not
/// know that stack.
GRAFT_API intptr_t graftGetRemainingStack(void);

/// The number of ops around `op`.
GRAFT_API intptr_t graftOperationGetDepth(MlirOperation op);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_NESTING_H
