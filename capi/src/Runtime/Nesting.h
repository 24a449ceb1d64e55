// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_NESTING_H
#define GRAFT_RUNTIME_NESTING_H

#include "Support/Error.h"

namespace graft {

/// These fail if MLIR's recursion through what they are given might overflow
/// this thread's stack.
Error checkNesting(StringRef text);
Error checkNesting(Operation *root);
Error checkNestingToRewrite(Operation *root);

/// Runs `read`, which parses `source`. The depth of bytecode is known only once
/// it has been read, so a large file is read on a thread with room for any.
void runReader(StringRef source, function_ref<void()> read);

/// Destroys an op of any depth, which is in no block.
void destroyFlatly(Operation *root);

} // namespace graft

#endif // GRAFT_RUNTIME_NESTING_H
