// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_STACK_H
#define GRAFT_SUPPORT_STACK_H

#include <cstddef>

namespace graft {

/// The bytes that are left of this thread's stack. It is `SIZE_MAX` on a stack
/// that the system does not know, such as a coroutine's.
size_t getRemainingStack();

} // namespace graft

#endif // GRAFT_SUPPORT_STACK_H
