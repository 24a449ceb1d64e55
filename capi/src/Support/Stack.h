// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_STACK_H
#define GRAFT_SUPPORT_STACK_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstddef>

namespace graft {

/// The bytes that are left of this thread's stack. It is `SIZE_MAX` on a stack
/// that the system does not know, such as a coroutine's.
size_t getRemainingStack();

/// Runs `work` here if that many bytes are left, and otherwise on a new thread.
void runWithStack(size_t bytes, llvm::function_ref<void()> work);

/// For one step of a recursion whose depth has no bound.
inline void recurse(llvm::function_ref<void()> step) {
  runWithStack(size_t{32} << 10, step);
}

} // namespace graft

#endif // GRAFT_SUPPORT_STACK_H
